/** Rendered Markdown as the units of an edit, each with the place where it is written. */
import type { Span } from "../../../../contract/places";
import type { MappedElement } from "../../../document";
import { OPAQUE, OWN_ATTRIBUTES, STAMP } from "../../../glyphs";
import { canonicalTag, escapeText, isBlock, tagOf, tokensOf, unitsOf } from "../../../markup";
import type { Token, Unit } from "../../../markup";
import { sourceTokens } from "../../../splice/sourceTokens";
import type { MarkdownDocument } from "../markdownDocument";

export interface PlacedUnit extends Unit {
  span: Span;
  /** For the start tag of a stamped element, all of that element. */
  element?: Span;
}

const EMPHASIS = /^(strong|em|s)$/;
const WRAPPERS = /^(html|head|body|dr-block)$/;

/**
 * Patterns for the Markdown of parts with no stamp, such as emphasis. They are searched for between
 * the parts whose place is known.
 */
const SPACE = /[ \t]*(?:(?:\r\n?|\n)[ \t>]*)+|[ \t]+/;
const MARKERS: Record<string, RegExp> = {
  strong: /\*\*|__/,
  em: /[*_]/,
  s: /~~?/,
  code: /`+/,
  a: /\[/,
  "/a": /\](?:\((?:[^()\\]|\\.|\([^()]*\))*\)|\[[^\]]*\])?/,
  br: /(?: {2,}|\\)(?=[\r\n])/,
};
const BLOCK_MARKER = /^(?:<[^<>]*>|(?:[-*+]|\d+[.)]|#+)[ \t]+)/;

const stamps = new WeakMap<Token, number>();

/** The same units whether the tokens come from the page or from the renderer. */
export function comparableUnits(tokens: readonly Token[]): Unit[] {
  const plain = withoutAutolinks(tokens.map(canonical));
  return unitsOf(
    tokensOf(
      plain.map((token) => ({
        key: "",
        token,
        offset: 0,
        text: "text" in token ? token.text : "",
      })),
    ),
  );
}

export function unitsOfHtml(html: string): Unit[] {
  const tokens: Token[] = [];
  let opaque: Extract<Token, { atom: string }> | undefined;
  for (const token of sourceTokens(html)) {
    if (opaque && "text" in token) opaque.html = escapeText(token.text);
    else if (opaque) opaque = undefined;
    else if ("open" in token && OPAQUE in token.attributes) {
      tokens.push((opaque = { atom: token.open, attributes: token.attributes, html: "" }));
    } else if (!WRAPPERS.test(tagOf(token) ?? "")) tokens.push(token);
  }
  return comparableUnits(tokens);
}

/**
 * Where raw HTML had to be repaired, a span is only a guess. So render any text that is written
 * with these spans, and check it.
 */
export function placedUnits(document: MarkdownDocument, block: number): PlacedUnit[] {
  const elements = document.elements(block);
  const units = unitsOfHtml(document.html(block));
  const known = knownSpans(units, elements);
  let cursor = elements[0]?.span.start ?? 0;
  return units.map((unit, index) => {
    const element = elements[stamps.get(unit.token) ?? -1]?.span;
    let next = index + 1;
    while (next < units.length && !known[next]) next++;
    const limit = known[next]?.start ?? elements[0]?.span.end ?? cursor;
    let span = known[index] ?? search(document.text, cursor, limit, patternOf(unit));
    if (element && "open" in unit.token)
      span = search(document.text, span.start, limit, BLOCK_MARKER);
    cursor = span.end;
    return { ...unit, span, element };
  });
}

/**
 * Moves spaces out of emphasis, where Markdown does not allow them at either end, and drops
 * elements that became empty.
 */
export function tidy(units: readonly Unit[], source: readonly Unit[] = []): Unit[] {
  const result: Unit[] = [];
  const nextInSource = new Map(source.map((unit, index) => [unit, source[index + 1]]));
  const opens = (unit?: Unit): boolean => unit !== undefined && "open" in unit.token;
  const isEmphasis = (unit?: Unit): boolean => EMPHASIS.test((unit && tagOf(unit.token)) ?? "");
  for (const unit of units) {
    const { token } = unit;
    const last = result.at(-1);
    if (last && nextInSource.get(last) === unit) result.push(unit);
    else if ("close" in token && opens(last) && !/^t[dh]$/.test(token.close)) result.pop();
    else if ("close" in token && isEmphasis(unit) && last?.key === " ") result.splice(-1, 0, unit);
    else if (unit.key === " ") {
      let at = result.length;
      while (opens(result[at - 1]) && isEmphasis(result[at - 1])) at--;
      if (result[at - 1]?.key !== " ") result.splice(at, 0, unit);
    } else result.push(unit);
  }
  const isEdge = (unit?: Unit): boolean => !unit || isBlock(unit.token);
  return result.filter(
    ({ key }, at) => key !== " " || !(isEdge(result[at - 1]) || isEdge(result[at + 1])),
  );
}

/** Equal for two lists of units that look the same. */
export function signatureOf(units: readonly Unit[]): string {
  return tidy(comparableUnits(tokensOf(units)))
    .map(({ key }) => key)
    .join("");
}

function canonical(token: Token): Token {
  if ("text" in token) return token;
  if ("close" in token) return { close: canonicalTag(token.close) };
  const { attributes: given } = token;
  const own = Object.entries(given).filter(([name]) => !OWN_ATTRIBUTES.has(name));
  const attributes = Object.fromEntries(own);
  // A footnote's number follows from the order of the text, so it is known by its label.
  const footnote = given.class === "footnote-ref" ? given.title : undefined;
  const made: Token =
    "open" in token
      ? { open: canonicalTag(token.open), attributes }
      : {
          atom: token.atom,
          attributes: token.html === undefined ? attributes : { text: footnote ?? token.html },
        };
  const stamp = stamps.get(token) ?? Number(given[STAMP] ?? -1);
  if (stamp >= 0) stamps.set(made, stamp);
  return made;
}

/** An address becomes a link by itself, so it is text like any other. */
function withoutAutolinks(tokens: Token[]): Token[] {
  const dropped = new Set<Token>();
  for (const [index, token] of tokens.entries()) {
    const [text, close] = tokens.slice(index + 1, index + 3);
    if (!("open" in token) || stamps.has(token) || !text || !("text" in text) || !close) continue;
    const isOwnAddress = ["", "http://", "mailto:"].some(
      (scheme) => token.attributes.href === scheme + text.text,
    );
    const linksItself = /^(?:https?:\/\/|ftp:\/\/|mailto:|www\.)|^[^\s/]+@/i.test(text.text);
    if (isOwnAddress && linksItself && "close" in close) dropped.add(token).add(close);
  }
  return tokens.filter((token) => !dropped.has(token));
}

/** The spans that the source map has: of words, and of the two ends of stamped elements. */
function knownSpans(units: Unit[], elements: readonly MappedElement[]): (Span | undefined)[] {
  const open: (Span | undefined)[] = [];
  let [run, glyph] = [elements[0]?.run, 0];
  return units.map(({ token, text }) => {
    const element = elements[stamps.get(token) ?? -1];
    if (element) [run, glyph] = [element.run, 0];
    if ("atom" in token) return element?.span;
    if ("open" in token) {
      open.push(element?.span);
      return element && { start: element.span.start, end: element.span.start };
    }
    if ("close" in token) {
      const span = open.pop();
      return span && isBlock(token) ? { start: span.end, end: span.end } : undefined;
    }
    if (/^[ \t\n\r\f]/.test(text)) return undefined;
    const [first, last] = [run?.sourceOf(glyph), run?.sourceOf((glyph += text.length) - 1)];
    return first && last && { start: first.start, end: last.end };
  });
}

function patternOf({ token }: Unit): RegExp {
  const tag = tagOf(token);
  if (tag === undefined) return SPACE;
  const marker = ("close" in token && MARKERS[`/${tag}`]) || MARKERS[tag];
  return new RegExp(
    [marker?.source, "close" in token && String.raw`</\w+>`].filter(Boolean).join("|"),
  );
}

function search(source: string, from: number, limit: number, pattern: RegExp): Span {
  const match = pattern.exec(source.slice(from, limit));
  const start = from + (match?.index ?? 0);
  return { start, end: start + (match?.[0].length ?? 0) };
}
