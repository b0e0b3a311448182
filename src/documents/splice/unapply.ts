/** Takes our own splices back out of a file that someone else has changed since. */
import { glyphsOf } from "../../contract/glyphs";
import type { Span } from "../../contract/places";
import { Alignment } from "../carry/alignment";
import { MIN_SURVIVING, survivingShare } from "../carry/carrySpan";
import { lengthOf, slice } from "../spans";
import type { EditSplice } from "./project";
import { applySplices, spliceBetween, withResults, type Splice } from "./splice";

/** A text, told as what it would be without our edits plus the splices that make them. */
export interface Layers {
  base: string;
  splices: EditSplice[];
}

export interface Unapplied extends Layers {
  /** Edits whose new text the other writer kept but changed, with what stands there now. */
  overtaken: Map<string, string>;
}

/** Splices that the other writer touched stay as that writer left them, with all their group. */
export function unapply({ base, splices }: Layers, current: string): Unapplied {
  const written = applySplices(base, splices);
  const overtaken = new Map<string, string>();
  if (written === current) return { base, splices, overtaken };
  const alignment = new Alignment(written, current);
  const changes = changesIn(alignment);
  const shiftAt = (offset: number): number =>
    changes.reduce(
      (sum, change) => sum + (change.end <= offset ? change.text.length - lengthOf(change) : 0),
      0,
    );

  const touchedGroups = new Set<string>();
  const reversals = withResults(splices).map(([splice, span]) => {
    const original = slice(base, splice);
    const now = { start: span.start + shiftAt(span.start), end: span.end + shiftAt(span.start) };
    const word = toWholeWords(written, span);
    const touched = changes.some((change) => change.start < word.end && word.start < change.end);
    const isIntact = !touched && slice(current, now) === splice.text;
    if (!isIntact && !original && survivingShare(alignment, span) >= MIN_SURVIVING) {
      const kept = extentOfKept(alignment, span);
      const reflowed =
        splice.text.includes("<") && findReflowed(current, splice.text, around(kept, splice.text));
      if (reflowed)
        return { ...splice, ...reflowed, text: original, ours: slice(current, reflowed) };
      const theirs = slice(current, kept);
      overtaken.set(splice.edit, theirs.replace(/<[^>]*>?/g, "").replace(/\s+/g, " "));
    }
    const isBack = cameBack(
      original,
      slice(written, around(span, original)),
      slice(current, around(now, original)),
    );
    if (!isIntact || isBack) touchedGroups.add(splice.group);
    return { ...splice, ...now, text: original, ours: splice.text };
  });

  const intact = reversals.filter((reversal) => !touchedGroups.has(reversal.group));
  return {
    base: applySplices(current, intact),
    splices: withResults(intact).map(([{ edit, group, ours }, span]) => ({
      ...span,
      text: ours,
      edit,
      group,
    })),
    overtaken,
  };
}

function changesIn({ kept, oldText, newText }: Alignment): Splice[] {
  const end = { old: { start: oldText.length }, new: { start: newText.length } };
  return [...kept, end].flatMap((pair, index) => {
    const from = kept[index - 1]?.old.end ?? 0;
    const old = oldText.slice(from, pair.old.start);
    const fresh = newText.slice(kept[index - 1]?.new.end ?? 0, pair.new.start);
    if (old === fresh) return [];
    const change = spliceBetween(old, fresh);
    return [{ ...change, start: from + change.start, end: from + change.end }];
  });
}

/** A block of ours in which a formatter has only moved white space, with the indent ahead of it. */
function findReflowed(text: string, block: string, within: Span): Span | undefined {
  const offsets = Array.from(
    slice(text, within).matchAll(/[^ \t\n\r\f]/g),
    ({ index }) => within.start + index,
  );
  const wanted = glyphsOf(block);
  const at = glyphsOf(slice(text, within)).indexOf(wanted);
  const [first, last] = [offsets[at], offsets[at + wanted.length - 1]];
  if (first === undefined || last === undefined) return undefined;
  return { start: text.slice(0, first).trimEnd().length, end: last + 1 };
}

/** From the first character that is left of a span to the last. */
function extentOfKept(alignment: Alignment, span: Span): Span {
  const kept = alignment.keptIn("old", span);
  const [first, last] = [kept[0], kept.at(-1)];
  if (!first || !last) return { start: 0, end: 0 };
  const start = first.new.start + Math.max(0, span.start - first.old.start);
  const end = last.new.end - Math.max(0, last.old.end - span.end);
  return { start, end };
}

/** A splice may be a few letters. A change to the rest of that word touches it too. */
function toWholeWords(text: string, { start, end }: Span): Span {
  const isLetter = (offset: number): boolean => /[\p{L}\p{N}]/u.test(text.charAt(offset));
  while (isLetter(start - 1)) start--;
  while (isLetter(end)) end++;
  return { start, end };
}

function around({ start, end }: Span, removed: string): Span {
  return { start: Math.max(0, start - removed.length), end: end + removed.length };
}

/** Text that we removed is back, as when an agent writes from an older copy. */
function cameBack(removed: string, then: string, now: string): boolean {
  const wanted = glyphsOf(removed);
  const count = (text: string): number => glyphsOf(text).split(wanted).length;
  return wanted !== "" && count(now) > count(then);
}
