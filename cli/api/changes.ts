import { storedAccount } from "../../src/reviews/account/storedAccount";
import type { Accounted, Target } from "../../src/reviews/agent/reviewApi";
import { ReviewStore } from "../../src/system/store/reviewStore";
import { nameFor, requireReview } from "./findReview";

export function changes(target: Target, batchId?: string): Promise<Accounted> {
  const found = requireReview(target);
  const account = storedAccount(new ReviewStore(found.folder), batchId);
  return Promise.resolve({ name: nameFor(target, found), account });
}
