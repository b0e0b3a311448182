/**
 * Merges two trees as Git would, to learn what a merge or a rebase gives when nobody adds anything.
 * `git merge-tree` needs a newer Git than we do, and runs the merge drivers that a repository names.
 */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ABSENT } from "./diff";
import { editsBetween, isSameEntry, textOf, type Edit, type Entry } from "./edits";
import { inScratchFolder, type Repository } from "./repository";

/** Stands for a file whose conflict has no lines to mark, so that every resolution differs from it. */
const UNRESOLVED = "<<<<<<< The two sides changed this file in ways that cannot be merged.\n";
/** `git merge-file` exits with the number of conflicts, up to this. */
const MAX_CONFLICTS = 127;

/** A conflict stays in the tree, with its markers. Call this within `withScratch` or `withFrozen`. */
export function mergeTrees(
  repository: Repository,
  base: string,
  ours: string,
  theirs: string,
): string {
  const whole = choose(base, ours, theirs);
  if (whole) return whole;
  const editsOf = (side: string): Edit[] =>
    editsBetween(repository, base, side, { findsRenames: true });
  const ourEdits = new Map(editsOf(ours).map((edit) => [edit.from, edit]));
  const collides = collisionsWith([...ourEdits.values()]);
  const [removed, added]: [string[], string[]] = [[], []];
  for (const their of editsOf(theirs)) {
    const { from, old } = their;
    const our = ourEdits.get(from) ?? { from, to: from, old, fresh: old };
    const path = choose(from, our.to, their.to);
    const merged = path ? mergeEntries(repository, old, our.fresh, their.fresh) : undefined;
    removed.push(`0 ${"0".repeat(ours.length)}\t${our.to}\0`);
    if (merged?.mode === ABSENT) continue;
    const place = path ?? their.to;
    const isTaken = place !== ourEdits.get(from)?.to && collides(place);
    const { mode, blob } =
      merged && !isTaken ? merged : { mode: "100644", blob: store(repository, UNRESOLVED) };
    added.push(`${mode} ${blob}\t${place}\0`);
  }
  return repository.makeTree((git) => {
    git(["read-tree", ours]);
    git(
      ["update-index", "-z", "--index-info"],
      Buffer.from([...removed, ...added].join(""), "latin1"),
    );
  });
}

/** The side that changed, or undefined if both did and they differ. */
function choose<Value>(
  base: Value,
  ours: Value,
  theirs: Value,
  isSame = (a: Value, b: Value): boolean => a === b,
): Value | undefined {
  if (isSame(base, ours)) return theirs;
  return isSame(base, theirs) || isSame(ours, theirs) ? ours : undefined;
}

function mergeEntries(
  repository: Repository,
  base: Entry,
  ours: Entry,
  theirs: Entry,
): Entry | undefined {
  const whole = choose(base, ours, theirs, isSameEntry);
  if (whole) return whole;
  const mode = choose(base.mode, ours.mode, theirs.mode);
  if (!mode || [ours.mode, theirs.mode].includes(ABSENT)) return undefined;
  const blob =
    choose(base.blob, ours.blob, theirs.blob) ?? mergeText(repository, { ours, base, theirs });
  return blob ? { mode, blob } : undefined;
}

function mergeText(
  repository: Repository,
  sides: Record<"ours" | "base" | "theirs", Entry>,
): string | undefined {
  return inScratchFolder((folder) => {
    const names = Object.keys(sides);
    for (const [name, entry] of Object.entries(sides)) {
      const text = textOf(repository, entry);
      if (!text) return undefined;
      writeFileSync(join(folder, name), text);
    }
    // The same markers for every user, since a receipt names the tree that has them.
    const args = ["-c", "merge.conflictStyle=merge", "merge-file", "--stdout", "--quiet"];
    const { stdout } = repository.attempt(
      [
        ...args,
        ...names.flatMap((name) => ["-L", name]),
        ...names.map((name) => join(folder, name)),
      ],
      (exitCode) => exitCode <= MAX_CONFLICTS,
    );
    return store(repository, stdout);
  });
}

/** Whether a new file at a path would replace one of those that `edits` leave, or a folder of them. */
function collisionsWith(edits: Edit[]): (path: string) => boolean {
  const foldersAbove = (path: string): string[] =>
    [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
  const files = new Set(edits.flatMap(({ to, fresh }) => (fresh.mode === ABSENT ? [] : to)));
  const folders = new Set([...files].flatMap(foldersAbove));
  return (path) =>
    folders.has(path) || [path, ...foldersAbove(path)].some((each) => files.has(each));
}

function store(repository: Repository, content: string | Buffer): string {
  return repository.run(["hash-object", "-w", "--stdin"], { input: content });
}
