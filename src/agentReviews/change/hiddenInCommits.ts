/**
 * Finds what a row of commits holds and their combined patch does not show: an edit that a later
 * commit takes back, and what a merge changed by hand. A push publishes these too.
 */
import { changedFiles, patchBetween, patchOfFile, pathsOf, type ChangedFile } from "./diff";
import { isFetched, untouchedTree, type Commit } from "./history";
import { patchesOf, tellingLines } from "./patchLines";
import type { Change } from "./state";
import type { StoredReviews } from "./stored";

/** The lines of an older approval are only shown again. */
const RECENT_APPROVALS = 50;

export interface Shown {
  files: ChangedFile[];
  patch: string;
}

/** `combined` is the patch of all the commits together. `shown` is what reviewers get of it. */
export function hiddenInCommits(
  stored: StoredReviews,
  commits: Commit[],
  combined: string,
  shown: Shown,
): Shown {
  const { repository } = stored;
  const hidden: Shown = { files: [], patch: "" };
  if (commits.length === 0) return hidden;
  const shownPaths = pathsOf(shown.files);
  const approvals = recentApprovals(stored);
  const seen = new Set([combined, shown.patch, ...approvals.map(patchesOf)].flatMap(tellingLines));
  const hasUnseen = (patch: string): boolean => tellingLines(patch).some((line) => !seen.has(line));
  const wasReviewed = ({ tree, parents }: Commit): boolean =>
    approvals.some(({ settings }) => settings.commitTrees?.includes(tree)) &&
    // A merge that drops one side has the tree of the other.
    parents.every((parent) => repository.treeOf(parent) !== tree);

  for (const commit of commits) {
    const [from, to] = [untouchedTree(repository, commit.parents), commit.tree];
    if (from === to) continue;
    const files = changedFiles(repository, from, to);
    const patch = patchBetween(repository, from, to, files);
    const isByHand = commit.parents.length > 1 && !wasReviewed(commit);
    if ((isByHand || hasUnseen(patch)) && !stored.chainBetween(from, to)) {
      const unseen = files
        .map((file) => ({ file, own: patchOfFile(repository, from, to, file) }))
        .filter(
          ({ file, own }) =>
            hasUnseen(own) || (isByHand && !file.paths.some((path) => shownPaths.includes(path))),
        );
      hidden.files.push(...unseen.map(({ file }) => file));
      if (unseen.length > 0)
        hidden.patch += `In commit ${commit.id}:\n${unseen.map(({ own }) => own).join("")}`;
    }
    // Taking an edit back is nothing new, unless others have it by now.
    if (isFetched(repository, commit.id)) continue;
    for (const line of tellingLines(patch)) seen.add((line[0] === "+" ? "-" : "+") + line.slice(1));
  }
  return hidden;
}

function recentApprovals(stored: StoredReviews): Change[] {
  const found: Change[] = [];
  for (const review of stored.all()) {
    if (stored.isValid(review) && found.push(review) === RECENT_APPROVALS) break;
  }
  return found;
}
