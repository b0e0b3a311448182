/** Works out what the reviewers of a change would be shown. It stores nothing. */
import { baselineOf, sizeOf } from "./baseline";
import { changedFiles, patchBetween, type ChangedFile } from "./diff";
import { hiddenInCommits, type Shown } from "./hiddenInCommits";
import type { Scope } from "./scope";
import type { Change } from "./state";
import type { StoredReviews } from "./stored";

export interface Plan {
  scope: Scope;
  /** The whole change, whether it is approved or not. */
  whole: Shown;
  /** The part that no approval holds. */
  unreviewed: Shown;
  buildsOn: Change[];
  hasMoved: boolean;
}

/** The plan for the first scope, or for a later one of which approvals leave less to review. */
export function planReview(
  stored: StoredReviews,
  scopes: Scope[],
  counts: (review: Change) => boolean = () => true,
): Plan | undefined {
  let best: Plan | undefined;
  for (const scope of scopes) {
    const plan = planFor(stored, scope, counts);
    best ??= plan;
    if (plan.buildsOn.length > 0 && sizeOf(plan.unreviewed.files) < sizeOf(best.unreviewed.files))
      best = plan;
    if (best.unreviewed.files.length === 0) break;
  }
  return best;
}

/** Whether earlier approvals hold all of it, so that only the tests are left. */
export function isCarried({ unreviewed, buildsOn }: Plan): boolean {
  return unreviewed.files.length === 0 && buildsOn.length > 0;
}

function planFor(stored: StoredReviews, scope: Scope, counts: (review: Change) => boolean): Plan {
  const { repository } = stored;
  const shown = (from: string, files: ChangedFile[]): Shown => ({
    files,
    patch: patchBetween(repository, from, scope.tree, files),
  });
  const whole = shown(scope.baseTree, changedFiles(repository, scope.baseTree, scope.tree));
  const { tree, files, buildsOn, hasMoved } = baselineOf(stored, scope, whole.files, counts);
  const rest = tree === scope.baseTree ? whole : shown(tree, files);
  const hidden = hiddenInCommits(stored, scope.commits ?? [], whole.patch, rest);
  const unreviewed = { files: [...files, ...hidden.files], patch: rest.patch + hidden.patch };
  return { scope, whole, unreviewed, buildsOn, hasMoved };
}
