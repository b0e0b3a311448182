import { basename } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { PollOutcome } from "../contract/agent/agentApi";
import type { AgentState } from "../contract/agent/agentState";
import { pinsOf } from "../feedback/editList";
import { hasCode, messageOf } from "../common/errors";
import type { ReviewChange } from "../contract/panel/panelMessages";
import type { Pin, StoredReview } from "../contract/stored/storedReview";
import { revisionOf, type SourceDocument } from "../documents/document";
import { reviewFile } from "../system/store/readReview";
import type { ReviewStore } from "../system/store/reviewStore";
import { ShownVersions } from "../system/store/shownVersions";
import { locateChange } from "./changing/locateChange";
import { applyChange } from "./changing/applyChange";
import { agentState } from "./batches";
import { sourceFileOf, type DocumentOf } from "../targets/documents";
import { editOrigin } from "./places/editPlaces";
import { FileWatcher } from "../system/files/fileWatcher";
import type { Buffers } from "../targets/sourceFile";
import { Mailbox } from "./agent/mailbox";
import { Pages } from "../targets/pages";
import { Checker } from "./rounds/checker";
import { recordSightings } from "./rounds/routes";
import { Autosave } from "./saving/autosave";
import { Signal } from "../common/signal";
import { Tracker } from "./places/tracker";

/** How long a poll that was handed a batch still counts as listening, while it prints it. */
const HANDOVER_MS = 1000;

/** A review that is open in this host: its stored state, its pages, and the polls that wait. */
export class Session {
  readonly changed = new Signal();
  readonly pages: Pages;
  /** What the pages that scripts make last said, by page. */
  readonly pageTexts = new Map<string, string>();
  readonly id: string;
  readonly autosave: Autosave;
  readonly tracker: Tracker;
  review: StoredReview;
  /** Why this host can no longer serve the review. */
  closedBecause: string | null = null;

  readonly mailbox: Mailbox;
  private readonly shownVersions: ShownVersions;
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
    this.pages = new Pages(
      () => this.changed.emit(),
      (file, latest) => this.autosave.layers(file, latest).base,
      buffers,
    );
    this.shownVersions = new ShownVersions(store.folder);
    this.tracker = new Tracker((revision) => this.textOf(revision));
    this.autosave = new Autosave(store, this, buffers);
    this.mailbox = new Mailbox(store, this.tracker, () => this.readingFresh());
    this.storeWatcher.add(reviewFile(store.folder));
  }

  get listening(): boolean {
    return this.polls.size > 0 || this.handover !== undefined;
  }

  get agent(): AgentState {
    return agentState(this.review, this.listening);
  }

  get checker(): Checker {
    return new Checker(this.review, this.tracker, (written) => this.pages.documentOf(written));
  }

  snapshot(revision: string): string | undefined {
    return this.store.snapshot(revision);
  }

  /** Call when a page is rendered from a document, which its picks will then point into. */
  showing(file: string, { revision, text }: SourceDocument): void {
    this.pages.visited.add(file);
    this.shownVersions.keep(revision, text);
  }

  /** A revision of a page that is, or lately was, on screen. */
  version(file: string, revision: string): SourceDocument | undefined {
    const like = this.pages.shown(file);
    return this.pages.revision(file, revision) ?? (like && this.tracker.version(revision, like));
  }

  async apply(change: ReviewChange): Promise<void> {
    const update = async (): Promise<void> => {
      // Feedback with no source is still feedback, so a search that fails must not refuse it.
      const findings = await locateChange(this.review, change).catch(() => undefined);
      await this.update((review, snapshots) =>
        applyChange(this, change, { review, snapshots, findings }),
      );
    };
    if (change.type === "edit") return this.autosave.after(change, update);
    if (change.type === "send") await this.autosave.waitForOthers();
    // These two read the file, which must have the last keystroke in it by then.
    return change.type === "send" || change.type === "start"
      ? this.autosave.exclusively(update)
      : update();
  }

  async update(change: Parameters<ReviewStore["update"]>[0]): Promise<void> {
    await this.store.update(change);
    // An agent that waits is answered before the panels are told, which takes longer.
    if (this.polls.size > 0 && this.takeIn()) await setImmediate();
    this.reread();
  }

  async sawPage(file: string, text: string): Promise<void> {
    this.pageTexts.set(file, text);
    if (this.review.batches.length === 0) return;
    const snapshot = (revision: string): string | undefined => this.snapshot(revision);
    await this.update((review) =>
      recordSightings(review, { file, text }, snapshot, this.readingFresh()),
    );
  }

  /** Reads each file from the disk once, without waiting for the watcher. */
  readingFresh(): DocumentOf {
    const read = new Set<string>();
    return (written) => {
      const isFirst = read.size < read.add(sourceFileOf(written)).size;
      return this.pages.documentOf(written, isFirst);
    };
  }

  /** Makes this host the one that shows the review, which closes it in any other. */
  take(): Promise<void> {
    return this.update((review) => (review.host = this.hostId));
  }

  /** What ties a comment or an edit to its file. */
  pinOf(id: string): Pin | undefined {
    const { comments, edits, batches, pins } = this.review;
    const edit = edits.find((each) => each.id === id);
    if (!edit) {
      const past = batches.flatMap((batch) => [...batch.comments, ...batch.edits]);
      return [...past, ...comments].findLast((item) => item.id === id);
    }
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
        this.polls.delete(finish);
        clearTimeout(timer);
        if (outcome.status === "feedback") this.setHandover(true);
        resolve(outcome);
      };
      const giveUp = (): void => {
        if (!this.polls.has(finish)) return;
        finish({ status: "timeout" });
        this.changed.emit();
      };
      const timer = setTimeout(giveUp, timeoutMs);
      gone.addEventListener("abort", giveUp);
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
    if (this.takeIn()) this.changed.emit();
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

  private textOf(revision: string): string | undefined {
    const kept = this.pages.textOf(revision) ?? this.store.snapshot(revision);
    const shown = kept === undefined ? this.shownVersions.read(revision) : undefined;
    return shown !== undefined && revisionOf(shown) === revision ? shown : kept;
  }

  /** Answers whether the review could be read, and is still this host's. */
  private takeIn(): boolean {
    if (this.closedBecause) return false;
    const { host } = this.review;
    try {
      this.review = this.store.read();
    } catch (error) {
      // A passing fault, such as too many open files, is no reason to give up the review.
      if (hasCode(error, "review_gone", "damaged_store", "newer_store"))
        this.close(messageOf(error));
      return false;
    }
    if (this.review.host !== host && this.review.host !== this.hostId) {
      this.close("This review was opened in another window. Open the file again.");
      return false;
    }
    const outcome = this.polls.size > 0 ? this.mailbox.peek(this.review) : undefined;
    if (outcome) this.answerPolls(outcome);
    return true;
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
