/** Says which two trees a review compares: those of the work tree's change, or of some commits. */
import { Refusal, type Next } from "../engine/policy";
import { branchOf, mergeHeads } from "./checkout";
import {
  commitsSince,
  forkPoints,
  isFetched,
  parentsOf,
  untouchedTree,
  type Commit,
} from "./history";
import type { Repository } from "./repository";
import type { StoredReviews } from "./stored";

/** Looking into a commit takes several runs of Git, so more than these are read only on request. */
export const MAX_UNASKED_COMMITS = 100;

export interface Scope {
  /** Undefined before a repository's first commit. */
  base?: string;
  baseTree: string;
  tree: string;
  /** Set when commits are reviewed, and not the work tree. */
  commits?: Commit[];
}

/** What the next commit would change if it had `tree`. In a merge, that is what was done by hand. */
export function uncommittedScope(stored: StoredReviews, tree: string): Scope {
  const { repository } = stored;
  const base = repository.resolve("HEAD");
  const merged = mergeHeads(repository);
  const trusted = merged.every((commit) => mayBeMerged(stored, commit)) ? merged : [];
  return { base, baseTree: untouchedTree(repository, base ? [base, ...trusted] : []), tree };
}

/** The commits since `HEAD` left `ref`. The empty tree stands for the start of the history. */
export function committedScope(repository: Repository, ref: string): Scope {
  const head = repository.run(["rev-parse", "--verify", "HEAD"]);
  const base = ref === repository.treeOf(undefined) ? undefined : branchPoint(repository, ref);
  return {
    base,
    baseTree: repository.treeOf(base),
    tree: repository.treeOf(head),
    commits: commitsSince(repository, base ? [base] : [], head),
  };
}

/**
 * What may be meant when no base is named: the work tree's change if there is one, and otherwise
 * the commits that no remote has, or no other branch. Empty if there is nothing to review.
 */
export function likelyScopes(stored: StoredReviews, workingTree: string): Scope[] {
  const { repository } = stored;
  const uncommitted = uncommittedScope(stored, workingTree);
  if (uncommitted.baseTree !== workingTree) return [uncommitted];
  if (!uncommitted.base || mergeHeads(repository).length > 0) return [];
  if (stored.approvalsOf(workingTree).length > 0) return [];
  const otherBranches = [`--exclude=${branchOf(repository)}`, "--branches"];
  const bases = [["--remotes"], ["--remotes", ...otherBranches]].flatMap((others) =>
    forkPoints(repository, others),
  );
  return [...new Set(bases)]
    .map((base) => committedScope(repository, base))
    .filter(({ commits = [] }) => commits.length <= MAX_UNASKED_COMMITS);
}

/**
 * Whether `tree` is what Git alone made of approved work and a base that was merged into it. That
 * merge is either `HEAD` or about to be committed.
 */
export function isPlainMerge(stored: StoredReviews, tree: string): boolean {
  const { repository } = stored;
  const head = repository.resolve("HEAD");
  if (!head) return false;
  const pending = mergeHeads(repository);
  const parents = pending.length > 0 ? [head, ...pending] : parentsOf(repository, head);
  return (
    parents.length > 1 &&
    (pending.length > 0 ? pending : parents).every((commit) => mayBeMerged(stored, commit)) &&
    untouchedTree(repository, parents) === tree
  );
}

/** The step that reviews the commits since `base`, or all of them. */
export function reviewCommits(
  repository: Repository,
  base: string | undefined,
): NonNullable<Next["run"]> {
  return ["start", "--base", base ?? repository.treeOf(undefined), "--committed-only"];
}

/** What a remote has, or a review has approved, is not reviewed again when it is merged. */
function mayBeMerged(stored: StoredReviews, commit: string): boolean {
  const { repository } = stored;
  return stored.approvalsOf(repository.treeOf(commit)).length > 0 || isFetched(repository, commit);
}

/** The last commit that `HEAD` shares with `ref`. */
function branchPoint(repository: Repository, ref: string): string {
  const named = repository.resolve(`${ref}^{commit}`);
  const shared = named && repository.ask("merge-base", named, "HEAD");
  if (shared) return shared;
  const problem = named ? "shares no history with HEAD" : "is not a commit of this repository";
  const cause = repository.isShallow()
    ? " This clone is shallow, so fetch that branch and its history with git fetch --unshallow."
    : "";
  throw new Refusal("CH1", `${ref} ${problem}.${cause}`);
}
