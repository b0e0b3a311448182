/** Finds the text that markdown-it cut out of a block, without markers and indents, in the file. */
import type { Span } from "../../../contract/places";
import { isSpace } from "../../glyphs";
import type { LineSpans } from "../../lines";
import { firstIndex, slice } from "../../spans";
import type { ContentOrigin } from "../blockWriter";

/**
 * Quotes and lists strip their markers from the start of a line, so each line is lined up with the
 * file by its end.
 */
export function originByLines(content: string, lines: LineSpans, firstLine: number): ContentOrigin {
  let start = 0;
  const rows = content.split("\n").map((text, index) => {
    const sourceEnd = textEnd(lines.text, lines.span(firstLine + index));
    const shift = sourceEnd - textEnd(content, { start, end: start + text.length });
    start += text.length + 1;
    return { next: start, shift };
  });
  // Most offsets are in the same line as the one before.
  let row = 0;
  return (offset) => {
    if (offset >= (rows[row]?.next ?? 0) || offset < (rows[row - 1]?.next ?? 0))
      row = firstIndex(rows, ({ next }) => next > offset);
    const at = offset + (rows[row]?.shift ?? 0);
    return { start: at, end: at + 1 };
  };
}

export function textEnd(text: string, { start, end }: Span): number {
  while (end > start && isSpace(text.charCodeAt(end - 1))) end--;
  return end;
}

export interface Cell {
  span: Span;
  origin: ContentOrigin;
}

/** The cells of a table row. An empty cell spans its padding and the pipe that ends it. */
export function splitRow(text: string, row: Span): Cell[] {
  const line = slice(text, row);
  const cells: Cell[] = [];
  let offset = 0;
  for (const [index, raw] of line.split(/(?<!\\)\|/).entries()) {
    const content = raw.trim();
    const start = row.start + offset + (content ? raw.indexOf(content) : 0);
    const end = Math.min(row.end, start + (content ? content.length : raw.length + 1));
    if (index > 0 || content) cells.push({ span: { start, end }, origin: inCell(content, start) });
    offset += raw.length + 1;
  }
  return cells;
}

/** In a cell, `\|` has become one character before the inline parser sees it. */
function inCell(raw: string, start: number): ContentOrigin {
  const pipes = [...raw.matchAll(/\\\|/g)].map((match, earlier) => match.index - earlier);
  return (offset) => {
    const earlier = firstIndex(pipes, (pipe) => pipe >= offset);
    const at = start + offset + earlier;
    return { start: at, end: at + (pipes[earlier] === offset ? 2 : 1) };
  };
}
