import type { IncomingMessage, ServerResponse } from "node:http";
import { ReviewError } from "../common/errors";
import type { PollOutcome, Status } from "../contract/agent/agentApi";
import { describeStatus } from "../reviews/agent/status";
import { FreshReviewers } from "../reviews/asking/freshReviewers";
import type { ReviewService } from "../reviews/reviewService";
import type { Session } from "../reviews/session";
import { canonicalPath, innermost } from "../system/files/paths";
import { isProject, projectOf } from "../system/files/project";
import { reviewHome } from "../system/store/home";
import { locateTarget, reviewId } from "../system/store/targets";
import { kindOfTarget } from "../targets/targets";
import { answerAgent, type AgentHandlers } from "./agentEndpoint";
import { AppServer } from "./app/appServer";
import { reply, requestUrl } from "./loopback";
import { PageServer } from "./pages/pageServer";
import { ReviewPages } from "./pages/reviewPages";
import type { Platform } from "./platform";
import { SourceServer } from "./source/sourceServer";

/** What a VS Code window and the browser host share: the answers to agents, and the page servers. */
export class Host {
  readonly reviewers: FreshReviewers;
  private folders: string[] = [];
  private readonly pageHosts = new Map<Session, ReviewPages>();
  /** The folder in which each review was last asked for. */
  private readonly askedIn = new WeakMap<Session, string>();

  constructor(
    readonly service: ReviewService,
    private readonly platform: Platform,
  ) {
    this.reviewers = new FreshReviewers(service.ledgers, platform);
    service.changed.listen(() => this.dropClosedPageHosts());
    service.changed.listen(() => this.coverProjects());
  }

  foldersChanged(): void {
    this.folders = this.platform.folders();
    this.coverProjects();
  }

  /** Opens a review, whether an agent asked through `ReviewApi.open` or a person in the editor. */
  async open(target: string, cwd?: string, base?: string): Promise<Session> {
    this.assertMayShow(target);
    const folders = this.platform.kind === "browser" && cwd ? [cwd] : this.platform.folders();
    const session = await this.service.open(target, folders, cwd, base);
    if (cwd) this.askedIn.set(session, projectOf(canonicalPath(cwd)));
    return session;
  }

  pagesOf(session: Session): ReviewPages {
    this.assertMayShow(session.review.target);
    const pages = this.pageHosts.get(session) ?? this.servePages(session);
    this.pageHosts.set(session, pages);
    return pages;
  }

  /** An app cannot be shown without running its scripts, which Restricted Mode forbids. */
  assertMayShow(target: string): void {
    if (!kindOfTarget(target).isLive || this.platform.trusted()) return;
    throw new ReviewError(
      "restricted_mode",
      "A URL cannot be reviewed in Restricted Mode. Trust this workspace first.",
    );
  }

  /** `outcome` is what waiting polls are told. */
  closeSessions(reason: string, outcome?: PollOutcome): void {
    for (const session of this.service.sessions) session.close(reason, outcome);
  }

  dispose(): void {
    this.reviewers.dispose();
    this.service.ledgers.dispose();
  }

  /** For a request whose token has been checked. */
  answer(request: IncomingMessage, response: ServerResponse): void {
    const verb = /^\/api\/(\w+)$/.exec(requestUrl(request).pathname)?.[1];
    if (verb) void answerAgent(this.handlers, verb, request, response);
    else reply(response, 404, "text/plain", "Not found.");
  }

  private readonly handlers: AgentHandlers = {
    ping: ({ id }) => {
      const session = this.service.sessions.find((each) => each.id === id);
      return { listening: session?.polls.listening ?? false, shown: !!session?.pages.panels.size };
    },
    open: async ({ target, cwd, show, base }) => {
      const session = await this.open(target, cwd, base);
      const files = session.review.base && session.collection?.entries;
      return {
        url: await this.platform.present(session, show),
        files: files?.map(({ file, change = "modified", from }) => ({ file, change, from })),
      };
    },
    poll: async ({ id, timeoutMs }, gone) => {
      const session = this.service.find(id);
      if (session) await withNewFiles(session);
      return session && !session.closedBecause && !gone.aborted
        ? session.polls.wait(timeoutMs, gone)
        : { status: "elsewhere" };
    },
    ack: async ({ id, batchId }) => {
      // The round summary must have the files that the agent has only just added.
      await this.session(id).collection?.refresh();
      await this.session(id).polls.acknowledge(batchId);
      return {};
    },
    delivered: async ({ id, batchId }) => {
      await this.session(id).polls.delivered(batchId);
      return {};
    },
    missed: ({ id }) => ({ edits: this.session(id).mailbox.missed() }),
    status: async ({ target, cwd }) => ({ status: await this.statusOf(target, cwd) }),
    stop: ({ replaced = false }) => {
      if (!this.platform.stop) throw new ReviewError("not_stoppable", "Close the window instead.");
      this.platform.stop(replaced);
      return {};
    },
  };

  private servePages(session: Session): ReviewPages {
    const { platform } = this;
    if (kindOfTarget(session.review.target).isLive)
      return new ReviewPages(session, new AppServer(session, platform));
    const rendered = new PageServer(session, platform, [reviewHome(), this.service.store], () =>
      this.projectAbout(session),
    );
    const source = new SourceServer(session, platform, (file) => rendered.reaches(file));
    return new ReviewPages(session, rendered, source);
  }

  /** The project whose files a review's references name. */
  private projectAbout(session: Session): string | undefined {
    const candidates = [this.askedIn.get(session) ?? [], this.folders].flat().filter(isProject);
    return innermost(candidates, session.review.root) ?? candidates[0];
  }

  private async statusOf(target: string, cwd: string): Promise<Status | undefined> {
    const { sessions, store, hostId } = this.service;
    const record = locateTarget(target, cwd);
    const session = record?.store === store && sessions.find(({ id }) => id === reviewId(record));
    if (session) await withNewFiles(session);
    const review = session && session.mailbox.read();
    if (!session || !review || review.host !== hostId) return undefined;
    return describeStatus({
      review,
      host: { kind: this.platform.kind, pid: process.pid },
      listening: session.polls.listening,
      missed: session.mailbox.missed(review),
      approval: session.mailbox.approval(review),
    });
  }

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

/** A file that has just joined a folder or a change makes its approval stale. */
async function withNewFiles({ review, collection }: Session): Promise<void> {
  if (review.approval) await collection?.refresh();
}
