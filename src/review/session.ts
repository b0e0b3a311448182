import type { AgentState, PollOutcome } from "../contract/agentApi";
import { applyDraftChange, type CommentText, type StartComment } from "../contract/drafts";
import { hasCode, messageOf } from "../contract/errors";
import type { ReviewChange } from "../contract/panelMessages";
import type { StoredComment, StoredReview } from "../contract/storedReview";
import { locatePick } from "../source/locate";
import { reviewFile } from "../store/readReview";
import type { ReviewStore, Snapshots } from "../store/reviewStore";
import { agentState, openComments, sendBatch } from "./batches";
import { FileWatcher } from "./fileWatcher";
import { Mailbox } from "./mailbox";
import { Pages } from "./pages";
import { Signal } from "./signal";
import { Tracker } from "./tracker";

/** How long a poll that was handed a batch still counts as listening, while it prints it. */
const HANDOVER_MS = 1000;

/** A review that is open in this host: its stored state, its pages, and the polls that wait. */
export class Session {
  readonly changed = new Signal();
  readonly pages = new Pages(() => this.changed.emit());
  readonly tracker: Tracker;
  review: StoredReview;
  /** Why this host can no longer serve the review. */
  closedBecause: string | null = null;

  private readonly mailbox: Mailbox;
  private readonly storeWatcher = new FileWatcher(() => this.reread());
  private readonly polls = new Set<(outcome: PollOutcome) => void>();
  private handover?: NodeJS.Timeout;

  constructor(private readonly store: ReviewStore) {
    this.review = store.read();
    this.tracker = new Tracker(store);
    this.mailbox = new Mailbox(store, this.tracker, (file) => this.pages.fresh(file));
    this.storeWatcher.add(reviewFile(store.folder));
  }

  get listening(): boolean {
    return this.polls.size > 0 || this.handover !== undefined;
  }

  get agent(): AgentState {
    return agentState(this.review, this.listening);
  }

  async apply(change: ReviewChange): Promise<void> {
    await this.store.update((review, snapshots) => {
      if (change.type === "send") sendBatch(review, change.batchId, change.offPage);
      else if (change.type === "end") review.ended = change.ended;
      else {
        applyDraftChange(review, change, (text, start) => this.pin(review, text, start, snapshots));
      }
    });
    this.reread();
  }

  /** Waits for a batch, the end of the review or the time-out. `gone` is the caller hanging up. */
  poll(timeoutMs: number, gone: AbortSignal): Promise<PollOutcome> {
    return new Promise((resolve) => {
      const finish = (outcome: PollOutcome): void => {
        if (!this.polls.delete(finish)) return;
        clearTimeout(timer);
        if (outcome.status === "feedback") this.setHandover(true);
        resolve(outcome);
        this.changed.emit();
      };
      const timer = setTimeout(() => finish({ status: "timeout" }), timeoutMs);
      gone.addEventListener("abort", () => finish({ status: "timeout" }));
      this.polls.add(finish);
      this.reread();
    });
  }

  async delivered(batchId: string): Promise<void> {
    await this.mailbox.delivered(batchId);
    this.setHandover(false);
    this.reread();
  }

  async acknowledge(batchId: string | null): Promise<void> {
    await this.mailbox.acknowledge(batchId);
    this.reread();
  }

  /** Takes in the store as it is now, since other processes may change it too. */
  reread(): void {
    if (this.closedBecause) return;
    try {
      this.review = this.store.read();
    } catch (error) {
      // A passing fault, such as too many open files, is no reason to give up the review.
      if (hasCode(error, "review_gone", "damaged_store", "newer_store"))
        this.close(messageOf(error));
      return;
    }
    const outcome = this.polls.size > 0 ? this.mailbox.peek(this.review) : undefined;
    if (outcome) this.answerPolls(outcome);
    this.changed.emit();
  }

  close(reason: string, outcome: PollOutcome = { status: "elsewhere" }): void {
    this.closedBecause = reason;
    this.answerPolls(outcome);
    this.setHandover(false);
    this.storeWatcher.dispose();
    this.pages.dispose();
    this.changed.emit();
  }

  private answerPolls(outcome: PollOutcome): void {
    for (const finish of [...this.polls]) finish(outcome);
  }

  private setHandover(started: boolean): void {
    clearTimeout(this.handover);
    this.handover = undefined;
    if (!started) return;
    this.handover = setTimeout(() => {
      this.handover = undefined;
      this.changed.emit();
    }, HANDOVER_MS);
  }

  /** Ties a new comment to the revision that was on screen. With that gone, its quote must do. */
  private pin(
    review: StoredReview,
    text: CommentText,
    { file, pick }: StartComment,
    snapshots: Snapshots,
  ): StoredComment {
    const document = this.pages.revision(file, pick.revision);
    const origin = document ? locatePick(document, pick.place) : null;
    if (document && origin) {
      snapshots.set(document.revision, document.text);
      // Unchanged comments move to the same revision, so that one diff serves them all.
      for (const other of openComments(review)) {
        const found = other.file === file ? this.tracker.find(other, document) : undefined;
        if (
          other.origin &&
          found?.state === "attached" &&
          found.precision === other.origin.precision
        ) {
          other.origin = { ...other.origin, ...found.span, revision: document.revision };
        }
      }
    }
    return { ...text, file, subject: pick.subject, origin };
  }
}
