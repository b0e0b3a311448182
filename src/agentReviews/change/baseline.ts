/**
 * Finds how much of a change is approved already. It applies earlier approved changes to the base,
 * as a rebase would, and keeps those that bring it closer. Only the rest needs reviewers.
 */
import { changedFiles, pathsOf, type ChangedFile } from "./diff";
import { recentTrees } from "./history";
import { mergeTrees } from "./mergeTrees";
import type { Scope } from "./scope";
import { candidateTree, phaseOf, type Change } from "./state";
import type { Chain, StoredReviews } from "./stored";

/** Each try takes several runs of Git. An approval that is not tried only costs a larger review. */
const MAX_APPROVALS = 8;
const MAX_TRIES = 24;

export interface Baseline {
  tree: string;
  /** What differs between that tree and the change. */
  files: ChangedFile[];
  buildsOn: Change[];
  /** Whether an approved change was applied to another base than its own. */
  hasMoved: boolean;
}

/** `counts` says whether an approval was as strict as the review that is asked for now. */
export function baselineOf(
  stored: StoredReviews,
  scope: Scope,
  whole: ChangedFile[],
  counts: (review: Change) => boolean,
): Baseline {
  const exact = stored.chainBetween(scope.baseTree, scope.tree);
  if (exact?.every(counts))
    return { tree: scope.tree, files: [], buildsOn: exact, hasMoved: false };
  const landed = recentTrees(stored.repository, scope.base);
  let best: Baseline = { tree: scope.baseTree, files: whole, buildsOn: [], hasMoved: false };
  for (let last; best !== last && best.files.length > 0;) {
    last = best;
    for (const chain of chainsToTry(stored, last, landed, counts)) {
      const tried = applied(stored, last, chain, scope.tree);
      if (tried && sizeOf(tried.files) < sizeOf(best.files)) best = tried;
      if (best.files.length === 0) break;
    }
  }
  return best;
}

export function sizeOf(files: ChangedFile[]): number {
  return files.reduce((sum, { lines }) => sum + lines + 1, 0);
}

function applied(
  { repository }: StoredReviews,
  onto: Baseline,
  chain: Chain,
  goal: string,
): Baseline | undefined {
  const [from, to] = [chain[0].settings.baseTree, candidateTree(chain.at(-1) ?? chain[0])];
  if (!repository.hasTrees(from, to)) return undefined;
  const tree = mergeTrees(repository, from, onto.tree, to);
  return {
    tree,
    files: changedFiles(repository, tree, goal),
    buildsOn: [...onto.buildsOn, ...chain],
    hasMoved: onto.hasMoved || from !== onto.tree,
  };
}

/** Whole branches come first, as a rebase moves them, and then their last commits alone. */
function chainsToTry(
  stored: StoredReviews,
  { files, buildsOn }: Baseline,
  landed: Set<string>,
  counts: (review: Change) => boolean,
): Chain[] {
  const wanted = new Set(pathsOf(files));
  const isNew = (review: Change): boolean =>
    !landed.has(candidateTree(review)) && !buildsOn.includes(review) && counts(review);
  const rows: Chain[][] = [];
  for (const review of stored.all()) {
    if (phaseOf(review) !== "approved" || !isNew(review)) continue;
    // The newest is tried whatever its files, since the base may have renamed them.
    const isLikely = rows.length === 0 || review.settings.paths.some((path) => wanted.has(path));
    if (isLikely && stored.isValid(review)) rows.push(chainsEndingIn(stored, review, isNew));
    if (rows.length === MAX_APPROVALS) break;
  }
  return [
    ...rows.flatMap((row) => row.slice(-1)),
    ...rows.flatMap((row) => row.slice(0, -1)),
  ].slice(0, MAX_TRIES);
}

/** The review alone, then with the one before it, and so on. */
function chainsEndingIn(
  stored: StoredReviews,
  last: Change,
  isNew: (review: Change) => boolean,
): Chain[] {
  const chains: Chain[] = [[last]];
  for (const chain of chains) {
    const before = stored
      .approvalsOf(chain[0].settings.baseTree)
      .find((review) => isNew(review) && !chain.includes(review));
    if (before) chains.push([before, ...chain]);
  }
  return chains;
}
