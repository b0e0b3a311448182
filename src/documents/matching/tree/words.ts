/** Turns a span of source into the words that the page shows, each with its place in the source. */
import type { Span } from "../../../contract/places";
import type { MappedElement, Run, SourceDocument } from "../../document";
import { BLOCK_TAGS, tagSet } from "../../markup";
import { contains, firstIndex, slice } from "../../spans";

/** A word or a punctuation mark, and its span in the source. */
export interface Word extends Span {
  text: string;
  afterSpace: boolean;
  /** It is not shown on the page. It stands for something else, such as an image or a diagram. */
  hidden: boolean;
}

/**
 * A piece of text. `spanOf` gives the source of a part of it. The part's start is passed both as a
 * count of glyphs (see `glyphs.ts`) and as an offset, because pieces differ in which they need.
 */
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

/** These elements do not show their text on the page, so they are compared by their source. */
const KNOWN_BY_SOURCE = tagSet("script style title meta link base template noscript textarea");

export function isKnownBySource({ opaque, tag }: MappedElement): boolean {
  return opaque || KNOWN_BY_SOURCE.has(tag);
}

/** The text of a span, in pieces. `part` is its top-level block, or undefined in plain text. */
export function piecesIn(document: SourceDocument, part: number | undefined, span: Span): Piece[] {
  if (part === undefined) return [sourcePiece(document.text, span, false)];
  const elements = document.elements(part);
  const pieces: Piece[] = [];
  const first = firstIndex(elements, (element) => element.span.start >= span.start);
  for (let index = Math.max(0, first - 1); ; index++) {
    const element = elements[index];
    if (!element || (index > 0 && element.span.start >= span.end)) return pieces;
    if (contains(span, element.span)) {
      if (element.tag === "br" || BLOCK_TAGS.has(element.tag)) pieces.push(SPACE);
      if (isKnownBySource(element)) pieces.push(sourcePiece(document.text, element.span, true));
      else if (element.tag === "img") pieces.push(imagePiece(element));
    }
    const piece = shownPiece(element.run, span);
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

function sourcePiece(source: string, span: Span, hidden: boolean): Piece {
  return {
    text: slice(source, span),
    hidden,
    spanOf: (_glyph, offset, length) => ({
      start: span.start + offset,
      end: span.start + offset + length,
    }),
  };
}

function imagePiece({ attributes: { alt = "", src = "" }, span }: MappedElement): Piece {
  // A `data:` address can be very long, so only its end is used.
  return { text: `${alt} ${src.slice(-200)}`, hidden: true, spanOf: () => span };
}

function shownPiece(run: Run, span: Span): Piece | undefined {
  const { from, to } = run.glyphsIn(span);
  const text = run.textOf(from, to) + (to === run.length && run.lastGap ? " " : "");
  if (!text) return undefined;
  return {
    text,
    hidden: false,
    spanOf: (glyph, _offset, length) => ({
      start: run.sourceOf(from + glyph)?.start ?? span.start,
      end: run.sourceOf(from + glyph + length - 1)?.end ?? span.end,
    }),
  };
}

export function textsOf(words: readonly Word[]): string[] {
  return words.map(({ text }) => text);
}
