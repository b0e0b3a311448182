/** Finds the review that a command means. Each branch has its own. */
import { branchOf, formerNames } from "./checkout";
import { patchBetween } from "./diff";
import { areMostlyShared, patchesOf } from "./patchLines";
import type { Repository } from "./repository";
import { candidateTree, isUnsettled, phaseOf, type Change } from "./state";
import type { StoredReviews } from "./stored";

/** How far back to look for work that was taken along from another branch. */
const RECENT_REVIEWS = 50;

/** Tells the reviews of the branch that is checked out. One of the first release is of every branch. */
export function onThisBranch(repository: Repository): (review: Change) => boolean {
  let current: string | undefined;
  let former: string[] | undefined;
  return ({ settings: { branch } }) => {
    if (branch === undefined || branch === (current ??= branchOf(repository))) return true;
    return (former ??= formerNames(repository, current)).includes(branch);
  };
}

/**
 * The newest review of this branch, unless the work tree holds the change of another branch's, as
 * it does after `git switch -c`. A branch without a review gets the last approval, to compare with.
 */
export function currentReview(stored: StoredReviews): Change | undefined {
  const isOfBranch = onThisBranch(stored.repository);
  const others: Change[] = [];
  const branches = new Set<string | undefined>();
  let own: Change | undefined;
  let count = 0;
  for (const review of stored.own()) {
    if (++count > RECENT_REVIEWS && own) break;
    if (isOfBranch(review)) {
      own ??= review;
      if (isUnsettled(own)) return own;
    } else if (!branches.has(review.settings.branch)) {
      branches.add(review.settings.branch);
      if (!own || isUnsettled(review)) others.push(review);
    }
  }
  return (
    takenAlong(stored.repository, others) ??
    own ??
    others.find((review) => phaseOf(review) === "approved")
  );
}

function takenAlong(repository: Repository, reviews: Change[]): Change | undefined {
  if (reviews.length === 0) return undefined;
  return repository.withScratch(() => {
    const [head, working] = [repository.headTree(), repository.workingTree()];
    const isBeingCorrected = (review: Change): boolean => {
      const { baseTree, initialTree } = review.settings;
      if (phaseOf(review) !== "correction-required") return false;
      if (head !== baseTree) return head === initialTree;
      return areMostlyShared(patchesOf(review), patchBetween(repository, head, working))[0];
    };
    return reviews.find(
      (review) =>
        candidateTree(review) === working ||
        (review.settings.committedOnly && candidateTree(review) === head) ||
        isBeingCorrected(review),
    );
  });
}
