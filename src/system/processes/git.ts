/** The one way to run Git. No shell is involved, so arguments need no quoting. */
import { runProgram, type Finished, type RunOptions } from "./run";

/** Windows looks in the working directory first, where a bare name would match a project's `git.js`. */
const GIT = process.platform === "win32" ? "git.exe" : "git";

export function runGit(cwd: string, args: string[], options?: RunOptions): Finished {
  return runProgram(GIT, args, { ...options, cwd });
}

/** What Git prints, or undefined when it fails or is not installed. */
export function askGit(cwd: string, ...args: string[]): string | undefined {
  const { exitCode, stdout } = runGit(cwd, args);
  return exitCode === 0 ? stdout.toString() : undefined;
}
