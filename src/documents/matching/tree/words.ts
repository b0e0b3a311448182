/** The words of a stretch of source, as the page shows them. */
import { BLOCK_TAGS, tagSet } from "../../markup";
import type { Span } from "../../../contract/places";
import type { MappedElement, Run, SourceDocument } from "../../document";
import { contains, firstIndex, slice } from "../../spans";

/** A word or a sign, and where it is written. */
export interface Word extends Span {
  text: string;
  afterSpace: boolean;
  /** It only describes something, such as an image or a diagram, and is no text of the page. */
  hidden: boolean;
}

/** Text, and the source of a stretch of it by the count of the glyphs ahead or by its offset. */
interface Piece {
  text: string;
  hidden: boolean;
  spanOf(glyph: number, offset: number, length: number): Span;
}

const SPACE: Piece = { text: " ", hidden: false, spanOf: () => ({ start: 0, end: 0 }) };

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
export const LETTERS = new RegExp(
  String.raw`[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`,
  "gu",
);
const WORD = new RegExp(String.raw`${LETTERS.source}|[^ \t\n\r\f]`, "gu");

/** What these show, if anything, is not their text, so their source stands for them. */
const KNOWN_BY_SOURCE = tagSet("script style title meta link base template noscript textarea");

export function isKnownBySource({ opaque, tag }: MappedElement): boolean {
  return opaque || KNOWN_BY_SOURCE.has(tag);
}

/** `part` is undefined in plain text, where the source is all there is. */
export function piecesIn(document: SourceDocument, part: number | undefined, span: Span): Piece[] {
  if (part === undefined) return [asWritten(document.text, span, false)];
  const elements = document.elements(part);
  const pieces: Piece[] = [];
  const first = firstIndex(elements, (element) => element.span.start >= span.start);
  for (let index = Math.max(0, first - 1); ; index++) {
    const element = elements[index];
    if (!element || (index > 0 && element.span.start >= span.end)) return pieces;
    if (contains(span, element.span)) {
      if (element.tag === "br" || BLOCK_TAGS.has(element.tag)) pieces.push(SPACE);
      if (isKnownBySource(element)) pieces.push(asWritten(document.text, element.span, true));
      else if (element.tag === "img") pieces.push(describing(element));
    }
    const piece = shownBy(element.run, span);
    if (piece) pieces.push(piece);
  }
}

export function textOf(pieces: readonly Piece[]): string {
  const text = pieces.map(({ text, hidden }) => (hidden ? ` ${text} ` : text)).join("");
  return text.replace(/[ \t\n\r\f]+/g, " ").trim();
}

export function wordsOf(pieces: readonly Piece[]): Word[] {
  const words: Word[] = [];
  let spaced = false;
  for (const piece of pieces) {
    let [glyph, reached] = [0, 0];
    for (const { 0: text, index } of piece.text.matchAll(WORD)) {
      const { start, end } = piece.spanOf(glyph, index, text.length);
      words.push({ text, start, end, afterSpace: spaced || index > reached, hidden: piece.hidden });
      [glyph, reached, spaced] = [glyph + text.length, index + text.length, false];
    }
    spaced ||= reached < piece.text.length;
  }
  return words;
}

export function joined(words: readonly Word[]): string {
  return words.map(({ text, afterSpace }, at) => (afterSpace && at ? ` ${text}` : text)).join("");
}

function asWritten(source: string, span: Span, hidden: boolean): Piece {
  return {
    text: slice(source, span),
    hidden,
    spanOf: (_glyph, offset, length) => ({
      start: span.start + offset,
      end: span.start + offset + length,
    }),
  };
}

function describing({ attributes: { alt = "", src = "" }, span }: MappedElement): Piece {
  // An image may be written out in its address, at great length.
  return { text: `${alt} ${src.slice(-200)}`, hidden: true, spanOf: () => span };
}

function shownBy({ glyphs, starts, ends, gaps, lastGap }: Run, span: Span): Piece | undefined {
  const from = firstIndex(ends, (end) => end > span.start);
  const to = firstIndex(starts, (start) => start >= span.end);
  let text = "";
  let copied = from;
  for (let glyph = from; glyph < to; glyph++) {
    if (gaps[glyph]) text += `${glyphs.slice(copied, (copied = glyph))} `;
  }
  text += glyphs.slice(copied, Math.max(copied, to)) + (to === starts.length && lastGap ? " " : "");
  if (!text) return undefined;
  return {
    text,
    hidden: false,
    spanOf: (glyph, _offset, length) => ({
      start: starts[from + glyph] ?? span.start,
      end: ends[from + glyph + length - 1] ?? span.end,
    }),
  };
}
