/**
 * This folder saves edits into an HTML file by changing as few characters as possible.
 *
 * - A splice replaces one span of a text. Changing "low" to "high" is one splice.
 * - The base is the file as it would be without the person's edits, so the file is the base plus
 *   splices.
 * - A site is the whole blocks that an edit's splices lie in.
 *
 * `project.ts` turns edits into splices. `unapply.ts` goes the other way: after someone else has
 * written the file, it finds our edits in it and works out the new base.
 */
import type { Span } from "../../contract/places";
import { commonEnds } from "../commonEnds";

/** A span of a text, and the text that replaces it. */
export interface Splice extends Span {
  text: string;
}

/** The splices must be in order and must not overlap. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = "";
  let copied = 0;
  for (const splice of splices) {
    result += text.slice(copied, splice.start) + splice.text;
    copied = splice.end;
  }
  return result + text.slice(copied);
}

/**
 * Sorts splices, and drops any that overlaps an earlier one. Those at one point keep their order.
 */
export function inOrderApart<Each extends Span>(splices: readonly Each[]): Each[] {
  let reached = 0;
  return splices
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .filter(({ start, end }) => start >= reached && (reached = end) >= 0);
}

/** Each splice, with the span that its text has once all are applied. */
export function withResults<Each extends Splice>(splices: readonly Each[]): [Each, Span][] {
  let shift = 0;
  return splices.map((splice) => {
    const start = splice.start + shift;
    shift += splice.text.length - (splice.end - splice.start);
    return [splice, { start, end: start + splice.text.length }];
  });
}

/** The one splice that turns a text into another, with their common ends left alone. */
export function spliceBetween(old: string, fresh: string): Splice {
  const { head, tail } = commonEnds(old, fresh);
  return { start: head, end: old.length - tail, text: fresh.slice(head, fresh.length - tail) };
}
