/** The one way to run Git. No shell is involved, so arguments need no quoting. */
import { ReviewError } from "../../common/errors";
import { guardedGit } from "./guardedGit";
import { runProgram, startProgram, type Finished, type RunOptions } from "./run";

/** Windows looks in the working directory first, where a bare name would match a project's `git.js`. */
export const GIT = process.platform === "win32" ? "git.exe" : "git";

let isTrusted = false;

/**
 * Lets Git run the programs that a repository names. This is only for a command that has its
 * caller's own permissions. A host, a hook and the MCP server have more than the agent has.
 */
export function trustRepositories(): void {
  isTrusted = true;
}

export function isGitGuarded(): boolean {
  return !isTrusted;
}

function gitFor(cwd: string, given = process.env): ReturnType<typeof guardedGit> {
  // Our launcher sets this variable, which would make an Electron app in a hook run as plain Node.
  const env = { ...given, ELECTRON_RUN_AS_NODE: undefined };
  return isTrusted ? { git: GIT, settings: [], env } : guardedGit(GIT, cwd, env);
}

export function runGit(cwd: string, args: string[], options: RunOptions = {}): Finished {
  const found = gitFor(cwd, options.env);
  if ("errorText" in found) return found;
  return runProgram(found.git, [...found.settings, ...args], { ...options, cwd, env: found.env });
}

/** What Git prints, in pieces, so that the caller can work while Git does. A failure is thrown. */
export async function* streamGit(
  cwd: string,
  args: string[],
  { env, input }: { env: NodeJS.ProcessEnv; input: string },
): AsyncGenerator<Buffer> {
  const found = gitFor(cwd, env);
  if ("errorText" in found) throw gitFailure(args, found.errorText);
  const child = startProgram(found.git, [...found.settings, ...args], { cwd, env: found.env });
  let errorText = "";
  child.on("error", ({ message }) => (errorText += message));
  child.stderr?.setEncoding("utf8").on("data", (text: string) => (errorText += text));
  const exitCode = new Promise((resolve) => child.on("close", resolve));
  // If Git stops reading, its own error says why.
  child.stdin?.on("error", () => undefined).end(input);
  yield* child.stdout ?? [];
  if ((await exitCode) !== 0) throw gitFailure(args, errorText.trim());
}

export function gitFailure(args: string[], errorText: string): ReviewError {
  return new ReviewError("git_failed", `git ${args.join(" ")} failed: ${errorText}`);
}

/** What Git prints, or undefined when it fails or is not installed. */
export function askGit(cwd: string, ...args: string[]): string | undefined {
  const { exitCode, stdout } = runGit(cwd, args);
  return exitCode === 0 ? stdout.toString() : undefined;
}
