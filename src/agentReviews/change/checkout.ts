/** What a work tree is in the middle of: its branch, and a merge that is not committed yet. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ReviewError } from "../../common/errors";
import { readBytes } from "../engine/copies";
import { named } from "./diff";
import type { Repository } from "./repository";

/** No branch can have this name. */
export const DETACHED = "HEAD";

const REBASES = ["rebase-merge", "rebase-apply"];
const UNFINISHED = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "AUTO_MERGE", ...REBASES];
const HEADS = "refs/heads/";

/** A rebase detaches `HEAD` while it runs, but the work is still that of its branch. */
export function branchOf(repository: Repository): string {
  const ref =
    repository.ask("symbolic-ref", "--quiet", "HEAD") ??
    REBASES.flatMap((folder) => linesIn(repository, join(folder, "head-name")))[0];
  return ref?.startsWith(HEADS) ? ref.slice(HEADS.length) : DETACHED;
}

/** The names that a branch had before it was renamed. */
export function formerNames(repository: Repository, branch: string): string[] {
  if (branch === DETACHED || !repository.resolve(HEADS + branch)) return [];
  return repository
    .lines(["log", "--walk-reflogs", "--no-show-signature", "--format=%gs", HEADS + branch, "--"])
    .flatMap((entry) => /^Branch: renamed refs\/heads\/(\S+) to /i.exec(entry)?.[1] ?? []);
}

/** The commits that an uncommitted merge brings in. */
export function mergeHeads(repository: Repository): string[] {
  return linesIn(repository, "MERGE_HEAD");
}

export function assertNoConflicts(repository: Repository): void {
  if (!UNFINISHED.some((name) => existsSync(join(repository.gitDir, name)))) return;
  const entries = repository.run(["ls-files", "-z", "--unmerged"]).split("\0").filter(Boolean);
  const paths = [...new Set(entries.map((entry) => entry.slice(entry.indexOf("\t") + 1)))];
  if (paths.length > 0)
    throw new ReviewError(
      "mid_merge",
      `These files still have conflicts: ${named(paths)}. Resolve them and stage them with git add. Then change start reviews how they were resolved.`,
    );
}

function linesIn({ gitDir }: Repository, name: string): string[] {
  return (
    readBytes(join(gitDir, name))
      ?.toString()
      .match(/[^\r\n]+/g) ?? []
  );
}
