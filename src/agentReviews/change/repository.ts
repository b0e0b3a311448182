/**
 * Reads a Git repository, and never writes to the user's index, work tree or objects. A version of
 * the files is named by the id of its Git tree.
 */
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  rmSync,
  statSync,
  utimesSync,
} from "node:fs";
import { devNull, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { ReviewError } from "../../common/errors";
import { cannotWrite } from "../../system/files/durable";
import { canonicalPath } from "../../system/files/paths";
import { gitFailure, isGitGuarded, runGit, streamGit } from "../../system/processes/git";
import { isFilterRefusal } from "../../system/processes/guardedGit";
import type { Finished } from "../../system/processes/run";
import { stageAll, type Git } from "./stageAll";

/** For a temporary index: no hook may run, and no shared index may be written. */
const QUIETLY = [
  `core.hooksPath=${devNull}`,
  "core.splitIndex=false",
  "core.safecrlf=false",
].flatMap((setting) => ["-c", setting]);

interface GitInput {
  env?: NodeJS.ProcessEnv;
  input?: string | Buffer;
}

export class Repository {
  readonly top: string;
  readonly gitDir: string;
  readonly hooks: string;
  /** The folder for our own state, which all work trees of the repository share. */
  readonly state: string;
  /** In a hook, this is the index that is about to be committed. */
  private readonly index: string;
  readonly objects: string;
  /** Where new objects go, during `withScratch` or `withFrozen`. */
  private newObjects?: string;

  constructor(cwd: string) {
    const paths = ["index", "objects", "hooks"].flatMap((name) => ["--git-path", name]);
    const { exitCode, stdout, errorText } = runGit(cwd, [
      ...["rev-parse", "--path-format=absolute", "--show-toplevel", "--git-dir"],
      ...["--git-common-dir", ...paths],
    ]);
    const [top, gitDir = "", common = "", index = "", objects = "", hooks = ""] =
      exitCode === 0 ? stdout.toString().split("\n") : [];
    if (!top || top.startsWith("--")) {
      throw new ReviewError(
        "not_a_repository",
        `${cwd} is not in a Git work tree that Git can use, or Git 2.31 or later is not installed. ${errorText}`.trim(),
      );
    }
    [this.top, this.gitDir, this.hooks, this.index, this.objects] = [
      canonicalPath(top),
      gitDir,
      hooks,
      index,
      objects,
    ];
    this.state = join(canonicalPath(common), "doc-review");
  }

  /** The trees under review are in no commit, so we keep them where `git gc` cannot delete them. */
  get frozenObjects(): string {
    return join(this.state, "objects");
  }

  /** The trees that `work` makes can be read until it ends. */
  withScratch<Result>(work: () => Result): Result {
    return this.newObjects ? work() : inScratchFolder((folder) => this.writingTo(folder, work));
  }

  /** The trees that `work` makes are kept, so that they can be read later. */
  withFrozen<Result>(work: () => Result): Result {
    mkdirSync(this.frozenObjects, { recursive: true });
    return this.writingTo(this.frozenObjects, work);
  }

  /** Runs Git, and throws unless `isAnswer` accepts its exit code. */
  attempt(
    args: string[],
    isAnswer: (exitCode: number) => boolean,
    { env, input }: GitInput = {},
  ): Finished {
    const finished = runGit(this.top, args, { input, env: { ...this.environment(), ...env } });
    const { exitCode, errorText } = finished;
    if (exitCode !== null && isAnswer(exitCode)) return finished;
    if (isGitGuarded() && isFilterRefusal(errorText)) {
      throw new ReviewError(
        "needs_command",
        "A changed file needs a Git filter, which only the doc-review command runs.",
      );
    }
    throw gitFailure(args, errorText);
  }

  bytes(args: string[], options?: GitInput): Buffer {
    return this.attempt(args, (exitCode) => exitCode === 0, options).stdout;
  }

  stream(args: string[], input: string): AsyncGenerator<Buffer> {
    return streamGit(this.top, args, { input, env: this.environment() });
  }

  run(args: string[], options?: GitInput): string {
    return this.bytes(args, options).toString().replace(/\n$/, "");
  }

  lines(args: string[], options?: GitInput): string[] {
    return this.run(args, options).split("\n").filter(Boolean);
  }

  /** For a question to which Git says no by exit code 1. Any other failure throws. */
  ask(...args: string[]): string | undefined {
    const { exitCode, stdout } = this.attempt(args, (code) => code <= 1);
    return exitCode === 0 ? stdout.toString().trim() : undefined;
  }

  /** An object's id, or undefined when the name means nothing here. */
  resolve(name: string): string | undefined {
    return this.ask("rev-parse", "--verify", "--quiet", "--end-of-options", name);
  }

  /** The tree of a commit. Before the first commit there is none, and this gives the empty tree. */
  treeOf(commit: string | undefined): string {
    return commit
      ? this.run(["rev-parse", `${commit}^{tree}`])
      : this.run(["hash-object", "-t", "tree", "--stdin"]);
  }

  /** The tree that `git add -A` would stage. */
  workingTree(): string {
    return this.makeTree((git, index) => {
      this.copyIndexTo(index);
      stageAll(git, this);
    });
  }

  headTree(): string {
    return this.treeOf(this.resolve("HEAD"));
  }

  indexTree(): string {
    return this.makeTree((_git, index) => this.copyIndexTo(index));
  }

  /** Makes a tree from a temporary index that `fill` fills, so that the real one is not touched. */
  makeTree(fill: (git: Git, index: string) => void): string {
    return inScratchFolder((scratch) => {
      const env = {
        GIT_INDEX_FILE: join(scratch, "index"),
        GIT_OBJECT_DIRECTORY: this.newObjects ?? scratch,
      };
      const git: Git = (args, input) => this.bytes([...QUIETLY, ...args], { env, input });
      fill(git, env.GIT_INDEX_FILE);
      return git(["write-tree"]).toString().trim();
    });
  }

  /** `git gc` deletes the trees of commits that were rebased or amended long ago. */
  hasTrees(...trees: string[]): boolean {
    return trees.every((tree) => this.resolve(`${tree}^{tree}`));
  }

  /** Whether the clone lacks the older part of its history. */
  isShallow(): boolean {
    return this.run(["rev-parse", "--is-shallow-repository"]) === "true";
  }

  isAncestor(commit: string, of: string): boolean {
    return this.ask("merge-base", "--is-ancestor", commit, of) !== undefined;
  }

  private copyIndexTo(copy: string): void {
    if (!existsSync(this.index)) return;
    // Git trusts a file's dates only if they are older than the index's, so the copy must not look newer.
    const written = Math.floor(statSync(this.index).mtimeMs / 1000);
    copyFileSync(this.index, copy);
    utimesSync(copy, written, written);
  }

  private environment(): NodeJS.ProcessEnv {
    const alternates = [this.objects, this.frozenObjects]
      .filter(existsSync)
      .map((path) => JSON.stringify(path));
    return {
      ...process.env,
      ...(this.newObjects && { GIT_OBJECT_DIRECTORY: this.newObjects }),
      GIT_ALTERNATE_OBJECT_DIRECTORIES: alternates.join(delimiter),
      // A push sends the real commits, whatever `git replace` shows in their place.
      GIT_NO_REPLACE_OBJECTS: "1",
      GIT_OPTIONAL_LOCKS: "0",
      GIT_TERMINAL_PROMPT: "0",
    };
  }

  private writingTo<Result>(folder: string, work: () => Result): Result {
    const before = this.newObjects;
    this.newObjects = folder;
    try {
      return work();
    } finally {
      this.newObjects = before;
    }
  }
}

export function inScratchFolder<Result>(work: (folder: string) => Result): Result {
  let folder: string;
  try {
    folder = mkdtempSync(join(tmpdir(), "doc-review-git-"));
  } catch (error) {
    throw cannotWrite(tmpdir(), error);
  }
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
