/**
 * Divides a long block at places where a shown line is sure to begin. The lines of one group can
 * then be read without the others, whose text is costly to map.
 */
import type { MappedElement } from "./document";
import { BLOCK_TAGS } from "./markup";

const USUAL_LENGTH = 4096;

/** Where a group begins, and what a reader who had begun at the top would know there. */
export interface GroupStart {
  offset: number;
  element: number;
  /** In that element's run. */
  glyph: number;
  /** The ends of the blocks that are open, the innermost last. */
  openEnds: readonly number[];
  /** The end of the last `<pre>`, in which each line of the source is a line. */
  listingEnd: number;
}

export function groupStarts(
  source: string,
  elements: readonly MappedElement[],
  usualLength = USUAL_LENGTH,
): GroupStart[] {
  const starts: GroupStart[] = [{ offset: 0, element: 0, glyph: 0, openEnds: [], listingEnd: 0 }];
  const openEnds: number[] = [];
  let listingEnd = 0;
  let earliest = (elements[0]?.span.start ?? 0) + usualLength;
  const begin = (offset: number, element: number, glyph: number): void => {
    starts.push({ offset, element, glyph, openEnds: [...openEnds], listingEnd });
    earliest = offset + usualLength;
  };

  for (const [index, element] of elements.entries()) {
    const { tag, span } = element;
    while ((openEnds.at(-1) ?? Infinity) <= span.start) openEnds.pop();
    if (BLOCK_TAGS.has(tag) && span.start >= earliest) begin(span.start, index, 0);
    if (BLOCK_TAGS.has(tag)) openEnds.push(span.end);
    if (tag === "pre") listingEnd = span.end;
    if (listingEnd <= earliest) continue;
    const runEnd = Math.min(listingEnd, elements[index + 1]?.span.start ?? Infinity);
    const from = Math.max(earliest, span.start);
    for (const { index: after } of source.slice(from, runEnd).matchAll(/[\r\n]/g)) {
      const start = from + after;
      if (start < earliest) continue;
      // A notebook's layout has line ends for its JSON, also where that is shown.
      const shown = element.run.glyphsIn({ start, end: start + 1 });
      if (shown.from >= shown.to) begin(start, index, shown.from);
    }
  }
  return starts;
}
