/**
 * Decides whether some commits may be published. A commit is "whole" if it is published already, or
 * if approvals lead to its tree from whole commits, through nothing but parts of what they approved.
 * The last commit must be whole.
 */
import { changedPaths, named, pathsOf } from "../diff";
import { commitsSince, untouchedTree, type Commit } from "../history";
import { isBetween } from "../parts";
import { planReview } from "../plan";
import { notReviewed } from "../remainder";
import { MAX_UNASKED_COMMITS, reviewCommits } from "../scope";
import { candidateTree, treesOf, type Change } from "../state";
import { take, type Chain, type StoredReviews } from "../stored";
import { allow, approvedBy, refuse, type Verdict } from "./verdict";

/** How many later approvals, as of an amend each, may stand on one review of commits. */
const MAX_CHAINS = 20;

/** `published` are the commits that need no review, with all their history. */
export function judgeRange(
  stored: StoredReviews,
  tip: string,
  published: string[],
  what: string,
): Verdict {
  const { repository } = stored;
  const range = new Range(stored, commitsSince(repository, published, tip));
  const tree = repository.treeOf(tip);
  if (range.isWhole(tip)) {
    const [review] = stored.approvalsOf(tree);
    return review
      ? approvedBy(review, what)
      : allow(`Nothing in ${what} is both new and unreviewed.`);
  }
  const base = range.baseToReviewFrom(tip);
  const baseTree = repository.treeOf(base);
  const commits = commitsSince(repository, base ? [base] : [], tip).slice(-MAX_UNASKED_COMMITS);
  const unreviewed = pathsOf(
    planReview(stored, [{ base, baseTree, tree, commits }])?.unreviewed.files ?? [],
  );
  const files = unreviewed.length > 0 ? unreviewed : changedPaths(repository, baseTree, tree);
  const why =
    notReviewed(unreviewed) ||
    `Nothing needs a reviewer, but these commits are not verified yet: ${named(files)}.`;
  const say =
    repository.resolve("HEAD") === tip ? "To get a receipt for them," : `With ${tip} checked out,`;
  return refuse(stored, tree, what, {
    files,
    why,
    next: { say, run: reviewCommits(repository, base) },
  });
}

class Range {
  private readonly unpublished: Map<string, Commit>;
  private readonly whole = new Set<string>();
  private readonly origins = new Map<Commit, string>();

  /** `commits` has parents first, so each is judged after all that it stands on. */
  constructor(
    private readonly stored: StoredReviews,
    commits: Commit[],
  ) {
    this.unpublished = new Map(commits.map((commit) => [commit.id, commit]));
    for (const commit of commits)
      if (this.followsApprovals(commit) || this.wasReviewedAsCommits(commit))
        this.whole.add(commit.id);
  }

  isWhole(id: string): boolean {
    return this.whole.has(id) || !this.unpublished.has(id);
  }

  /** The nearest whole commit. At a merge, the side that is published has the most to leave out. */
  baseToReviewFrom(tip: string): string | undefined {
    for (let at = this.unpublished.get(tip); at; at = this.unpublished.get(at.parents[0] ?? "")) {
      const base =
        at.parents.findLast((id) => !this.unpublished.has(id)) ??
        at.parents.find((id) => this.whole.has(id));
      if (base) return base;
    }
    return undefined;
  }

  private followsApprovals(commit: Commit): boolean {
    const isApproved = this.stored.approvalsOf(commit.tree).length > 0;
    const passed: string[] = [];
    for (let at: Commit | undefined = commit; at;) {
      if (at.parents.every((parent) => this.isWhole(parent))) {
        const from = this.originOf(at);
        const chain = this.stored.chainBetween(from, commit.tree);
        if (chain) return passed.every((tree) => this.isPart(tree, from, chain));
      }
      at =
        isApproved && at.parents.length === 1
          ? this.unpublished.get(at.parents[0] ?? "")
          : undefined;
      if (at) passed.push(at.tree);
    }
    return false;
  }

  private isPart(tree: string, from: string, chain: Change[]): boolean {
    const { repository } = this.stored;
    if (chain.some(({ settings }) => settings.commitTrees?.includes(tree))) return true;
    const starts = [from, ...chain.map(candidateTree)];
    const last = starts.at(-1) ?? from;
    return starts.some((start, index) =>
      [last, starts[index + 1] ?? last].some(
        (end) => repository.hasTrees(start, end) && isBetween(repository, tree, start, end),
      ),
    );
  }

  /** A review of commits holds for a row of them that may have merges and published commits in it. */
  private wasReviewedAsCommits(commit: Commit): boolean {
    return take(this.stored.chainsTo(commit.tree), MAX_CHAINS).some((chain) => {
      const { base, committedOnly } = chain[0].settings;
      if (!committedOnly || (base && !this.isWholeBefore(base, commit))) return false;
      const commits = commitsSince(this.stored.repository, base ? [base] : [], commit.id);
      const covered = coveredTrees(chain, commits);
      return commits.every(({ tree }) => covered.has(tree));
    });
  }

  private isWholeBefore(base: string, { id }: Commit): boolean {
    const { repository } = this.stored;
    return (
      base !== id &&
      this.isWhole(base) &&
      !!repository.resolve(`${base}^{commit}`) &&
      repository.isAncestor(base, id)
    );
  }

  private originOf(commit: Commit): string {
    const [first = "", second] = commit.parents;
    const origin =
      (second ? undefined : this.unpublished.get(first)?.tree) ??
      this.origins.get(commit) ??
      untouchedTree(this.stored.repository, commit.parents);
    this.origins.set(commit, origin);
    return origin;
  }
}

function coveredTrees(chain: Chain, commits: Commit[]): Set<string> {
  const [first] = chain;
  const { commitTrees, initialTree } = first.settings;
  const trees = commits.map(({ tree }) => tree);
  // A receipt of the first release lists no commits, and holds for all up to the one it was for.
  const reviewed = commitTrees ?? trees.slice(0, trees.indexOf(initialTree) + 1);
  return new Set([...reviewed, ...treesOf(first), ...chain.map(candidateTree)]);
}
