import search from "approx-string-match";
import { glyphsOf, isSpace } from "../../contract/glyphs";
import type { Span } from "../../contract/places";
import { contains, lengthOf, overlap, slice, trim } from "../spans";
import { Alignment, type Pair } from "./alignment";

export interface Carried {
  span: Span;
  /** More than the span's own text was rewritten, and this is all that replaced it. */
  widened: boolean;
}

/** The share of its letters that rewritten text must keep to be the same text on that alone. */
export const MIN_SURVIVING = 0.4;
/** Moved text must be this long, with its surroundings, and differ by at most this share. */
const MIN_MOVED_GLYPHS = 8;
const MAX_MOVED_ERRORS = 0.1;
/** Longer text is only searched for exactly, since fuzzy search costs more with its length. */
const MAX_FUZZY_GLYPHS = 2000;
const CONTEXT_LENGTH = 32;

/** Follows a span into the new text. When in doubt it answers undefined: lost beats wrong. */
export function carrySpan(alignment: Alignment, span: Span): Carried | undefined {
  const same = alignment.sameLines?.find(span);
  if (same) return { span: same, widened: false };
  const inPlace = project(alignment, span);
  const surviving = survivingShare(alignment, span);
  if (surviving === 1) return inPlace;
  const moved = findMoved(alignment, span);
  if (moved) return moved;
  const hasLetters = (text: string, part: Span): boolean => /[\p{L}\p{N}]/u.test(slice(text, part));
  if (
    inPlace &&
    hasLetters(alignment.oldText, span) &&
    !hasLetters(alignment.newText, inPlace.span)
  )
    return undefined;
  return surviving >= MIN_SURVIVING || wasRewrittenInPlace(alignment, span) ? inPlace : undefined;
}

/** Maps each end of a span. An end that was replaced goes to the edge of what replaced it. */
function project(alignment: Alignment, span: Span): Carried | undefined {
  const kept = alignment.keptIn("old", span);
  let widened = false;
  const mapEnd = (side: keyof Span, offset: number, nearest?: Pair): number | undefined => {
    const shift = nearest ? nearest.new.start - nearest.old.start : 0;
    if (nearest && contains(nearest.old, { start: offset, end: offset + 1 })) {
      return span[side] + shift;
    }
    const gap = replacementAt(alignment, offset);
    if (!gap) return nearest?.new[side];
    const outside = side === "start" ? [gap.old.start, span.start] : [span.end, gap.old.end];
    widened ||= /\s/.test(alignment.oldText.slice(...outside));
    return gap.new[side];
  };
  const start = mapEnd("start", span.start, kept[0]);
  const end = mapEnd("end", span.end - 1, kept.at(-1));
  if (start === undefined || end === undefined || start >= end) return undefined;
  return { span: { start, end }, widened };
}

const PARAGRAPH_BREAK = /\n[ \t\r]*\n/g;

function paragraphsOf(text: string, span: Span): Span[] {
  const breaks = Array.from(
    slice(text, span).matchAll(PARAGRAPH_BREAK),
    ({ index }) => span.start + index,
  );
  return [span.start, ...breaks].map((start, index) =>
    trim(text, { start, end: breaks[index] ?? span.end }),
  );
}

/**
 * The rewritten text around an offset and what replaced it, within one paragraph. Where paragraphs
 * came or went, only the first and last can be paired, by the text that stayed beside them.
 */
function replacementAt(alignment: Alignment, offset: number): Pair | undefined {
  const gap = alignment.gapAt(offset);
  const old = paragraphsOf(alignment.oldText, gap.old);
  const fresh = paragraphsOf(alignment.newText, gap.new);
  const index = old.findIndex(({ end }) => end > offset);
  const isPaired = index === 0 || old.length === fresh.length;
  const replacement = isPaired ? fresh[index] : index === old.length - 1 ? fresh.at(-1) : undefined;
  const replaced = old[index];
  return replaced && replacement && lengthOf(replacement) > 0
    ? { old: replaced, new: replacement }
    : undefined;
}

/** Markup and punctuation match almost anywhere, so letters count where there are any. */
export function survivingShare(alignment: Alignment, span: Span): number {
  const text = alignment.oldText;
  const kept = alignment
    .keptIn("old", span)
    .map(({ old }) => text.slice(Math.max(old.start, span.start), Math.min(old.end, span.end)));
  const whole = slice(text, span);
  if (glyphsOf(kept.join("")).length === glyphsOf(whole).length) return 1;
  const letters = (part: string): number => part.replace(/<[^>]*>|[^\p{L}\p{N}]/gu, "").length;
  return Math.min(0.99, letters(kept.join("")) / (letters(whole) || Infinity));
}

