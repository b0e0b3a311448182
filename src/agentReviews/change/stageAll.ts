/** Does what `git add --all` does, also where that would stop or run a submodule's programs. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isGitGuarded, runGit } from "../../system/processes/git";

/** Runs Git on a temporary index. It throws if Git fails. */
export type Git = (args: string[], input?: Buffer) => Buffer;

const SUBMODULE_MODE = "160000";

export function stageAll(git: Git, { top, gitDir }: { top: string; gitDir: string }): void {
  if (isGitGuarded()) settleSubmodules(git);
  // Git before 2.34 does not know this option, so it is given only where it is needed.
  const sparse = existsSync(join(gitDir, "info", "sparse-checkout")) ? ["--sparse"] : [];
  const add = ["add", "--all", ...sparse, "--"];
  try {
    git(add);
  } catch (error) {
    // Looked for only now, since that takes a second walk through the work tree.
    const empty = emptyRepositories(git, top);
    if (empty.length === 0) throw error;
    git([...add, ...empty.map((path) => `:(exclude,literal)${path}`)]);
  }
}

/** Stages each submodule's commit, and marks it so that `add` does not run `git status` in it. */
function settleSubmodules(git: Git): void {
  // Latin-1 keeps the bytes of a name that is not UTF-8.
  const paths = git(["ls-files", "-z", "--stage"])
    .toString("latin1")
    .split("\0")
    .filter((entry) => entry.startsWith(SUBMODULE_MODE))
    .map((entry) => `${entry.slice(entry.indexOf("\t") + 1)}\0`);
  if (paths.length === 0) return;
  const input = Buffer.from(paths.join(""), "latin1");
  git(["update-index", "--remove", "--ignore-skip-worktree-entries", "-z", "--stdin"], input);
  const left = new Set(
    git(["ls-files", "-z"])
      .toString("latin1")
      .split(/(?<=\0)/),
  );
  const kept = Buffer.from(paths.filter((path) => left.has(path)).join(""), "latin1");
  git(["update-index", "--assume-unchanged", "-z", "--stdin"], kept);
}

/** A repository inside the work tree that has no commit yet. Nothing in it can be committed. */
function emptyRepositories(git: Git, top: string): string[] {
  return git(["ls-files", "-z", "--others", "--exclude-standard"])
    .toString()
    .split("\0")
    .filter((path) => path.endsWith("/"))
    .filter((path) => hasNoCommit(join(top, path)));
}

/** Any exit code but 1 means that Git cannot read the repository, which is no reason to leave it out. */
function hasNoCommit(folder: string): boolean {
  return runGit(folder, ["rev-parse", "--verify", "--quiet", "HEAD"]).exitCode === 1;
}
