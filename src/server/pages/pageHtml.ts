/** The copy of a document that the panel frames, with the review script ahead of all else. */
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { PageIdentity } from "../../contract/page/pageMessages";
import { isRendered, type PageDocument, type RenderedDocument } from "../../documents/document";
import { escapeHtml, newToken } from "../loopback";
import type { Platform } from "../platform";

export interface ServedPage {
  /** In parts, between which other requests are served. */
  html: AsyncIterable<string> | string[];
  policy?: string;
}

/** Where the product's own files are: on disk, and as a URL relative to the page. */
export interface OwnFiles {
  assets: string;
  url: string;
  /** The token of the sealed site, for a page that is served there. */
  seal?: string;
  /** An address of the script that all reviews share. Without one, a page that we render has it inline. */
  script?: string;
}

export function pageScript(identity: PageIdentity, nonce = ""): string {
  const src = `${identity.ownFiles}/page.js`;
  return `<script nonce="${nonce}" src="${src}" data-page="${asData(identity)}"></script>`;
}

/** A long page that we render stops after its first screen, until `mayGoOn` resolves. */
export function pageHtml(
  document: PageDocument,
  file: string,
  own: OwnFiles,
  platform: Pick<Platform, "kind" | "trusted">,
  mayGoOn: () => Promise<unknown>,
): ServedPage {
  const nonce = newToken();
  const traits = { isRendered: isRendered(document), isLive: false };
  const identity: PageIdentity = {
    ...traits,
    file,
    revision: document.revision,
    ownFiles: own.url,
    inEditor: platform.kind === "editor",
    seal: own.seal,
  };
  const onlyOwnScripts = `script-src 'nonce-${nonce}' 'strict-dynamic'; object-src 'none'`;

  if (!isRendered(document)) {
    const policy = platform.trusted() ? undefined : `${onlyOwnScripts}; frame-src 'none'`;
    return { html: [document.stamped(pageScript(identity, nonce))], policy };
  }
  // Each review has an origin of its own, so no cache would have what this page fetched from there.
  const built = (name: string): string => readFileSync(join(own.assets, "page", name), "utf8");
  const script = `<script nonce="${nonce}" data-page="${asData(identity)}"`;
  const head =
    `<!doctype html><html><head><meta charset="utf-8">` +
    `<meta name="viewport" content="width=device-width"><title>${escapeHtml(basename(file))}</title>` +
    (own.script ? `${script} src="${own.script}">` : `${script}>${built("page.js")}`) +
    `</script><style>${built("markdown.css")}</style></head>`;
  return {
    html: inSections(head, document, mayGoOn),
    policy:
      `default-src 'none'; ${onlyOwnScripts}; style-src 'self' 'unsafe-inline'; ` +
      `img-src 'self' https: data:; media-src 'self' https:; font-src 'self' data:; ` +
      `connect-src 'self'; base-uri 'none'; form-action 'none'`,
  };
}

function asData(identity: PageIdentity): string {
  return escapeHtml(JSON.stringify(identity));
}

/** The browser skips layout for a section out of view, but checks each section in every frame. */
const SECTION_LENGTH = 16_000;
/** Enough source for a screen, which a long document shows before the rest is even parsed. */
const OPENING_LENGTH = 3000;
const LONG_DOCUMENT = 10 * OPENING_LENGTH;

async function* inSections(
  head: string,
  document: RenderedDocument,
  mayGoOn: () => Promise<unknown>,
): AsyncGenerator<string> {
  const isLong = document.text.length > LONG_DOCUMENT;
  const opening = (isLong ? document.opening?.(OPENING_LENGTH) : undefined) ?? [];
  yield `${head}<body><main><dr-section>${opening.join("")}`;
  if (opening.length > 0) await mayGoOn();
  let part = "";
  for (let block = opening.length; block < document.parts.length; block++) {
    if (part.length > SECTION_LENGTH) {
      yield `${part}</dr-section><dr-section>`;
      await setImmediate();
      part = "";
    }
    part += document.html(block);
  }
  yield `${part}</dr-section></main></body></html>`;
}
