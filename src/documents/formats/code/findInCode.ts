/** Finds the words of a page in a template, a component, Markdown or a translation file. */
import { decodeHTMLStrict } from "entities";
import type { Span, TextAnchor } from "../../../contract/places";
import { contains, slice } from "../../spans";

export type Words = Pick<TextAnchor, "prefix" | "quote"> & { suffix?: string };

const NEIGHBOUR_LENGTH = 6;

export interface Occurrence extends Span {
  /**
   * Scores 1 if the words around it on the page are around it here too, and 1 more if nothing else
   * shares the string or line.
   */
  evidence: number;
}

/**
 * Matches one character, however it is escaped, or else markup that shows nothing: a tag, a link's
 * target, `{" "}`.
 */
const CHARACTER = String.raw`&#?\w+;|\\u[\da-fA-F]{4}|\\[^\w\s]|\\[nt]|[^]`;
const AS_WRITTEN = new RegExp(`()(?:${CHARACTER})`, "g");
const WITHOUT_MARKUP = new RegExp(
  String.raw`(<\/?[a-zA-Z][^<>]{0,300}>|\]\([^()\n]*\)|\{["'] ["']\})|${CHARACTER}`,
  "g",
);

/** Markdown's signs are ignored in both texts, and curly quotes count as straight ones. */
function comparable(text: string): string {
  return text
    .replace(/[\s*_`[\]]/g, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
}

function decoded(written: string): string {
  if (written.length === 1) return written;
  if (written.startsWith("&")) return decodeHTMLStrict(written);
  if (written.startsWith("\\u")) return String.fromCharCode(parseInt(written.slice(2), 16));
  return /[nt]$/.test(written) ? " " : written.slice(1);
}

/** A quick test that spares most files the search: the longest plain word must be there. */
function mayContain(code: string, quote: string): boolean {
  const words = quote.match(/[A-Za-z0-9]+/g) ?? [];
  return code.includes(words.reduce((a, b) => (b.length > a.length ? b : a), ""));
}

export function findInCode(code: string, words: Words): Occurrence[] {
  const [prefix, quote, suffix] = [words.prefix, words.quote, words.suffix ?? ""].map(
    comparable,
  ) as [string, string, string];
  const found = new Map<number, Occurrence>();
  for (const pattern of quote && mayContain(code, words.quote)
    ? [WITHOUT_MARKUP, AS_WRITTEN]
    : []) {
    const { glyphs, spans } = glyphStream(code, pattern);
    const spanOf = (from: number, length: number): Span => ({
      start: spans[from]?.start ?? 0,
      end: spans[from + length - 1]?.end ?? 0,
    });
    for (let at = glyphs.indexOf(quote); at >= 0; at = glyphs.indexOf(quote, at + 1)) {
      const span = spanOf(at, quote.length);
      const inContext = glyphs.endsWith(prefix, at) && glyphs.startsWith(suffix, at + quote.length);
      const whole = inContext
        ? spanOf(at - prefix.length, prefix.length + quote.length + suffix.length)
        : span;
      // Part of a word counts only if the rest of that word matches too. "cat" in "catalog" is not
      // the "cat" of "category".
      if (found.has(span.start) || (!(inContext && prefix + suffix) && cutsWord(code, span)))
        continue;
      found.set(span.start, {
        ...span,
        evidence: Number(inContext) + Number(inContext && standsAlone(code, whole)),
      });
    }
  }
  return [...found.values()];
}

function glyphStream(code: string, pattern: RegExp): { glyphs: string; spans: Span[] } {
  let glyphs = "";
  const spans: Span[] = [];
  for (const { 0: written, 1: markup, index } of code.matchAll(pattern)) {
    const shown = markup ? "" : comparable(decoded(written));
    glyphs += shown;
    for (let count = shown.length; count > 0; count--)
      spans.push({ start: index, end: index + written.length });
  }
  return { glyphs, spans };
}

function cutsWord(code: string, { start, end }: Span): boolean {
  return [start, end].some((edge) => edge > 0 && /^\w\w$/.test(code.slice(edge - 1, edge + 1)));
}

/** It is all of a string, of an element's text, or of a line of Markdown. */
function standsAlone(code: string, { start, end }: Span): boolean {
  const before = code.slice(Math.max(0, start - 80), start);
  return (
    /(^|["'`>|\n])[\s#*_[-]*$/.test(before) &&
    /^[ \t*_]*($|["'`<|\]\r\n])/.test(code.slice(end, end + 80))
  );
}

export interface WrittenElement {
  span: Span;
  /** The stretches of literal text in it: not in a tag, and not in an expression. */
  texts: (Span & { inChild: boolean })[];
}

/** The JSX or template element whose start tag is at an offset, or whose content begins there. */
export function elementFrom(code: string, offset: number): WrittenElement | undefined {
  const start = code.lastIndexOf("<", offset);
  if (
    start < 0 ||
    !/^<[a-zA-Z]([^<>]*>\s*|[\w.]*)$|^<$/.test(code.slice(start, Math.max(offset, start + 1)))
  )
    return undefined;
  const texts: WrittenElement["texts"] = [];
  let [depth, braces, textStart] = [0, 0, start];
  let tag: "start" | "end" | undefined;
  const signs = /"[^"\n]*"|<\/|<(?=[a-zA-Z>])|\/>|[>{}]/g;
  signs.lastIndex = start;
  for (let match = signs.exec(code); match; match = signs.exec(code)) {
    const [sign] = match;
    const wasText = !tag && braces === 0;
    if (sign.startsWith('"') && wasText) signs.lastIndex = match.index + 1;
    else if (sign === "{" || sign === "}") braces += sign === "{" ? 1 : -1;
    else if (braces > 0) continue;
    else if (sign.startsWith("<")) tag = sign === "</" ? "end" : "start";
    else if (tag && sign.endsWith(">")) {
      const isVoid =
        sign === "/>" ||
        /^<(br|hr|img|input)\b/.test(code.slice(code.lastIndexOf("<", match.index), match.index));
      depth += tag === "end" ? -1 : isVoid ? 0 : 1;
      tag = undefined;
      if (depth <= 0) return { span: { start, end: signs.lastIndex }, texts };
    }
    const isText = !tag && braces === 0;
    if (wasText && !isText) texts.push({ start: textStart, end: match.index, inChild: depth > 1 });
    if (isText && !wasText) textStart = signs.lastIndex;
  }
  return undefined;
}

/**
 * Whether an occurrence is certainly the picked words: literal text of the element itself, with
 * nothing computed in it, and beside the same literal text as on the page.
 */
export function isLiteralIn(
  code: string,
  { texts }: WrittenElement,
  span: Span,
  words: Words,
): boolean {
  const textAt = (at: number): WrittenElement["texts"][number] | undefined =>
    texts.find((text) => contains(text, { start: at, end: at + 1 }));
  const [first, last] = [textAt(span.start), textAt(span.end - 1)];
  if (!first || !last || (first === last && first.inChild)) return false;
  if (/\{(?!["'] ["']\})/.test(slice(code, span).replace(/<[^<>]*>/g, ""))) return false;
  const shown = (start: number, end: number): string =>
    glyphStream(code.slice(start, end), AS_WRITTEN).glyphs;
  const before = shown(first.start, span.start).slice(-NEIGHBOUR_LENGTH);
  const after = shown(span.end, last.end).slice(0, NEIGHBOUR_LENGTH);
  // For an edit we know only its sentence, and not the text that follows.
  const suffixAgrees = words.suffix === undefined || comparable(words.suffix).startsWith(after);
  return comparable(words.prefix).endsWith(before) && suffixAgrees;
}
