import { join } from "node:path";
import { storedReview, type StoredReview } from "../../contract/stored/storedReview";
import { readJson } from "../files/readJson";

export function reviewFile(folder: string): string {
  return join(folder, "review.json");
}

/** Kept apart from `ReviewStore`, so that `status` does not load the code that writes. */
export function readReview(folder: string): StoredReview | undefined {
  return readJson(reviewFile(folder), storedReview);
}

/** A copy of a batch that is too long for an agent to read from the output. */
export function batchFile(folder: string, batchId: string): string {
  return join(folder, "batches", `${batchId}.json`);
}
