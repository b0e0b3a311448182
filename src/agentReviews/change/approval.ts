/** An approval counts as a pass only while the files are the approved ones and the receipt is intact. */
import { existsSync } from "node:fs";
import { hasCode, messageOf } from "../../common/errors";
import { placeholder, type Next, type Standing } from "../engine/policy";
import { currentReview, onThisBranch } from "./current";
import { changedPaths, named } from "./diff";
import { parentsOf, recentTrees } from "./history";
import { restart, waitFor, withReason } from "./nextSteps";
import { assertReceipt } from "./receipt";
import { notReviewed, remainderOf } from "./remainder";
import { Repository } from "./repository";
import { hasLaterReview } from "./reviews";
import { isPlainMerge } from "./scope";
import { candidateTree, commitMarker, hasRejected, type Change } from "./state";
import type { StoredReviews } from "./stored";

type Open = (repository: Repository) => StoredReviews;

const COMMITTED: Next = { say: "It is committed. For the summary,", run: ["report"] };
const TO_COMMIT: Next = {
  say: "If the user wants it committed, stage all of it, then",
  run: ["commit", "--", placeholder("git commit arguments")],
  needsShell: true,
};

export function approvalStanding(review: Change, open: Open): Standing {
  try {
    assertReceipt(review);
    const repository = new Repository(review.project);
    if (existsSync(commitMarker(repository))) return unfinishedCommit(review);
    return repository.withScratch(() => againstFiles(review, repository, open));
  } catch (error) {
    // That we may not make a temporary file says nothing about the approval.
    if (hasCode(error, "cannot_write")) throw error;
    const next = hasCode(error, "needs_command")
      ? { say: "To check it,", run: ["status"], needsShell: true }
      : restart(review);
    return stale("unverifiable", messageOf(error), next);
  }
}

function againstFiles(review: Change, repository: Repository, open: Open): Standing {
  const [tree, working] = [candidateTree(review), repository.workingTree()];
  const head = repository.resolve("HEAD");
  const isCommitted = recentTrees(repository, head).has(tree);
  if (working === tree)
    return passed("It has a receipt for exactly these files.", isCommitted ? COMMITTED : TO_COMMIT);
  if (hasRejected(review, working)) return withoutCorrection(review);
  if (review.settings.committedOnly && repository.treeOf(head) === tree) {
    const files = changedPaths(repository, tree, working);
    const reason = `It has a receipt for the commits, and not for what is uncommitted. ${notReviewed(files)}`;
    const next = { say: "To review that too,", run: ["start"] };
    return { ...passed(reason, next), extra: { unreviewed_files: files } };
  }

  const changed = "It was approved, but the files have changed since.";
  const stored = open(repository);
  // A host asks this of every review, and the rest is too slow for that.
  const isInUse =
    !hasLaterReview(review.folder) ||
    (onThisBranch(repository)(review) && currentReview(stored)?.folder === review.folder);
  if (!isInUse)
    return stale("scope-changed", changed, {
      say: "For the review that is in use now,",
      run: ["status"],
    });

  const [other] = stored.approvalsOf(working);
  if (other) {
    const { id } = other.settings;
    const next = {
      say: `They are now those that review ${id} approved. To see it,`,
      run: ["status", "--review", id],
    };
    return { ...stale("scope-changed", changed, next), retired: true };
  }
  const parents = head ? parentsOf(repository, head) : [];
  if (parents.some((each) => repository.treeOf(each) === tree) && isPlainMerge(stored, working))
    return passed("It has a receipt, and a merge since then changed nothing by hand.", COMMITTED);

  const { isCarried, files, why, next } = remainderOf(stored, working);
  if (isCarried) return { state: "validating", outcome: "agent", stale: true, reason: why, next };
  return {
    ...stale("scope-changed", `${changed} ${why}`.trim(), next),
    retired: isCommitted,
    extra: { unreviewed_files: files },
  };
}

function withoutCorrection(review: Change): Standing {
  const reason = `The correction of ${named(review.settings.paths)} is gone, and without it the review found blockers.`;
  const next = waitFor(
    review,
    "They can authorise a new review, unless you put the correction back.",
  );
  return {
    ...stale("scope-changed", reason, next),
    decisions: [withReason("successor", "Authorise a successor", reason, false)],
  };
}

function unfinishedCommit(review: Change): Standing {
  const reason = `A commit of ${named(review.settings.paths)} was begun, and is not known to have ended as approved. Check HEAD before you reopen the gates.`;
  return {
    ...{ state: "commit-unfinished", outcome: "person", reason },
    next: waitFor(review, "They can reopen the gates."),
    decisions: [withReason("recovered", "Reopen the gates", reason, true)],
  };
}

function passed(reason: string, next: Next): Standing {
  return { state: "approved", outcome: "passed", reason, next };
}

function stale(state: string, reason: string, next: Next): Standing {
  return { state, outcome: "ended", stale: true, reason, next };
}
