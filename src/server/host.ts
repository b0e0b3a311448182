import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { PollOutcome } from "../contract/agentApi";
import { ReviewError } from "../contract/errors";
import { isUrl } from "../contract/urls";
import { version } from "../contract/version";
import type { ReviewService } from "../review/reviewService";
import type { Session } from "../review/session";
import { writeDurably } from "../store/durable";
import { reviewHome } from "../store/home";
import { hostFile, type HostRecord } from "../store/hosts";
import { answerAgent, type AgentHandlers } from "./agentEndpoint";
import { AppServer } from "./app/appServer";
import { isOwnRequest, isToken, listen, newToken, reply, requestUrl, shutDown } from "./loopback";
import type { PageHost } from "./pageHost";
import { PageServer } from "./pageServer";
import type { Platform } from "./platform";

export interface HostExtras {
  /** Handles an authorised request outside `/api/`. */
  serve?(request: IncomingMessage, response: ServerResponse, url: URL): void;
  stop?(replaced: boolean): void;
}

/** What a VS Code window and the browser host share: the agent endpoint and the page servers. */
export class Host {
  readonly server = createServer((request, response) => this.handle(request, response));
  port = 0;
  token = newToken();
  private focusedAt = 0;
  private folders: string[] = [];
  private readonly pageHosts = new Map<Session, PageHost>();

  constructor(
    readonly service: ReviewService,
    private readonly platform: Platform,
    private readonly extras: HostExtras = {},
  ) {
    service.changed.listen(() => this.dropClosedPageHosts());
    service.changed.listen(() => this.coverProjects());
  }

  /** Takes up an earlier host's address if it is free, so that open tabs find their way back. */
  async start(earlier?: { port: number; token: string }): Promise<void> {
    const resumed = earlier && (await listen(this.server, earlier.port).catch(() => undefined));
    this.port = resumed ?? (await listen(this.server));
    if (earlier && resumed) this.token = earlier.token;
  }

  /** Lists this host in the registry. Call again when its folders change or it gains focus. */
  async register(focused = false): Promise<void> {
    if (focused) this.focusedAt = Date.now();
    const { hostId: id, store } = this.service;
    this.folders = this.platform.folders();
    const { port, token, focusedAt, folders, platform } = this;
    const record: HostRecord = {
      ...{ id, kind: platform.kind, version, assets: platform.assets, pid: process.pid },
      ...{ port, token, store, folders, focusedAt },
    };
    await writeDurably(hostFile(id), JSON.stringify(record));
    this.coverProjects();
  }

  pageHost(session: Session): PageHost {
    this.assertMayShow(session.review.target);
    const server =
      this.pageHosts.get(session) ??
      (isUrl(session.review.target)
        ? new AppServer(session, this.platform)
        : new PageServer(session, this.platform, [reviewHome(), this.service.store]));
    this.pageHosts.set(session, server);
    return server;
  }

  /** An app is nothing without its scripts. */
  assertMayShow(target: string): void {
    if (!isUrl(target) || this.platform.trusted()) return;
    throw new ReviewError(
      "restricted_mode",
      "A URL cannot be reviewed in Restricted Mode. Trust this workspace first.",
    );
  }

  /** A browser cannot set a header on a navigation or a socket, so the query may hold the token. */
  authorises(request: IncomingMessage): boolean {
    const bearer = request.headers.authorization?.replace(/^Bearer /, "");
    const token = bearer ?? requestUrl(request).searchParams.get("token");
    return isOwnRequest(request) && isToken(token, this.token);
  }

  /** `outcome` is what waiting polls are told. */
  closeSessions(reason: string, outcome?: PollOutcome): void {
    for (const session of this.service.sessions) session.close(reason, outcome);
  }

  dispose(): void {
    this.service.ledgers.dispose();
    shutDown(this.server);
  }

  private handle(request: IncomingMessage, response: ServerResponse): void {
    if (!this.authorises(request)) return reply(response, 403, "text/plain", "Refused.");
    // Tells the CLI that this is the host of its record, and not a stranger on the same port.
    response.setHeader("Doc-Review-Host", this.service.hostId);
    const url = requestUrl(request);
    const verb = /^\/api\/(\w+)$/.exec(url.pathname)?.[1];
    if (verb) void answerAgent(this.handlers, verb, request, response);
    else if (this.extras.serve) this.extras.serve(request, response, url);
    else reply(response, 404, "text/plain", "Not found.");
  }

  private readonly handlers: AgentHandlers = {
    ping: ({ id }) => ({
      listening: this.service.sessions.some((session) => session.id === id && session.listening),
    }),
    open: async ({ target, cwd, show }) => {
      this.assertMayShow(target);
      const folders = this.platform.kind === "editor" ? this.platform.folders() : [cwd];
      const session = await this.service.open(target, folders, cwd);
      return { url: await this.platform.present(session, show) };
    },
    poll: ({ id, timeoutMs }, gone) =>
      this.service.find(id)?.poll(timeoutMs, gone) ?? { status: "elsewhere" },
    ack: async ({ id, batchId }) => {
      await this.session(id).acknowledge(batchId);
      return {};
    },
    delivered: async ({ id, batchId }) => {
      await this.session(id).delivered(batchId);
      return {};
    },
    missed: ({ id }) => ({ edits: this.session(id).mailbox.missed() }),
    stop: ({ replaced = false }) => {
      if (!this.extras.stop) throw new ReviewError("not_stoppable", "Close the window instead.");
      this.extras.stop(replaced);
      return {};
    },
  };

  private session(id: string): Session {
    const session = this.service.find(id);
    if (session) return session;
    throw new ReviewError("review_gone", "The review has just moved. Poll again.");
  }

  private coverProjects(): void {
    const { ledgers, sessions } = this.service;
    ledgers.cover([...this.folders, ...sessions.map(({ review }) => review.root)]);
  }

  private dropClosedPageHosts(): void {
    for (const [session, server] of this.pageHosts) {
      if (!session.closedBecause) continue;
      server.dispose();
      this.pageHosts.delete(session);
    }
  }
}
