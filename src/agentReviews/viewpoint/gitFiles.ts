import { ReviewError } from "../../common/errors";
import { repositoryOf } from "../../system/files/project";
import { runGit } from "../../system/processes/git";

/** What `git ls-files` lists under a folder. Undefined if there is no repository, or no Git. */
export function listedByGit(folder: string, ...options: string[]): string[] | undefined {
  const args = ["ls-files", "-z", "--exclude-standard", ...options];
  const { exitCode, stdout, errorText } = runGit(folder, args);
  if (exitCode === 0)
    return stdout
      .toString()
      .split("\0")
      .flatMap((path) => path.replace(/\/$/, "") || []);
  if (exitCode === null || !repositoryOf(folder)) return undefined;
  // Git can fail to list a folder that lies within an ignored one.
  if (runGit(folder, ["check-ignore", "--quiet", "--no-index", "."]).exitCode === 0) return [];
  throw new ReviewError("git_failed", `Git could not list the files in ${folder}: ${errorText}`);
}

export function ignoredIn(folder: string): string[] {
  return listedByGit(folder, "--others", "--ignored", "--directory") ?? [];
}
