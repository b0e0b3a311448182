import type { ReviewChange } from "../../../src/contract/panel/panelMessages";

/** A change to the review that the host has not yet confirmed as saved. */
export interface PendingChange {
  requestId: string;
  change: ReviewChange;
}
