/** A document's text as a reader sees it, with the source of each character. */
import type { Span } from "../contract/places";
import { layoutOf, type Gap, type MappedElement, type SourceDocument } from "./document";
import { groupStarts, type GroupStart } from "./lineGroups";
import { BLOCK_TAGS } from "./markup";
import { firstIndex, slice } from "./spans";

/** A paragraph, a cell, a line of code: text that no line break or block tag divides. */
export interface ShownLine extends Span {
  /** White space is one space. */
  text: string;
  /** For each character of `text`. A space stands for all the source between its neighbours. */
  starts: number[];
  ends: number[];
}

/** A text that grew one character at a time would keep each step in memory. */
type DraftLine = Omit<ShownLine, "text"> & { characters: string[] };
type Group = GroupStart & { lines?: ShownLine[] };

const byBlock = new WeakMap<readonly MappedElement[], Group[]>();

/** The whole lines that a span of the source has a part in. */
export function shownLines(document: SourceDocument, span: Span): ShownLine[] {
  return document.blocksIn(span).flatMap((block) => {
    const lines = linesNear(layoutOf(document), document.elements(block), span);
    return lines.slice(
      firstIndex(lines, ({ end }) => end > span.start),
      firstIndex(lines, ({ start }) => start >= span.end),
    );
  });
}

/** The text that just this span shows. */
export function shownText(document: SourceDocument, span: Span): string {
  const part = ({ text, starts, ends }: ShownLine): string =>
    text.slice(
      firstIndex(ends, (end) => end > span.start),
      firstIndex(starts, (start) => start >= span.end),
    );
  return shownLines(document, span).map(part).join("\n").trim();
}

/** As `shownText`, for a document that may be plain text. */
export function wordsIn(document: SourceDocument, span: Span): string {
  return document.isPlainText ? slice(document.text, span).trim() : shownText(document, span);
}

/** The source of a stretch of a line's text. */
export function sourceSpan({ starts, ends }: ShownLine, { start, end }: Span): Span {
  return { start: starts[start] ?? ends.at(-1) ?? 0, end: ends[end - 1] ?? starts[0] ?? 0 };
}

function linesNear(source: string, elements: readonly MappedElement[], span: Span): ShownLine[] {
  const groups: Group[] = byBlock.get(elements) ?? groupStarts(source, elements);
  byBlock.set(elements, groups);
  const first = Math.max(0, firstIndex(groups, ({ offset }) => offset > span.start) - 1);
  const near = groups.slice(
    first,
    firstIndex(groups, ({ offset }) => offset > span.end),
  );
  return near.flatMap(
    (group, index) =>
      (group.lines ??= readLines(source, elements, group, groups[first + index + 1])),
  );
}

/** The lines from the start of one group to that of another, or to the end of the block. */
export function readLines(
  source: string,
  elements: readonly MappedElement[],
  from: GroupStart,
  to?: GroupStart,
): ShownLine[] {
  const lines: DraftLine[] = [];
  const openEnds = [...from.openEnds];
  let { listingEnd } = from;
  let [breaks, spaced] = [true, false];
  const pass = (gap: Gap | undefined, offset: number): void => {
    spaced ||= gap === " ";
    breaks ||= gap === "\n";
    for (; (openEnds.at(-1) ?? Infinity) <= offset; breaks = true) openEnds.pop();
  };

  const own = elements.slice(from.element, to && to.element + 1);
  for (const [at, { tag, span, run }] of own.entries()) {
    pass(BLOCK_TAGS.has(tag) || tag === "br" ? "\n" : "", span.start);
    if (BLOCK_TAGS.has(tag)) openEnds.push(span.end);
    if (tag === "pre") listingEnd = span.end;
    const first = at === 0 ? from.glyph : 0;
    const end = at === own.length - 1 ? to?.glyph : undefined;
    const { starts, ends, gaps } = run.list(first, end);
    for (const [index, start] of starts.entries()) {
      let line = lines.at(-1);
      pass(gaps[index], start);
      breaks ||= start < listingEnd && /[\r\n]/.test(source.slice(line?.end, start));
      if (!line || breaks)
        lines.push((line = { start, end: start, characters: [], starts: [], ends: [] }));
      else if (spaced) extend(line, " ", line.end, start);
      extend(line, run.glyphs.charAt(first + index), start, ends[index] ?? start);
      breaks = spaced = false;
    }
    pass(run.lastGap, -1);
  }
  return lines.map(({ characters, ...line }) => ({ ...line, text: characters.join("") }));
}

function extend(line: DraftLine, character: string, start: number, end: number): void {
  line.characters.push(character);
  line.starts.push(start);
  line.ends.push((line.end = end));
}
