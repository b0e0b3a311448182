import type { Span } from "../../contract/places";
import { attributeHtml, escapeText, htmlOf, isBlock, tagOf, VOID_TAGS } from "../markup";
import type { Token, Unit } from "../markup";
import { slice } from "../spans";
import { characterSpans, type SourceToken } from "./sourceTokens";
import type { Splice } from "./splice";

/** Thrown when an edit cannot be written without changing more of the file than the edit did. */
export class Unprovable extends Error {}

/** One character, or one tag. `span` is set for those that the file already has. */
interface Piece {
  key: string;
  token: Token;
  span?: Span;
}

export interface FileStyle {
  lineEnd: string;
  canEncode(character: string): boolean;
}

/**
 * If the encoding is not given, only the characters that the file already has are assumed to fit
 * it.
 */
export function styleOf(
  html: string,
  canEncode = (each: string) => html.includes(each),
): FileStyle {
  return { lineEnd: /\r\n?|\n/.exec(html)?.[0] ?? "\n", canEncode };
}

/**
 * Turns a change of units into the smallest splices, in the file's own line ends, indents and
 * encoding.
 */
export class SpliceWriter {
  private readonly spans = new WeakMap<Token, Span[] | undefined>();

  constructor(
    private readonly html: string,
    private readonly style: FileStyle,
  ) {}

  /** The line end and indent ahead of an offset, if nothing else is on its line before it. */
  leadOf(offset: number): string {
    let start = offset;
    while (start > 0 && " \t".includes(this.html.charAt(start - 1))) start--;
    const lineEnd = /\r\n$|[\r\n]$/.exec(this.html.slice(Math.max(0, start - 2), start))?.[0];
    return lineEnd ? lineEnd + this.html.slice(start, offset) : "";
  }

  /**
   * The splices that turn `source` into `merged`. Units that stay must be the same objects in both.
   */
  splices(source: readonly Unit<SourceToken>[], merged: readonly Unit[], lead: string): Splice[] {
    const indices = new Map<Unit, number>(source.map((unit, index) => [unit, index]));
    const splices: Splice[] = [];
    let next = 0;
    let added: Unit[] = [];
    for (const unit of [...merged, undefined]) {
      const index = unit ? indices.get(unit) : source.length;
      if (index === undefined) {
        added.push(unit as Unit);
        continue;
      }
      if (index > next || added.length > 0)
        splices.push(...this.replace(source, next, index, added, lead));
      [next, added] = [index + 1, []];
    }
    return splices;
  }

  /** The markup for new units. A tag that `source` also has is copied as it is written there. */
  write(units: readonly Unit[], source: readonly Unit<SourceToken>[], lead: string): string {
    return this.writePieces(units.flatMap(newPieces), source, lead);
  }

  private replace(
    source: readonly Unit<SourceToken>[],
    from: number,
    to: number,
    units: Unit[],
    lead: string,
  ): Splice[] {
    const removed = source.slice(from, to).flatMap((unit) => this.pieces(unit));
    const added = units.flatMap(newPieces);
    let previous = source[from - 1] && this.pieces(source[from - 1] as Unit<SourceToken>).at(-1);
    let following = source[to] && this.pieces(source[to])[0];
    while (removed.length > 0 && removed[0]?.key === added[0]?.key) {
      previous = removed.shift();
      added.shift();
    }
    while (removed.length > 0 && removed.at(-1)?.key === added.at(-1)?.key) {
      following = removed.pop();
      added.pop();
    }
    const [old, fresh] = [removed[0]?.token, added[0]?.token];
    if (removed.length === 1 && added.length === 1 && old && fresh && "attributeSpans" in old) {
      const changed =
        tagOf(old) === tagOf(fresh) && this.changeAttributes(old as SourceToken, fresh);
      if (changed) return changed;
    }

    const text = this.writePieces(added, source, lead);
    // There may be an indent beside a block's tag, so put new text next to the text that it joins.
    const beside = (piece?: Piece): Span | undefined =>
      isBlock(piece?.token) ? undefined : piece?.span;
    const [joined, replaced] = [beside(previous)?.end, removed[0]?.span?.start];
    // New text stays on the same side of an HTML comment as the text that it replaces.
    const hasCommentBetween = joined && replaced && this.html.slice(joined, replaced).trim();
    const start =
      (hasCommentBetween ? undefined : joined) ??
      replaced ??
      beside(following)?.start ??
      previous?.span?.end ??
      following?.span?.start;
    if (start === undefined) throw new Unprovable();
    const splices: Splice[] = [{ start, end: start, text }];
    const end = removed.length > 0 ? beside(following)?.start : undefined;
    for (const span of [...removed.map((piece) => piece.span), end && { start: end, end }]) {
      const last = splices.at(-1);
      if (!span || !last) continue;
      // Keep anything but white space between two removed pieces, such as an HTML comment.
      if (this.html.slice(last.end, span.start).trim()) splices.push({ ...span, text: "" });
      else last.end = Math.max(last.end, span.end);
    }
    return splices.filter((splice) => splice.text || splice.end > splice.start);
  }

