import { setImmediate } from "node:timers/promises";
import { hasCode, messageOf } from "../common/errors";
import { Signal } from "../common/signal";
import type { StoredReview } from "../contract/stored/storedReview";
import { FileWatcher } from "../system/files/fileWatcher";
import { reviewFile } from "../system/store/targets";
import type { ReviewStore } from "../system/store/reviewStore";

/** A stored review, kept in memory and in step with its store, which other processes change too. */
export class LiveReview {
  review: StoredReview;
  /** Says that `review` was read again. These listeners hear of it before `onChange` does. */
  readonly urgent = new Signal();
  private readonly watcher = new FileWatcher(() => this.reread());
  private isDisposed = false;

  /** `onLost` is told why this host can no longer serve the review. */
  constructor(
    readonly store: ReviewStore,
    private readonly hostId: string,
    private readonly onChange: () => void,
    private readonly onLost: (reason: string) => void,
  ) {
    this.review = store.read();
    this.watcher.add(reviewFile(store.folder));
  }

  async update(change: Parameters<ReviewStore["update"]>[0]): Promise<void> {
    await this.store.update(change, async () => {
      // An agent that waits is answered before the panels are told, which takes longer.
      if (this.urgent.hasListeners && this.read()) await setImmediate();
    });
    this.reread();
  }

  /** Makes this host the one that shows the review, which closes it in any other. */
  take(): Promise<void> {
    return this.update((review) => (review.host = this.hostId));
  }

  reread(): void {
    if (this.read()) this.onChange();
  }

  dispose(): void {
    this.isDisposed = true;
    this.watcher.dispose();
  }

  /** Answers whether the review could be read, and is still this host's. */
  private read(): boolean {
    if (this.isDisposed) return false;
    const { host } = this.review;
    try {
      this.review = this.store.read();
    } catch (error) {
      // A passing fault, such as too many open files, is no reason to give up the review.
      if (hasCode(error, "review_gone", "damaged_store", "newer_store"))
        this.onLost(messageOf(error));
      return false;
    }
    if (this.review.host !== host && this.review.host !== this.hostId) {
      this.onLost("This review was opened in another window. Open the file again.");
      return false;
    }
    this.urgent.emit();
    return true;
  }
}
