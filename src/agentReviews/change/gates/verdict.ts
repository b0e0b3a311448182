/** A gate allows or denies a commit, a push or a release. This is its answer. */
import { messageOf } from "../../../common/errors";
import type { Next } from "../../engine/policy";
import { currentReview } from "../current";
import { assertReceipt } from "../receipt";
import { candidateTree, isUnsettled, phaseOf, type Change } from "../state";
import type { StoredReviews } from "../stored";

export interface Verdict {
  state: "allow" | "scope-changed" | "deny";
  reason: string;
  review_id?: string;
  /** The files that stopped the gate. */
  files?: string[];
  /** The way on after a refusal: a step, or a review whose own next step it is. */
  next?: Next | Change;
}

export function allow(reason: string, review?: Change): Verdict {
  return { state: "allow", reason, review_id: review?.settings.id };
}

/** Without `next`, the reason says what to put right before the gate is asked again. */
export function deny(reason: string, next?: Next | Change): Verdict {
  return { state: "deny", reason, next };
}

/** `what` describes the tree in the message, as in "the working tree". */
export function approvedBy(review: Change, what: string): Verdict {
  return allow(`Review ${review.settings.id} approved ${what}.`, review);
}

/** Refuses a tree. `next` is the way on, unless a review that has not ended comes first. */
export function refuse(
  stored: StoredReviews,
  tree: string,
  what: string,
  { files, why, next }: { files: string[]; why: string; next: Next },
): Verdict {
  const review = stored.verdictOn(tree) ?? currentReview(stored);
  const [state, reason] = causeOf(review, tree, what);
  const isFirst = review && isUnsettled(review) && stored.verdictOn(tree) === review;
  return {
    ...{ state, reason: `${reason} ${why}`.trim(), review_id: review?.settings.id, files },
    next: isFirst && review.folder === currentReview(stored)?.folder ? review : next,
  };
}

function causeOf(
  review: Change | undefined,
  tree: string,
  what: string,
): [Verdict["state"], string] {
  if (!review) return ["deny", `No review has approved ${what}.`];
  const [{ id }, phase] = [review.settings, phaseOf(review)];
  if (phase !== "approved") return ["deny", `Review ${id} is ${phase}, and not approved.`];
  try {
    assertReceipt(review);
  } catch (error) {
    return ["deny", messageOf(error)];
  }
  return candidateTree(review) === tree
    ? ["scope-changed", `Review ${id} approved ${what}, but not the commits that lead to it.`]
    : ["scope-changed", `Review ${id} approved other content than ${what}.`];
}
