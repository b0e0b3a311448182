import { unitsOf, type Unit } from "../markup";
import { hunksBetween } from "./sequences";

export interface WordChange {
  kind: "same" | "removed" | "added";
  text: string;
}

/**
 * A word diff for display. From "low risk" to "high risk" it is: removed "low", added "high", same
 * " risk". Changes with only a space between them are joined into one.
 */
export function wordChanges(before: string, after: string): WordChange[] {
  const [old, fresh] = [before, after].map((text) => unitsOf([{ text }])) as [Unit[], Unit[]];
  const changes: WordChange[] = [];
  const add = (kind: WordChange["kind"], units: Unit[]): void => {
    if (units.length > 0) changes.push({ kind, text: units.map(({ text }) => text).join("") });
  };
  const hunks = hunksBetween(old, fresh);
  let copied = 0;
  for (const [index, { start, end, from, to }] of hunks.entries()) {
    const next = hunks[index + 1];
    if (next?.start === end + 1 && old[end]?.key === " ") {
      Object.assign(next, { start, from });
      continue;
    }
    add("same", old.slice(copied, start));
    add("removed", old.slice(start, end));
    add("added", fresh.slice(from, to));
    copied = end;
  }
  add("same", old.slice(copied));
  return changes;
}
