/** The copy of a document that the panel frames, with the review script ahead of all else. */
import { basename } from "node:path";
import type { PageIdentity } from "../contract/pageMessages";
import type { Document } from "../review/documents";
import { escapeHtml, newToken } from "./loopback";

export interface ServedPage {
  html: string;
  policy?: string;
}

export function pageScript(identity: PageIdentity, ownFiles: string, nonce = ""): string {
  const data = escapeHtml(JSON.stringify(identity));
  return `<script nonce="${nonce}" src="${ownFiles}/page.js" data-page="${data}"></script>`;
}

/** `ownFiles` is the URL of the product's files, relative to the page. */
export function pageHtml(
  document: Document,
  file: string,
  ownFiles: string,
  trusted: boolean,
): ServedPage {
  const nonce = newToken();
  const script = pageScript(
    { file, kind: document.kind, revision: document.revision },
    ownFiles,
    nonce,
  );
  const onlyOwnScripts = `script-src 'nonce-${nonce}' 'strict-dynamic'; object-src 'none'`;

  if (document.kind === "html") {
    const policy = trusted ? undefined : `${onlyOwnScripts}; frame-src 'none'`;
    return { html: document.stamped(script), policy };
  }
  return {
    html:
      `<!doctype html><html><head><meta charset="utf-8">` +
      `<meta name="viewport" content="width=device-width"><title>${escapeHtml(basename(file))}</title>` +
      `${script}<link rel="stylesheet" href="${ownFiles}/markdown.css"></head>` +
      `<body><main>${inSections(document.render())}</main></body></html>`,
    policy:
      `default-src 'none'; ${onlyOwnScripts}; style-src 'self' 'unsafe-inline'; ` +
      `img-src 'self' https: data:; media-src 'self' https:; font-src 'self' data:; ` +
      `connect-src 'self'; base-uri 'none'; form-action 'none'`,
  };
}

/** Enough HTML for a few screens. The browser skips layout for a section that is out of view. */
const SECTION_LENGTH = 8000;

function inSections(blocks: readonly string[]): string {
  const parts = ["<dr-section>"];
  let length = 0;
  for (const block of blocks) {
    if (length > SECTION_LENGTH) {
      parts.push("</dr-section><dr-section>");
      length = 0;
    }
    parts.push(block);
    length += block.length;
  }
  return `${parts.join("")}</dr-section>`;
}