  private changeAttributes(old: SourceToken, fresh: Token): Splice[] | undefined {
    if (!("attributes" in old) || !("attributes" in fresh) || old.span.end === old.span.start)
      return undefined;
    const spans = old.attributeSpans ?? {};
    const end = Math.max(
      old.span.start + 1 + (tagOf(old)?.length ?? 0),
      ...Object.values(spans).map((span) => span.end),
    );
    const splices: Splice[] = [];
    for (const name of new Set([...Object.keys(spans), ...Object.keys(fresh.attributes)])) {
      const [span, value] = [spans[name], fresh.attributes[name]];
      if (value === old.attributes[name]) continue;
      const text = value === undefined ? "" : this.encodable(attributeHtml(name, value));
      if (!span) splices.push({ start: end, end, text: ` ${text}` });
      else
        splices.push({
          start: text ? span.start : this.html.slice(0, span.start).trimEnd().length,
          end: span.end,
          text,
        });
    }
    return splices;
  }

  private pieces(unit: Unit<SourceToken>): Piece[] {
    const { key, token, text, offset } = unit;
    if (!("text" in token)) return [{ key, token, span: token.span }];
    if (!this.spans.has(token)) this.spans.set(token, characterSpans(this.html, token));
    const spans = this.spans.get(token);
    const spanOf = (at: number, length: number): Span => {
      const [first, last] = [spans?.[offset + at], spans?.[offset + at + length - 1]];
      if (!first || !last) throw new Unprovable();
      return { start: first.start, end: last.end };
    };
    if (key === " ") return [{ key, token, span: spanOf(0, text.length) }];
    return Array.from(text.matchAll(/[^]/gu), ({ 0: character, index }) => ({
      key: character,
      token,
      span: spanOf(index, character.length),
    }));
  }

  private writePieces(pieces: Piece[], source: readonly Unit<SourceToken>[], lead: string): string {
    const written = pieces.map(({ key, token }, index) => {
      if ("text" in token)
        return key === "\n"
          ? this.style.lineEnd
          : this.encodable(escapeText(key).replace("\u00a0", "&nbsp;"));
      const previous = pieces[index - 1]?.token;
      const startsLine =
        "open" in token && isBlock(token) && previous && "close" in previous && isBlock(previous);
      const sameTag = source.find(
        (unit) => unit.key === key && unit.token.span.end > unit.token.span.start,
      );
      // A script may have filled this element on the page, so it can only be copied from the
      // source.
      if (!sameTag && "atom" in token && !VOID_TAGS.has(token.atom)) throw new Unprovable();
      return (
        (startsLine ? lead : "") +
        (sameTag ? slice(this.html, sameTag.token.span) : this.encodable(htmlOf(token)))
      );
    });
    return written.join("");
  }

  private encodable(text: string): string {
    return text.replace(/[^\p{ASCII}]/gu, (character) =>
      this.style.canEncode(character) ? character : `&#${character.codePointAt(0)};`,
    );
  }
}

function newPieces({ key, token, text }: Unit): Piece[] {
  return text ? Array.from(key, (character) => ({ key: character, token })) : [{ key, token }];
}
