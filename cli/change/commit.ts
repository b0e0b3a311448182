/**
 * `change commit` runs `git commit`, and makes sure that only approved content is committed. The
 * gate runs after the user's pre-commit hook, which may change files, and the new commit is checked
 * again afterwards.
 */
import { randomUUID } from "node:crypto";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { allow, deny, type Verdict } from "../../src/agentReviews/change/gates/verdict";
import { change } from "../../src/agentReviews/change/policy";
import type { Repository } from "../../src/agentReviews/change/repository";
import { commitMarker } from "../../src/agentReviews/change/state";
import { StoredReviews } from "../../src/agentReviews/change/stored";
import { readBytes } from "../../src/agentReviews/engine/copies";
import { ensure, placeholder } from "../../src/agentReviews/engine/policy";
import { forSh } from "../../src/reviews/agent/quoting";
import { runGit } from "../../src/system/processes/git";
import { optionNamesIn } from "../arguments";
import { INSTALLATION } from "../installation";
import { gatesShut, unfinishedCommit } from "./gate";

/** What the pre-commit gate prints. `tree` is that of the index that it judged. */
type Gated = Verdict & { tree?: string };

export function commit(repository: Repository, args: string[]): Verdict & { commit?: string } {
  ensure(
    !skipsHooks(args),
    "CH16",
    "A reviewed commit runs its hooks, so it cannot take --no-verify.",
  );
  const stored = new StoredReviews(repository, change);
  const unfinished = unfinishedCommit(stored);
  if (unfinished) return unfinished;
  const [marker, token, before] = [
    commitMarker(repository),
    randomUUID(),
    repository.resolve("HEAD"),
  ];
  const hooks = mkdtempSync(join(repository.gitDir, "doc-review-hooks-"));
  const verdictFile = join(hooks, "verdict.json");
  try {
    writeHooks(repository, hooks, verdictFile);
    writeFileSync(marker, token, { flag: "wx", flush: true });
    const { exitCode } = runGit(
      process.cwd(),
      ["-c", `core.hooksPath=${hooks}`, "commit", ...args],
      {
        env: { ...process.env, DOC_REVIEW_COMMIT: token },
        stdio: ["inherit", process.stderr, "inherit"],
        // Git may open an editor for the message.
        windowsHide: false,
      },
    );
    const gated = readBytes(verdictFile)?.toString();
    const verdict = gated ? (JSON.parse(gated) as Gated) : undefined;
    const head = repository.resolve("HEAD");
    if (head === before && exitCode !== null) {
      rmSync(marker);
      if (verdict && verdict.state !== "allow") return verdict;
      return deny("Nothing was committed: Git or one of its hooks stopped, and said why above.", {
        say: "Put that right, then",
        run: ["commit", "--", placeholder("git commit arguments")],
      });
    }
    if (verdict?.state !== "allow" || verdict.tree !== repository.treeOf(head))
      return { ...gatesShut(stored, "HEAD is not what the gate let through."), commit: head };
    rmSync(marker);
    return { ...allow(verdict.reason), review_id: verdict.review_id, commit: head };
  } finally {
    rmSync(hooks, { recursive: true, force: true });
  }
}

/**
 * Writes temporary hooks that call the user's own, with the gate added to pre-commit. Only a hook
 * can see the index that Git builds for `commit -a` or `commit <path>`.
 */
function writeHooks(repository: Repository, folder: string, verdictFile: string): void {
  const names = existsSync(repository.hooks)
    ? readdirSync(repository.hooks).filter((name) => /^[a-z-]+$/.test(name))
    : [];
  const cli = [process.execPath, join(INSTALLATION, "dist", "cli", "main.js")].map(forSh).join(" ");
  // Git hands our `-c core.hooksPath` on in this variable, where it would mislead the user's hooks.
  const { GIT_CONFIG_PARAMETERS: settings } = process.env;
  const ownSettings = settings
    ? `GIT_CONFIG_PARAMETERS=${forSh(settings)}`
    : "unset GIT_CONFIG_PARAMETERS";
  for (const name of new Set([...names, "pre-commit"])) {
    const original = forSh(join(repository.hooks, name));
    const lines = [
      "#!/bin/sh",
      "failed=0",
      ownSettings,
      `if [ -x ${original} ]; then ${original} "$@" || failed=$?; fi`,
    ];
    // Run the gate even if the user's hook failed. That hook may be our installed gate, and we need
    // its verdict to report.
    if (name === "pre-commit")
      lines.push(
        `ELECTRON_RUN_AS_NODE=1 ${cli} change gate pre-commit >${forSh(verdictFile)} 2>/dev/null || exit`,
      );
    writeFileSync(join(folder, name), [...lines, 'exit "$failed"', ""].join("\n"), { mode: 0o755 });
  }
}

function skipsHooks(args: string[]): boolean {
  // These take a value, so the "n" in `-mnew` or in `-m -n` is not an option.
  const names = optionNamesIn(args, {
    message: { type: "string", short: "m" },
    file: { type: "string", short: "F" },
    "reuse-message": { type: "string", short: "C" },
    "reedit-message": { type: "string", short: "c" },
    template: { type: "string", short: "t" },
  });
  return names.some((name) => /^(-n|--no-veri.*)$/.test(name));
}
