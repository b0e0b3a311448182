/** Says what is left to do for files that no receipt names. */
import type { Next } from "../engine/policy";
import { changedPaths, named, pathsOf } from "./diff";
import { parentsOf } from "./history";
import { verification } from "./nextSteps";
import { isCarried, planReview } from "./plan";
import { likelyScopes, reviewCommits } from "./scope";
import { settingsFor } from "./settings";
import { needsTests } from "./state";
import type { StoredReviews } from "./stored";

export interface Remainder {
  /** Only `verify` is needed. */
  isCarried: boolean;
  files: string[];
  /** A sentence that names them. */
  why: string;
  next: Next;
}

export function remainderOf(stored: StoredReviews, workingTree: string): Remainder {
  const { repository } = stored;
  const plan = planReview(stored, likelyScopes(stored, workingTree));
  if (plan && isCarried(plan)) {
    const files = pathsOf(plan.whole.files);
    return {
      ...{ isCarried: true, files },
      why: `The change to ${named(files)} was approved, but not verified on this base.`,
      next: verification(needsTests(settingsFor(repository, plan))),
    };
  }
  if (plan && plan.unreviewed.files.length > 0) {
    const say = plan.buildsOn.length > 0 ? "To review only that difference," : "To review that,";
    return unreviewed(pathsOf(plan.unreviewed.files), { say, run: ["start"] });
  }
  const head = repository.resolve("HEAD");
  const [parent] = head ? parentsOf(repository, head) : [];
  return unreviewed(changedPaths(repository, repository.treeOf(parent), workingTree), {
    say: "There is no new work here. If the last commit needs a review,",
    run: reviewCommits(repository, parent),
  });
}

export function notReviewed(files: string[]): string {
  return files.length > 0 ? `Not reviewed: ${named(files)}.` : "";
}

function unreviewed(files: string[], next: Next): Remainder {
  return { isCarried: false, files, why: notReviewed(files), next };
}
