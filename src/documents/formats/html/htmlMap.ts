/** The source map of an HTML file. It is kept as lists of numbers, since objects would take twenty times the file's size. */
import { MAX_HTML_NESTING, tooDeep } from "../../../common/limits";
import type { Span } from "../../../contract/places";
import { commonEnds } from "../../commonEnds";
import { UNMAPPED_TAGS } from "../../glyphs";
import { Rows } from "../../rows";
import { firstNumber, slice, trim } from "../../spans";
import { scanHtml } from "./scan";

export enum Element {
  Start,
  End,
  InnerStart,
  InnerEnd,
  FirstPiece,
}

export enum Piece {
  Start,
  End,
  /** The code point that a character reference stands for, or 0 for text as it is written. */
  Decoded,
  /** 1 if a text node may end before it. */
  StartsNode,
}

export interface HtmlMap {
  source: string;
  /** By stamp. */
  tags: string[];
  elements: Rows<Element>;
  pieces: Rows<Piece>;
  /** By the stamp of the element that shows it, that of a template. */
  templates: Map<number, number>;
}

export function mapOf(source: string): HtmlMap {
  const [rows, pieces] = [new Rows<Element>(5), new Rows<Piece>(4)];
  const map: HtmlMap = { source, tags: [""], elements: rows, pieces, templates: new Map() };
  const whole = trim(source, { start: 0, end: source.length });
  rows.add(whole.start, whole.end, whole.start, whole.end, 0);
  /** One string for each name. */
  const tags = new Map<string, string>();
  /** The stamps of the open elements, with null for those that get none. */
  const open: (number | null)[] = [];
  let unmappedDepth = Infinity;
  let contentEnd = 0;
  let endTag: Span = { start: 0, end: 0 };
  let startsNode = 0;

  scanHtml(source, {
    startTag({ name, attributes, span }) {
      if (open.length >= MAX_HTML_NESTING) throw tooDeep(`${MAX_HTML_NESTING} elements`);
      startsNode = 1;
      contentEnd = span.end;
      if (open.length > unmappedDepth || name === "html" || name === "head") {
        open.push(null);
        return;
      }
      if (UNMAPPED_TAGS.has(name)) unmappedDepth = open.length;
      if (!tags.has(name)) tags.set(name, name);
      const stamp = rows.add(span.start, span.end, span.end, span.end, pieces.length);
      map.tags.push(tags.get(name) ?? name);
      // A template is either its parent's shadow root, or there for scripts to copy.
      const holder = attributes.shadowrootmode === "open" ? open.at(-1) : stamp;
      if (name === "template" && holder && !map.templates.has(holder))
        map.templates.set(holder, stamp);
      open.push(stamp);
    },
    endTag(_name, span) {
      startsNode = 1;
      endTag = span;
    },
    close(byEndTag) {
      const stamp = open.pop();
      if (stamp) rows.set(stamp, Element.InnerEnd, byEndTag ? endTag.start : contentEnd);
      if (byEndTag) contentEnd = endTag.end;
      if (stamp) rows.set(stamp, Element.End, contentEnd);
      if (open.length <= unmappedDepth) unmappedDepth = Infinity;
    },
    text(span, decoded) {
      const length = slice(source, span).trimEnd().length;
      if (length > 0) contentEnd = span.start + length;
      if (open.length > unmappedDepth) return;
      pieces.add(span.start, span.end, decoded?.codePointAt(0) ?? 0, startsNode);
      startsNode = 0;
    },
    comment: () => (startsNode = 1),
  });
  rows.finish();
  pieces.finish();
  return map;
}

/** The map after a change of the text between two tags, as typing makes. Otherwise undefined. */
export function revisedMap(old: HtmlMap, source: string): HtmlMap | undefined {
  const { head, tail } = commonEnds(old.source, source);
  const start = head > 0 ? old.source.lastIndexOf(">", head - 1) + 1 : 0;
  const end = old.source.indexOf("<", old.source.length - tail);
  const growth = source.length - old.source.length;
  if (start === 0 || end < 0) return undefined;
  const [before, after] = [old.source.slice(start, end), source.slice(start, end + growth)];
  if ([before, after].some((text) => text.includes("<") || !text.trim())) return undefined;
  const pieceAt = (offset: number): number =>
    firstNumber(old.pieces.length, (piece) => old.pieces.get(piece, Piece.Start) >= offset);
  const [from, to] = [pieceAt(start), pieceAt(end)];
  // Not so in a comment, an attribute or a script. In the last two tags, `&amp;` stays as it is.
  const isText =
    from < to &&
    old.pieces.get(from, Piece.Start) === start &&
    old.pieces.get(to - 1, Piece.End) === end &&
    !(after.includes("&") && (old.tags.includes("xmp") || old.tags.includes("plaintext")));
  if (!isText) return undefined;

  const added = mapOf(after).pieces;
  added.shift(Piece.Start, 0, start);
  added.shift(Piece.End, 0, start);
  added.set(0, Piece.StartsNode, old.pieces.get(from, Piece.StartsNode));
  const pieces = old.pieces.spliced(from, to, added);
  pieces.shift(Piece.Start, from + added.length, growth);
  pieces.shift(Piece.End, from + added.length, growth);

  const elements = old.elements.copy();
  const next = firstNumber(elements.length, (stamp) => elements.get(stamp, Element.Start) >= end);
  for (const column of [Element.Start, Element.End, Element.InnerStart, Element.InnerEnd])
    elements.shift(column, next, growth);
  elements.shift(Element.FirstPiece, next, added.length - (to - from));
  for (let stamp = 0; stamp < next; stamp++) {
    if (elements.get(stamp, Element.End) <= start) continue;
    // An element with no end tag ends with its last glyph.
    const endsHere = elements.get(stamp, Element.End) <= end;
    for (const column of [Element.End, Element.InnerEnd]) {
      const moved = elements.get(stamp, column) + growth;
      elements.set(stamp, column, endsHere ? start + after.trimEnd().length : moved);
    }
  }
  return { ...old, source, elements, pieces };
}
