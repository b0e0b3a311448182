/** The one way to run Git. No shell is involved, so arguments need no quoting. */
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

/** What Git prints, in pieces, so that the caller can work while Git does. A failure ends it early. */
export function streamGit(
  cwd: string,
  args: string[],
  { env, input }: { env: NodeJS.ProcessEnv; input: string },
): AsyncIterable<Buffer> | Buffer[] {
  const found = gitFor(cwd, env);
  if ("errorText" in found) return [];
  const child = startProgram(found.git, [...found.settings, ...args], {
    ...{ cwd, env: found.env },
    stdio: ["pipe", "pipe", "ignore"],
  });
  for (const each of [child, child.stdin]) each?.on("error", () => undefined);
  child.stdin?.end(input);
  return child.stdout ?? [];
}

/** What Git prints, or undefined when it fails or is not installed. */
export function askGit(cwd: string, ...args: string[]): string | undefined {
  const { exitCode, stdout } = runGit(cwd, args);
  return exitCode === 0 ? stdout.toString() : undefined;
}
