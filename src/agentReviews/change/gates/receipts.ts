/**
 * A gate allows or denies a commit, a push or a release. This file answers the question that all
 * gates share: is there a valid receipt for this content?
 */
import { Ledger } from "../../engine/ledger";
import { change } from "../policy";
import { assertReceipt } from "../receipt";
import type { Repository } from "../repository";
import { foldersOf } from "../reviews";
import { candidateTree, phaseOf, type Change } from "../state";

export interface Verdict {
  state: "allow" | "scope-changed" | "deny";
  reason: string;
  review_id?: string;
}

export function deny(reason: string): Verdict {
  return { state: "deny", reason };
}

/**
 * The newest review that began or ended with this tree. It throws on a ledger that cannot be read,
 * and the gate then denies.
 */
export function reviewOf(repository: Repository, tree: string): Change | undefined {
  for (const folder of foldersOf(repository, false)) {
    const review = new Ledger(change, folder).read();
    const isAbandonedRetry = phaseOf(review) === "abandoned" && review.findings.length === 0;
    if (
      !isAbandonedRetry &&
      (candidateTree(review) === tree || review.settings.initialTree === tree)
    )
      return review;
  }
  return undefined;
}

/** `what` describes the tree in the message, as in "the working tree". */
export function judgeTree(repository: Repository, tree: string, what: string): Verdict {
  const [latest] = foldersOf(repository, true);
  const review =
    reviewOf(repository, tree) ?? (latest ? new Ledger(change, latest).read() : undefined);
  if (!review) return deny(`No review has approved ${what}.`);
  const { id: review_id } = review.settings;
  if (phaseOf(review) !== "approved")
    return { ...deny(`Review ${review_id} is ${phaseOf(review)}, and not approved.`), review_id };
  assertReceipt(review);
  return candidateTree(review) === tree
    ? { state: "allow", reason: `Review ${review_id} approved ${what}.`, review_id }
    : {
        state: "scope-changed",
        reason: `Review ${review_id} approved other content than ${what}.`,
        review_id,
      };
}

/**
 * Allows several commits at once if their receipts form an unbroken chain back to one of `bases`.
 */
export function judgeRange(
  repository: Repository,
  commit: string,
  bases: string[],
  what: string,
): Verdict {
  const verdict = judgeTree(repository, repository.treeOf(commit), what);
  const isPublished = (each: string): boolean =>
    bases.some((base) => repository.isAncestor(each, base));
  let at: string | null | undefined = commit;
  while (verdict.state === "allow" && at && !isPublished(at)) at = reviewedFrom(repository, at);
  if (at !== undefined) return verdict;
  const reason = "The base is not the one that was reviewed, so unreviewed commits would go too.";
  return {
    ...verdict,
    state: "scope-changed",
    reason: `${reason} Review them with --base and --committed-only.`,
  };
}

/**
 * The commit that this one was reviewed against. Null if the review reaches back to the start of
 * the history, and undefined if no receipt covers this commit.
 */
function reviewedFrom(repository: Repository, commit: string): string | null | undefined {
  const [tree, parent] = [repository.treeOf(commit), repository.resolve(`${commit}^`)];
  const parentTree = repository.treeOf(parent);
  const isMerge = repository.resolve(`${commit}^2`) !== undefined;
  for (const folder of foldersOf(repository, false)) {
    const review = new Ledger(change, folder).read();
    if (phaseOf(review) !== "approved" || candidateTree(review) !== tree) continue;
    assertReceipt(review);
    const { base, baseTree } = review.settings;
    if (base === null || (base !== commit && repository.isAncestor(base, commit))) return base;
    // Rewording an earlier commit changes its id, and not what was reviewed.
    if (baseTree === parentTree && !isMerge) return parent ?? null;
  }
  return parentTree === tree && !isMerge ? (parent ?? null) : undefined;
}
