import { join } from "node:path";
import { storedReview, type StoredReview } from "../contract/storedReview";
import { readJson } from "./readJson";

export function reviewFile(folder: string): string {
  return join(folder, "review.json");
}

/** Apart from the code that writes, so that `status` loads none of that. */
export function readReview(folder: string): StoredReview | undefined {
  return readJson(reviewFile(folder), storedReview);
}