/** Little of the text is left, but its neighbours are, or its paragraphs were replaced one for one. */
function wasRewrittenInPlace(alignment: Alignment, span: Span): boolean {
  const { oldText, newText } = alignment;
  const hunk = alignment.hunks.find((candidate) => overlap(candidate.old, span) > 0);
  if (!hunk) return false;
  const context = withContext(oldText, span);
  const neighboursStayed = [
    { start: context.start, end: span.start },
    { start: span.end, end: context.end },
  ].some(
    (side) =>
      /[\p{L}\p{N}]/u.test(slice(oldText, side)) &&
      survivingShare(alignment, side) >= MIN_SURVIVING,
  );
  const sameShape =
    paragraphsOf(oldText, hunk.old).length === paragraphsOf(newText, hunk.new).length;
  const hasReplacement = [span.start, span.end - 1, (span.start + span.end) >> 1].some(
    (offset) =>
      alignment.keptIn("old", { start: offset, end: offset + 1 }).length === 0 &&
      replacementAt(alignment, offset),
  );
  const isWholeHunk = contains(span, trim(oldText, hunk.old));
  const wasCutShort = neighboursStayed && survivingShare(alignment, span) > 0;
  return wasCutShort || ((hasReplacement || isWholeHunk) && (sameShape || neighboursStayed));
}

/** Looks for the span, with its neighbours, in text that is new. There must be one best match. */
function findMoved(alignment: Alignment, span: Span): Carried | undefined {
  const { oldText, newText } = alignment;
  const context = withContext(oldText, span);
  const pattern = glyphsOf(slice(oldText, context));
  if (pattern.length < MIN_MOVED_GLYPHS) return undefined;

  const { glyphs, offsets } = changedGlyphs(alignment);
  const found = matches(glyphs, pattern)
    .map(({ start, end }) => ({ start: offsets[start] ?? 0, end: (offsets[end - 1] ?? 0) + 1 }))
    .filter((match, index, all) => !all.slice(0, index).some((other) => overlap(other, match) > 0))
    .filter((match) => !continuesOtherText(alignment, match, context));
  const [match] = found;
  if (!match || found.length > 1) return undefined;
  const local = new Alignment(oldText, newText, { old: context, new: toWordEdges(newText, match) });
  if (survivingShare(local, span) < MIN_SURVIVING) return undefined;
  const carried = project(local, span);
  return carried && contains(toWordEdges(newText, match), carried.span) ? carried : undefined;
}

function matches(glyphs: string, pattern: string): Span[] {
  const exact: Span[] = [];
  for (let at = glyphs.indexOf(pattern); at >= 0; at = glyphs.indexOf(pattern, at + 1)) {
    // Many matches are as ambiguous as a few.
    if (exact.push({ start: at, end: at + pattern.length }) > 20) return [];
  }
  if (exact.length > 0 || pattern.length > MAX_FUZZY_GLYPHS) return exact;
  return search(glyphs, pattern, Math.floor(pattern.length * MAX_MOVED_ERRORS)).slice(0, 20);
}

/** A look-alike that was already there, such as the next row of a table, is not the moved text. */
function continuesOtherText(alignment: Alignment, match: Span, context: Span): boolean {
  const fromElsewhere = alignment
    .keptIn("new", match)
    .filter((pair) => overlap(pair.old, context) === 0)
    .reduce((sum, pair) => sum + overlap(pair.new, match), 0);
  return fromElsewhere > lengthOf(match) * 0.7;
}

const changedByAlignment = new WeakMap<Alignment, { glyphs: string; offsets: number[] }>();

function changedGlyphs(alignment: Alignment): { glyphs: string; offsets: number[] } {
  let changed = changedByAlignment.get(alignment);
  if (changed) return changed;
  const { newText, hunks } = alignment;
  changed = {
    glyphs: hunks.map((hunk) => glyphsOf(slice(newText, hunk.new))).join(""),
    offsets: [],
  };
  for (const hunk of hunks) {
    for (let offset = hunk.new.start; offset < hunk.new.end; offset++) {
      if (!isSpace(newText.charCodeAt(offset))) changed.offsets.push(offset);
    }
  }
  changedByAlignment.set(alignment, changed);
  return changed;
}

/** The span with some of its sentence on each side. */
function withContext(text: string, span: Span): Span {
  const before = text.slice(Math.max(0, span.start - CONTEXT_LENGTH), span.start);
  const after = text.slice(span.end - 1, span.end + CONTEXT_LENGTH);
  const lead = before.split(/[.!?]\s|[\n\r。]/).at(-1)?.length ?? 0;
  const rest = after.split(/(?<=[.!?])\s|[\n\r]|(?<=。)/)[0]?.length ?? 1;
  return trim(text, toWordEdges(text, { start: span.start - lead, end: span.end - 1 + rest }));
}

function toWordEdges(text: string, { start, end }: Span): Span {
  const inWord = (offset: number): boolean => /^\w\w$/.test(text.slice(offset - 1, offset + 1));
  while (start > 0 && inWord(start)) start--;
  while (inWord(end)) end++;
  return { start, end };
}
