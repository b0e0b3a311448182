import type { PollOutcome } from "../contract/agentApi";
import type { ReviewStore } from "../store/reviewStore";
import { acknowledge, markDelivered, pendingBatches } from "./batches";
import { describeBatch } from "./describeBatch";
import type { DocumentOf } from "./documents";
import { Tracker } from "./tracker";

/** An agent's side of a review. It needs only the store, so the CLI uses it when no host runs. */
export class Mailbox {
  constructor(
    private readonly store: ReviewStore,
    private readonly tracker = new Tracker((revision) => store.snapshot(revision)),
    private readonly documentOf?: DocumentOf,
  ) {}

  /** What a poll gets at this moment, or undefined when it has to wait. */
  peek(review = this.store.read()): PollOutcome | undefined {
    const [oldest] = pendingBatches(review);
    if (!oldest) return review.ended ? { status: "closed" } : undefined;
    return { status: "feedback", batch: describeBatch(oldest, this.tracker, this.documentOf) };
  }

  async delivered(batchId: string): Promise<void> {
    await this.store.update((review) => markDelivered(review, batchId));
  }

  async acknowledge(batchId: string | null): Promise<void> {
    await this.store.update((review) => acknowledge(review, batchId));
  }
}
