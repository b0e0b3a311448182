/** Git hooks that run a gate after the hook that was there before. Git runs them with sh everywhere. */
import { existsSync, lstatSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ReviewError } from "../../src/common/errors";
import type { Repository } from "../../src/agentReviews/change/repository";
import { readBytes } from "../../src/agentReviews/engine/copies";
import { forSh } from "../../src/setup/launcher";
import { launcherFile } from "../../src/system/store/home";

const HOOKS = ["pre-commit", "pre-push"];
const MARK = "# Added by doc-review. To undo: doc-review change install-hooks --undo";
const KEPT = ".before-doc-review";

export function installHooks(repository: Repository): string[] {
  const files = HOOKS.map((name) => ({ name, file: join(repository.hooks, name) }));
  const blocked = files.find(({ file }) => isThere(file) && !isOurs(file) && isThere(file + KEPT));
  if (blocked) {
    throw new ReviewError(
      "hook_conflict",
      `${blocked.file} was replaced since the last install. Merge it with ${blocked.file}${KEPT}, and delete that.`,
    );
  }
  mkdirSync(repository.hooks, { recursive: true });
  for (const { name, file } of files) {
    if (isThere(file) && !isOurs(file)) renameSync(file, file + KEPT);
    writeFileSync(file, script(name, shellFor(file + KEPT)), { mode: 0o755 });
  }
  return files.map(({ file }) => file);
}

export function removeHooks(repository: Repository): string[] {
  const ours = HOOKS.map((name) => join(repository.hooks, name)).filter(isOurs);
  for (const file of ours) {
    if (isThere(file + KEPT)) renameSync(file + KEPT, file);
    else rmSync(file);
  }
  return ours;
}

/**
 * Managers such as husky choose what to run by the hook's own name, which a shell can be told. A hook
 * that looks for its own file, or is a link to one, must be run as that file instead.
 */
function shellFor(kept: string): string | undefined {
  const text =
    isThere(kept) && !lstatSync(kept).isSymbolicLink() ? readBytes(kept)?.toString() : "";
  if (!text || /BASH_SOURCE|ZSH_EVAL_CONTEXT|\bsourced\b/.test(text)) return undefined;
  return /^#!(.*\b(?:ba|da|k|z)?sh\b.*)/.exec(text)?.[1]?.trim();
}

function script(name: string, shell?: string): string {
  const before = shell ? `${shell} -c '. "$0${KEPT}"' "$0" "$@"` : `"$0${KEPT}" "$@"`;
  const gate = `${forSh(launcherFile("linux"))} change gate ${name}`;
  const feed = name === "pre-push" ? `{ [ -z "$refs" ] || printf '%s\\n' "$refs"; } | ` : "";
  return [
    ...["#!/bin/sh", MARK, ...(feed ? ["refs=$(cat)"] : [])],
    `if [ -x "$0${KEPT}" ]; then ${feed}${before} || exit; fi`,
    `${feed}${gate}${feed && ' --stdin --remote "$2"'} >/dev/null`,
    "",
  ].join("\n");
}

function isOurs(file: string): boolean {
  return existsSync(file) && (readBytes(file)?.includes(MARK) ?? false);
}

/** A link counts, also one whose target is gone. */
function isThere(file: string): boolean {
  return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
}
