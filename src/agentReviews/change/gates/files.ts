/** The gates for what is not committed yet: the work tree and the index. */
import { assertNoConflicts } from "../checkout";
import { changedPaths, named } from "../diff";
import { isBetween } from "../parts";
import { remainderOf } from "../remainder";
import { isPlainMerge, uncommittedScope } from "../scope";
import { candidateTree, type Change } from "../state";
import { take, type StoredReviews } from "../stored";
import { allow, approvedBy, refuse, type Verdict } from "./verdict";

/** How many approvals, and how many before each of them, a partial commit is compared with. */
const RECENT = 8;

export function judgeWorkingTree(stored: StoredReviews): Verdict {
  const { repository } = stored;
  assertNoConflicts(repository);
  const [tree, what] = [repository.workingTree(), "the working tree"];
  return judgeWhole(stored, tree, what) ?? refuse(stored, tree, what, remainderOf(stored, tree));
}

export function judgeIndex(stored: StoredReviews): Verdict & { tree: string } {
  assertNoConflicts(stored.repository);
  const tree = stored.repository.indexTree();
  return { ...(judgeWhole(stored, tree, "what is staged") ?? judgePart(stored, tree)), tree };
}

function judgeWhole(stored: StoredReviews, tree: string, what: string): Verdict | undefined {
  const [review] = stored.approvalsOf(tree);
  if (review) return approvedBy(review, what);
  if (stored.verdictOn(tree) || !isPlainMerge(stored, tree)) return undefined;
  return allow("It merges approved or published commits, with nothing changed by hand.");
}

function judgePart(stored: StoredReviews, tree: string): Verdict {
  const { repository } = stored;
  const working = repository.workingTree();
  const review = stored.verdictOn(tree) ? undefined : approvalAround(stored, tree, working);
  if (review) return approvedBy(review, "a change that what is staged is a part of");

  const isNothingLeft =
    stored.approvalsOf(working).length > 0 ||
    (tree !== working && uncommittedScope(stored, working).baseTree === working);
  if (!isNothingLeft) return refuse(stored, tree, "what is staged", remainderOf(stored, working));
  const files = changedPaths(repository, tree, working);
  return refuse(stored, tree, "what is staged", {
    files,
    why: `It differs from the working tree in ${named(files)}.`,
    next: { say: "Stage those files with git add, then", run: ["gate", "pre-commit"] },
  });
}

/** The approval that `tree` is a part of, on the way from `HEAD` to the whole of it. */
function approvalAround(stored: StoredReviews, tree: string, working: string): Change | undefined {
  const { repository } = stored;
  const head = repository.headTree();
  const staged = new Set(changedPaths(repository, head, tree));
  const recent = take(stored.own(), RECENT * RECENT)
    .filter(({ settings }) => tree === head || settings.paths.some((path) => staged.has(path)))
    .filter((review) => stored.isValid(review))
    .slice(0, RECENT);
  return [...stored.approvalsOf(working), ...recent].find((review) => {
    // Rewording a commit stages nothing.
    if (tree === head && review.settings.commitTrees?.includes(tree)) return true;
    const whole = candidateTree(review);
    if (!repository.hasTrees(whole)) return false;
    // An amend can take a part out of a commit again. That is no revert while the work tree has it.
    if (whole !== working && !isBetween(repository, tree, head, whole)) return false;
    return take(stored.chainsTo(whole), RECENT).some(
      ([
        {
          settings: { baseTree },
        },
      ]) => {
        const isPart = (each: string): boolean => isBetween(repository, each, baseTree, whole);
        return tree !== baseTree && repository.hasTrees(baseTree) && [head, tree].every(isPart);
      },
    );
  });
}
