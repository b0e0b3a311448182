/** Recognises a part of a change, such as `git add --patch` stages when it is split into commits. */
import { diffArrays } from "diff";
import { ABSENT } from "./diff";
import { editsBetween, isSameEntry, textOf, type Entry } from "./edits";
import type { Repository } from "./repository";

/** Whether `tree` is `from` with some of the edits that lead to `to`, and with nothing else. */
export function isBetween(repository: Repository, tree: string, from: string, to: string): boolean {
  if (tree === from || tree === to) return true;
  const whole = new Map(editsBetween(repository, from, to).map((edit) => [edit.to, edit.fresh]));
  const part = editsBetween(repository, from, tree);
  return (
    part.every((edit) => whole.has(edit.to)) &&
    part.every(({ to: path, old, fresh }) => {
      const last = whole.get(path) ?? old;
      return isSameEntry(fresh, last) || isOnTheWay(repository, [old, fresh, last]);
    })
  );
}

/** A version is on the way if going through it takes no more added and deleted lines. */
function isOnTheWay(repository: Repository, versions: [Entry, Entry, Entry]): boolean {
  const [first, middle, last] = versions;
  if (middle.mode === ABSENT || ![first.mode, last.mode].includes(middle.mode)) return false;
  if (middle.blob === first.blob || middle.blob === last.blob) return true;
  const [a, b, c] = versions.map((entry) =>
    textOf(repository, entry)
      ?.toString("latin1")
      .split(/(?<=\n)/)
      .filter(Boolean),
  );
  return !!a && !!b && !!c && distance(a, b) + distance(b, c) === distance(a, c);
}

/** Git's own counts are not always the least, and the slack would let another line through. */
function distance(a: string[], b: string[]): number {
  // A line that only one side has is always an edit. Leaving those out keeps a rewrite quick.
  const [inA, inB] = [new Set(a), new Set(b)];
  const shared = diffArrays(
    a.filter((line) => inB.has(line)),
    b.filter((line) => inA.has(line)),
  ).reduce((sum, { added, removed, count }) => sum + (added || removed ? 0 : count), 0);
  return a.length + b.length - 2 * shared;
}
