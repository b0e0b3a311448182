import { basename } from "node:path";
import type { PollOutcome } from "../contract/agentApi";
import type { AgentState } from "../contract/agentState";
import { applyDraftChange } from "../contract/drafts";
import { pinsOf } from "../contract/edits";
import { hasCode, messageOf } from "../contract/errors";
import type { ReviewChange } from "../contract/panelMessages";
import type { Pin, StoredReview } from "../contract/storedReview";
import { reviewFile } from "../store/readReview";
import type { ReviewStore } from "../store/reviewStore";
import { locateChange } from "./app/locateChange";
import { Autosave } from "./autosave";
import { agentState, sendBatch, unsentEdits } from "./batches";
import { editOrigin } from "./editPlaces";
import { FileWatcher } from "./fileWatcher";
import type { Buffers } from "./htmlFile";
import { Mailbox } from "./mailbox";
import { Pages } from "./pages";
import { Pinning } from "./pinning";
import { Signal } from "./signal";
import { Tracker } from "./tracker";

/** How long a poll that was handed a batch still counts as listening, while it prints it. */
const HANDOVER_MS = 1000;

/** A review that is open in this host: its stored state, its pages, and the polls that wait. */
export class Session {
  readonly changed = new Signal();
  readonly pages: Pages = new Pages(
    () => this.changed.emit(),
    (file, disk) => this.autosave.layers(file, disk).base,
  );
  readonly id: string;
  readonly autosave: Autosave;
  readonly tracker: Tracker;
  review: StoredReview;
  /** Why this host can no longer serve the review. */
  closedBecause: string | null = null;

  private readonly mailbox: Mailbox;
  private readonly storeWatcher = new FileWatcher(() => this.reread());
  private readonly polls = new Set<(outcome: PollOutcome) => void>();
  private handover?: NodeJS.Timeout;

  constructor(
    private readonly store: ReviewStore,
    private readonly hostId: string,
    buffers?: Buffers,
  ) {
    this.id = basename(store.folder);
    this.review = store.read();
    this.tracker = new Tracker(
      (revision) => this.pages.textOf(revision) ?? store.snapshot(revision),
    );
    this.autosave = new Autosave(store, this, buffers);
    this.changed.listen(() => this.closedBecause ?? this.autosave.schedule());
    this.mailbox = new Mailbox(store, this.tracker, (written) =>
      this.pages.documentOf(written, true),
    );
    this.storeWatcher.add(reviewFile(store.folder));
    this.autosave.schedule();
  }

  get listening(): boolean {
    return this.polls.size > 0 || this.handover !== undefined;
  }

  get agent(): AgentState {
    return agentState(this.review, this.listening);
  }

  apply(change: ReviewChange): Promise<void> {
    const update = async (): Promise<void> => {
      // Feedback with no source is still feedback, so a search that fails must not refuse it.
      const findings = await locateChange(this.review, change).catch(() => undefined);
      await this.update((review, snapshots) => {
        const pinning = new Pinning(this, review, snapshots, findings);
        if (change.type === "send") {
          const going = unsentEdits(review).filter(({ id }) => !change.held.includes(id));
          sendBatch(
            review,
            change.batchId,
            change.offPage,
            going.map((edit) => pinning.sentEdit(edit)),
          );
        } else if (change.type === "end") review.ended = change.ended;
        else if (change.type === "edit") pinning.edits(change);
        else applyDraftChange(review, change, (text, start) => pinning.comment(text, start));
      });
    };
    // These two read the file, which must have the last keystroke in it by then.
    return change.type === "send" || change.type === "start"
      ? this.autosave.exclusively(update)
      : update();
  }

  async update(change: Parameters<ReviewStore["update"]>[0]): Promise<void> {
    await this.store.update(change);
    this.reread();
  }

  /** Makes this host the one that shows the review, which closes it in any other. */
  take(): Promise<void> {
    return this.update((review) => (review.host = this.hostId));
  }

  /** What ties a comment or an edit to its file. */
  pinOf(id: string): Pin | undefined {
    const { comments, edits, batches, pins } = this.review;
    const edit = edits.find((each) => each.id === id);
    if (!edit) return comments.find((comment) => comment.id === id);
    const sent = batches
      .find((batch) => batch.id === edit.sentIn)
      ?.edits.find((each) => each.id === id);
    const pin = pins[pinsOf(edit)[0] ?? ""];
    return sent ?? (pin && { ...pin, origin: editOrigin(this, edit) });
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
    const { host } = this.review;
    try {
      this.review = this.store.read();
    } catch (error) {
      // A passing fault, such as too many open files, is no reason to give up the review.
      if (hasCode(error, "review_gone", "damaged_store", "newer_store"))
        this.close(messageOf(error));
      return;
    }
    if (this.review.host !== host && this.review.host !== this.hostId) {
      return this.close("This review was opened in another window. Open the file again.");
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
    this.autosave.dispose();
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
}
