/**
 * Runs Git so that it starts no program that a repository or its configuration names. Git looks
 * into a submodule with that submodule's own filters, so a caller must keep it out of those.
 */
import { devNull } from "node:os";
import { dirname } from "node:path";
import which from "which";
import { repositoryOf } from "../files/project";
import { runProgram, type Finished } from "./run";
import { isOutside, searchPathOutside } from "./searchPath";

const SWITCHED_OFF = [
  `core.hooksPath=${devNull}`,
  "core.fsmonitor=",
  "log.showSignature=false",
  "safe.bareRepository=explicit",
];
/** These keys have a name of the repository's choice in them, so they are looked up each time. */
const NAMED_PROGRAMS = String.raw`^(filter\..*\.(clean|process)|hook\..*\.command)$`;

export const LIST_PROGRAMS = ["config", "-z", "--name-only", "--get-regexp", NAMED_PROGRAMS];

export interface Located {
  git: string;
  env: NodeJS.ProcessEnv;
}

/** A Git to run in `cwd`, with the `settings` that go before its arguments. */
export function guardedGit(
  name: string,
  cwd: string,
  env: NodeJS.ProcessEnv,
): (Located & { settings: string[] }) | Finished {
  const located = locateGuarded(name, cwd, env);
  if ("errorText" in located) return located;
  const listed = runProgram(located.git, LIST_PROGRAMS, { cwd, env: located.env });
  const settings = guardedSettings(listed, { refusesFilters: true });
  return "errorText" in settings ? settings : { ...located, settings };
}

/** A Git that is not in the project, and the environment to run it in. */
export function locateGuarded(
  name: string,
  cwd: string,
  given?: NodeJS.ProcessEnv,
): Located | Finished {
  const repositories = repositoriesAround(cwd);
  const writable = repositories.length > 0 ? repositories : [cwd];
  const path = searchPathOutside(writable);
  const found = path ? which.sync(name, { path, all: true, nothrow: true }) : null;
  const git = found?.find((file) => isOutside(writable, file));
  if (!git) return failure("Git is not installed outside the project.");
  const env = {
    ...given,
    PATH: path,
    // No remote is reached, not even for the missing objects of a partial clone.
    GIT_ALLOW_PROTOCOL: "none",
    GIT_NO_LAZY_FETCH: "1",
    // Otherwise core.worktree could point Git at any folder.
    GIT_WORK_TREE: repositories[0],
    // `isFilterRefusal` reads Git's message.
    LC_ALL: "C",
  };
  return { git, env };
}

/**
 * The arguments that switch off all that `LIST_PROGRAMS` has `listed`. Without `refusesFilters`, Git
 * goes on with a file's unfiltered content, which must then never be stored.
 */
export function guardedSettings(
  listed: Finished,
  { refusesFilters }: { refusesFilters: boolean },
): string[] | Finished {
  // The exit code is 1 when no key matches.
  if (listed.exitCode !== 0 && listed.exitCode !== 1) return listed;
  const keys = listed.stdout.toString().split("\0").filter(Boolean);
  // `-c` cannot spell a name that has "=" in it, or that is not UTF-8.
  const unspellable = keys.find((key) => /[=\uFFFD]/.test(key));
  if (unspellable) return failure(`The Git setting ${unspellable} cannot be switched off.`);
  const named = keys.flatMap((key) => switchOff(key, refusesFilters));
  return [...SWITCHED_OFF, ...named].flatMap((each) => ["-c", each]);
}

/** Whether a guarded Git stopped because a file needs a filter, as one in Git LFS does. */
export function isFilterRefusal(errorText: string): boolean {
  return /clean filter '.*' failed/.test(errorText);
}

function switchOff(key: string, isRequired: boolean): string[] {
  const section = key.slice(0, key.lastIndexOf("."));
  return key.startsWith("filter.")
    ? [`${section}.clean=`, `${section}.process=`, `${section}.required=${isRequired}`]
    : [`${section}.enabled=false`];
}

/** The innermost comes first. */
function repositoriesAround(folder: string): string[] {
  const top = repositoryOf(folder);
  return top ? [top, ...repositoriesAround(dirname(top))] : [];
}

function failure(errorText: string): Finished {
  return { exitCode: null, stdout: Buffer.alloc(0), errorText };
}
