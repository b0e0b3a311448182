import { EventEmitter, once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline, Readable } from "node:stream";
import { isRendered, type PageDocument } from "../../documents/document";
import { followElement } from "../../reviews/places/followElement";
import { placeAtLine } from "../../reviews/places/fromSource";
import type { Session } from "../../reviews/session";
import { headersFor, reply, replyJson } from "../loopback";
import type { Platform } from "../platform";
import { sendDeadEnd } from "../references/deadEndHtml";
import { tokenCookies } from "../tokenCookie";
import { pageHtml } from "./pageHtml";

/** A page that is hidden, or outside a panel, never asks for its rest. */
const MAX_PAUSE_MS = 500;
/** The requests of such a page may not say which page they come from. */
const HIDES_ITS_ADDRESS = /referrer|(push|replace)State/i;

/** A site's documents as pages, and what the script in those pages asks for. */
export class DocumentRoutes {
  private readonly asks = new EventEmitter().setMaxListeners(0);
  /** The revision that a page which is about to load again was told to take. */
  private next?: { file: string; document?: PageDocument };

  constructor(
    private readonly session: Session,
    private readonly platform: Platform,
    private readonly shows: (file: string) => boolean,
    private readonly site: { token: string; isSealed: boolean },
  ) {}

  /** Answers false if there is no such route. */
  answer(response: ServerResponse, route: string, query: URLSearchParams): boolean {
    const [file, revision] = [query.get("file") ?? "", query.get("revision") ?? ""];
    if (route === "patch") this.sendPatch(response, file, query);
    else if (route === "follow") this.sendFollowed(response, file, query);
    else if (route === "line") this.sendPlaceOfLine(response, file, Number(query.get("line")));
    else if (route === "next") {
      this.next = { file, document: this.session.pages.recent(file, revision) };
      response.writeHead(204).end();
    } else if (route === "rest") {
      this.asks.emit("rest");
      response.writeHead(204).end();
    } else return false;
    return true;
  }

  sendPage(
    request: IncomingMessage,
    response: ServerResponse,
    file: string,
    ownFiles: string,
  ): void {
    const { files, pages } = this.session;
    const { assets, pageScript: script } = this.platform;
    const asked = this.next?.file === file ? this.next.document : undefined;
    this.next = undefined;
    const document = asked ?? (files.fresh(file) && pages.shown(file)) ?? pages.blank(file);
    if (!document) {
      // An agent may be about to mend it.
      response.setHeader("Refresh", "1");
      const [title, text] = ["This file cannot be shown", pages.problem(file) ?? ""];
      return sendDeadEnd(response, assets, { status: 404, title, text }, { ownFiles });
    }
    pages.showing(file, document);
    const { token, isSealed } = this.site;
    const own = { assets, script, url: ownFiles, seal: isSealed ? token : undefined };
    const { html, policy } = pageHtml(document, file, own, this.platform, () =>
      once(this.asks, "rest", { signal: AbortSignal.timeout(MAX_PAUSE_MS) }).catch(() => undefined),
    );
    if (policy) response.setHeader("Content-Security-Policy", policy);
    // Safari would give the page the panel's policy, which sends no address with its requests.
    response.setHeader("Referrer-Policy", "strict-origin-when-cross-origin");
    if (!isRendered(document) && HIDES_ITS_ADDRESS.test(document.text))
      response.setHeader("Set-Cookie", tokenCookies(request, token));
    pipeline(
      Readable.from(html),
      response.writeHead(200, headersFor("text/html")),
      () => undefined,
    );
  }

  private sendFollowed(response: ServerResponse, file: string, query: URLSearchParams): void {
    const [from, to] = [query.get("from") ?? "", query.get("to") ?? ""];
    const address = { block: Number(query.get("block")), element: Number(query.get("element")) };
    const found = this.shows(file)
      ? followElement(this.session, file, { from, to }, address)
      : undefined;
    replyJson(response, 200, found ?? null);
  }

  private sendPlaceOfLine(response: ServerResponse, file: string, line: number): void {
    const document = this.shows(file) && line > 0 ? this.session.pages.shown(file) : undefined;
    const place = document && placeAtLine(document, line - 1);
    replyJson(response, 200, place ?? null);
  }

  private sendPatch(response: ServerResponse, file: string, query: URLSearchParams): void {
    const patch =
      this.shows(file) &&
      this.session.pages.patch(file, query.get("from") ?? "", query.get("to") ?? "");
    if (!patch) return reply(response, 404, "text/plain", "No such page.");
    replyJson(response, 200, patch);
  }
}
