/** The refusals that an agent cannot always get past alone, since a review stands in the way. */
import { Refusal } from "../engine/policy";
import { onThisBranch } from "./current";
import { changedPaths, named } from "./diff";
import { areMostlyShared, patchesOf } from "./patchLines";
import type { Repository } from "./repository";
import {
  candidateTree,
  hasRejected,
  isCurrent,
  isOver,
  isUnsettled,
  treesOf,
  type Change,
  type ChangeSettings,
} from "./state";
import type { StoredReviews } from "./stored";

/** A person can clear the way, by a decision on `review`. */
export class Obstacle extends Refusal {
  constructor(
    rule: string,
    why: string,
    readonly review: Change,
  ) {
    super(rule, why);
  }
}

export function assertUnchanged(
  review: Change,
  repository: Repository,
  rule: string,
  why: string,
): void {
  if (isCurrent(review, repository)) return;
  const files = repository.withScratch(() => {
    const [tree, head] = [candidateTree(review), repository.headTree()];
    const hasMoved = review.settings.committedOnly && !treesOf(review).includes(head);
    return changedPaths(repository, tree, hasMoved ? head : repository.workingTree());
  });
  throw new Obstacle(
    rule,
    `${why} These files have changed since the review: ${named(files)}. Put them back, or have a person abandon the review.`,
    review,
  );
}

/** Without this, an agent could have the same work reviewed again until it liked the answer. */
export function assertMayStart(
  stored: StoredReviews,
  now: Omit<ChangeSettings, "id">,
  patch: string,
): void {
  const last = stored.verdictOn(now.initialTree);
  if (last && hasRejected(last, now.initialTree))
    throw new Obstacle(
      "CH17",
      `Review ${last.settings.id} found blockers in this very content of ${named(last.settings.paths)}, and approved only its correction. Put that back, or have a person authorise another review.`,
      last,
    );
  const isOfBranch = onThisBranch(stored.repository);
  const touched = new Set(now.paths);
  for (const review of stored.all()) {
    if (!isUnsettled(review)) continue;
    const { id, paths, branch } = review.settings;
    const isOwn = stored.isOwn(review.folder) && isOfBranch(review);
    const shared = paths.filter((path) => touched.has(path));
    const alike = areMostlyShared(patchesOf(review), patch);
    const isInTheWay =
      treesOf(review).includes(now.initialTree) ||
      (shared.length > 0 ? alike.some(Boolean) : alike.every(Boolean)) ||
      (isOwn && (!isOver(review) || (shared.length > 0 && !now.isCarried)));
    if (!isInTheWay) continue;
    const place = stored.isOwn(review.folder) ? `on ${branch}` : `in ${review.project}`;
    const which = `Review ${id} of ${named(paths)}${isOwn ? "" : ` ${place}, which has this work too,`}`;
    throw new Obstacle(
      "CH17",
      isOver(review)
        ? `${which} is escalated. Only a person can authorise another.`
        : `${which} is under way. Go back to its change and finish it, or have a person abandon it.`,
      review,
    );
  }
}
