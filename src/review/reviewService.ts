import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { ReviewError } from "../contract/errors";
import { isUrl } from "../contract/urls";
import { canonicalPath, innermost, isWithin } from "../store/paths";
import { readReview } from "../store/readReview";
import { readTarget, reviewFolder } from "../store/registry";
import { ReviewStore } from "../store/reviewStore";
import { openComments } from "./batches";
import { readDocument } from "./documents";
import type { Buffers } from "./htmlFile";
import { Session } from "./session";
import { Signal } from "./signal";
import { canonicalTarget } from "./target";

/** The reviews of one host. Both the editor and the browser host drive this. */
export class ReviewService {
  /** A session came, went or changed. */
  readonly changed = new Signal();
  private readonly byTarget = new Map<string, Session>();

  constructor(
    readonly hostId: string,
    readonly store: string,
    private readonly buffers?: Buffers,
  ) {}

  get sessions(): Session[] {
    return [...this.byTarget.values()];
  }

  /** Starts a review or takes over the existing one. `folders` are where its assets may be. */
  async open(path: string, folders: readonly string[], cwd?: string): Promise<Session> {
    const target = canonicalTarget(path);
    const document = isUrl(target)
      ? undefined
      : (this.byTarget.get(target)?.pages.fresh(target) ?? readDocument(target));
    const record = { target, store: this.store, hostId: this.hostId };
    const store = await ReviewStore.claim(record, rootFor(target, folders, cwd));
    const session = this.byTarget.get(target) ?? this.start(target, store);
    if (document) session.pages.preload(target, document);
    await session.apply({ type: "end", ended: false });
    return session;
  }

  /** The review of a target, if it lives in this host's store. */
  find(target: string): Session | undefined {
    const running = this.byTarget.get(target);
    if (running || readTarget(target)?.store !== this.store) return running;
    const folder = reviewFolder({ store: this.store, target });
    return readReview(folder) && this.start(target, new ReviewStore(folder));
  }

  /** Brings back the reviews that have comments or edits to show. */
  resumeUnfinished(): void {
    const entries = existsSync(this.store) ? readdirSync(this.store) : [];
    for (const entry of entries) {
      try {
        const review = readReview(join(this.store, entry));
        if (review && !review.ended && openComments(review).length + review.edits.length > 0)
          this.find(review.target);
      } catch (error) {
        // A damaged review is reported to whoever opens it, and must not hold up the others.
        if (!(error instanceof ReviewError)) throw error;
      }
    }
  }

  private start(target: string, store: ReviewStore): Session {
    const session = new Session(store, this.buffers);
    this.byTarget.set(target, session);
    session.changed.listen(() => {
      if (session.closedBecause && this.byTarget.get(target) === session) {
        this.byTarget.delete(target);
      }
      this.changed.emit();
    });
    this.changed.emit();
    return session;
  }
}

/** A page may load its project's files, but a home folder is not a project. */
function rootFor(target: string, folders: readonly string[], cwd?: string): string {
  const home = canonicalPath(homedir());
  const projects = folders.map(canonicalPath).filter((folder) => !isWithin(folder, home));
  if (!isUrl(target)) return innermost(projects, target) ?? dirname(target);
  // With no project there is nowhere to look for an app's sources.
  return (
    (cwd && innermost(projects, cwd)) ?? (cwd && !isWithin(cwd, home) ? cwd : (projects[0] ?? ""))
  );
}
