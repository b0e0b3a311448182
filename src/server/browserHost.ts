import { readFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { WebSocketServer, type WebSocket } from "ws";
import { messageOf } from "../common/errors";
import { MAX_MESSAGE_MB } from "../common/limits";
import type { PollOutcome } from "../contract/agent/agentApi";
import { START_BASELINE } from "../contract/panel/fileList";
import type { FirstPage, HostMessage } from "../contract/panel/panelMessages";
import { firstFile } from "../reviews/collection/fileList";
import { ReviewService } from "../reviews/reviewService";
import { FileWatcher } from "../system/files/fileWatcher";
import { BROWSER_HOST_ID, browserStore, hostFile, readHost } from "../system/store/hosts";
import { Endpoint } from "./endpoint";
import { Host } from "./host";
import { whenIdle } from "./idle";
import { reply, requestUrl } from "./loopback";
import { servePageScript } from "./pages/ownFiles";
import { sendFile } from "./pages/sendFile";
import { PanelConnection } from "./panel/panelConnection";
import { panelHtml, type PanelPage } from "./panel/panelHtml";
import type { Platform } from "./platform";

/** Time for the last replies to leave before the process ends. */
const STOP_GRACE_MS = 50;
/** Time for tabs to hand in what was typed while the host slept. */
const HAND_IN_MS = 2000;
const IDLE_S = Number(process.env.DOC_REVIEW_IDLE_SECONDS) || 3600;
/** Keeps a tab from using the files that an earlier host gave it. */
const STARTED = String(Date.now());

/** The host for when no VS Code window is open: the same panel, in a browser tab. */
export class BrowserHost {
  private readonly sockets = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_MESSAGE_MB * 2 ** 20,
  });
  private readonly service: ReviewService;
  private readonly endpoint: Endpoint;
  private readonly platform: Platform;
  private readonly host: Host;
  private readonly inline: PanelPage["inline"];

  constructor(
    private readonly assets: string,
    reviewers: Platform["reviewers"],
  ) {
    const built = (name: string): string => readFileSync(join(assets, "panel", name), "utf8");
    this.inline = { script: built("start.js"), style: built("panel.css") };
    this.service = new ReviewService(BROWSER_HOST_ID, browserStore(), assets);
    const { hostId: id, store } = this.service;
    this.endpoint = new Endpoint({ id, kind: "browser", assets, store }, (request, response) =>
      this.serve(request, response),
    );
    this.endpoint.server.on("upgrade", (request, socket, head) =>
      this.upgrade(request, socket, head),
    );
    this.platform = {
      kind: "browser",
      assets,
      folders: () => [],
      trusted: () => true,
      reviewers,
      externalUrl: (url) => Promise.resolve(url),
      present: (session) => Promise.resolve(this.panelUrl(session.id)),
      stop: (replaced) => this.stop({ status: replaced ? "elsewhere" : "closed" }),
    };
    this.host = new Host(this.service, this.platform);
  }

  async start(): Promise<void> {
    this.platform.pageScript = await servePageScript(this.platform);
    await this.endpoint.start(readHost(BROWSER_HOST_ID));
    await this.endpoint.register([]);
    // Another host takes over from one that was suspended, which must then not linger.
    new FileWatcher(() => {
      const pid = readHost(BROWSER_HOST_ID)?.pid ?? process.pid;
      if (pid !== process.pid) setTimeout(() => this.stop({ status: "elsewhere" }), HAND_IN_MS);
    }).add(hostFile(BROWSER_HOST_ID));
    whenIdle(this.endpoint.server, IDLE_S * 1000, () => this.stop({ status: "elsewhere" }));
  }

  private panelUrl(id: string): string {
    const query = new URLSearchParams({ id, token: this.endpoint.token });
    return `http://127.0.0.1:${this.endpoint.port}/review?${query.toString()}`;
  }

  private serve(request: IncomingMessage, response: ServerResponse): void {
    const url = requestUrl(request);
    const name = url.pathname.slice(1);
    if (name === "review") void this.sendPanel(response, url.searchParams.get("id") ?? "");
    else if (name === "panel.js" || name === "panel.css") {
      response.setHeader("Cache-Control", "private, max-age=86400");
      sendFile(request, response, join(this.assets, "panel", name));
    } else this.host.answer(request, response);
  }

  private async sendPanel(response: ServerResponse, id: string): Promise<void> {
    const query = new URLSearchParams({ token: this.endpoint.token, started: STARTED });
    const html = panelHtml({
      urlOf: (file) => `/${file}?${query.toString()}`,
      source: "'self'",
      id,
      inline: this.inline,
      // The socket will say what is wrong.
      firstPage: await this.firstPage(id).catch(() => undefined),
    });
    response.setHeader("Content-Security-Policy", "frame-ancestors 'none'");
    response.setHeader("Referrer-Policy", "no-referrer");
    reply(response, 200, "text/html", html);
  }

  private async firstPage(id: string): Promise<FirstPage | undefined> {
    const session = this.service.find(id);
    if (!session) return undefined;
    const { target, base } = session.review;
    const file = firstFile(session) ?? target;
    if (file === target && !session.files.onDisk(file)) return undefined;
    const urls = await this.host.pagesOf(session).addresses();
    const url = urls.usual(file);
    const since = base && url === urls.source(file) ? `&since=${START_BASELINE}` : "";
    const { seal } = urls;
    const sealedFile = seal && url.includes(`/${seal}/`) ? file : undefined;
    return { url: url + since, target, targetUrl: urls.usual(target), seal, sealedFile };
  }

  private upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    socket.on("error", () => socket.destroy());
    if (!this.endpoint.authorises(request)) {
      socket.end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n");
      return;
    }
    const id = requestUrl(request).searchParams.get("id") ?? "";
    this.sockets.handleUpgrade(request, socket, head, (client) => this.connect(client, id));
  }

  private connect(client: WebSocket, id: string): void {
    client.on("error", () => client.terminate());
    const post = (message: HostMessage): void => {
      client.send(JSON.stringify(message));
      // The tab connects again by itself, and so finds the review once it is back.
      if (message.type === "unavailable") client.close();
    };
    try {
      const session = this.service.find(id);
      if (!session) throw new Error("This review is not open in the browser. Open the file again.");
      const connection = new PanelConnection(
        session,
        this.host.pagesOf(session),
        this.host.reviewers,
        post,
      );
      client.on("close", () => connection.dispose());
      client.on("message", (data: Buffer) => {
        try {
          connection.receive(JSON.parse(data.toString()));
        } catch {
          client.terminate();
        }
      });
    } catch (error) {
      post({ type: "unavailable", message: messageOf(error) });
    }
  }

  /**
   * The host's record is left on disk, so the next host reuses this address and open tabs can send
   * it their unsaved changes.
   */
  private stop(outcome: PollOutcome): void {
    this.host.closeSessions("doc-review was stopped. Open the file again to go on.", outcome);
    setTimeout(() => {
      this.endpoint.dispose();
      process.exit(0);
    }, STOP_GRACE_MS);
  }
}
