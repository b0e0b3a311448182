/** The words that came and went between two versions, and where they are on the page. */
import { glyphsOf } from "../../contract/glyphs";
import type { ChangeMark } from "../../contract/pageMessages";
import type { GlyphAddress, Span } from "../../contract/places";
import { Alignment, type Pair } from "../carry/alignment";
import type { SourceDocument } from "../document";
import { visibleText } from "../locate";
import { linesOfBlock, sourceSpan, type ShownLine } from "../shownLines";
import { firstIndex, lengthOf, slice, trim } from "../spans";
import type { Revisions } from "./checkEdit";

const BREAK = "\n\n";

type Locate = (offset: number) => GlyphAddress | number | undefined;

export function changesInDocument({ then, now, alignment }: Revisions): ChangeMark[] {
  // With the blocks beside each change, so that what was removed has something to stand next to.
  const linesOf = (document: SourceDocument, side: keyof Pair): ShownLine[] => {
    const blocks = alignment.hunks.flatMap(({ [side]: { start, end } }) =>
      document.blocksIn({ start: start - 1, end: end + 1 }),
    );
    return [...new Set(blocks)].flatMap((block) => linesOfBlock(document, block));
  };
  const textOf = (lines: ShownLine[]): string => lines.map(({ text }) => text).join(BREAK);
  const lines = linesOf(now, "new");
  let length = 0;
  const offsets = lines.map(
    ({ text }) => (length += text.length + BREAK.length) - text.length - BREAK.length,
  );
  return marksBetween(textOf(linesOf(then, "old")), textOf(lines), (offset) => {
    const index = firstIndex(offsets, (start) => start > offset) - 1;
    const [line, at] = [lines[index], offset - (offsets[index] ?? 0)];
    const placement =
      line && visibleText(now, sourceSpan(line, { start: at, end: at + 1 }))?.placement;
    return placement && "first" in placement ? placement.first : undefined;
  });
}

/** For a page with no source map. A place is a count of the glyphs ahead of it. */
export function changesInText(then: string, now: string): ChangeMark[] {
  const [old, fresh] = [then, now].map((text) => text.replaceAll("\n", BREAK)) as [string, string];
  let [counted, glyphs] = [0, 0];
  return marksBetween(old, fresh, (offset) => {
    const between = glyphsOf(fresh.slice(Math.min(counted, offset), Math.max(counted, offset)));
    glyphs += Math.sign(offset - counted) * between.length;
    counted = offset;
    return glyphs;
  });
}

function marksBetween(old: string, fresh: string, locate: Locate): ChangeMark[] {
  const { kept } = new Alignment(old, fresh);
  return [...kept, undefined].flatMap((next, index): ChangeMark[] => {
    const previous = kept[index - 1];
    const gap = (side: keyof Pair, text: string): Span => ({
      start: previous?.[side].end ?? 0,
      end: next?.[side].start ?? text.length,
    });
    const gone = slice(old, gap("old", old));
    const removed = gone.trim().replaceAll(BREAK, "\n");
    const added = trim(fresh, gap("new", fresh));
    const isAdded = lengthOf(added) > 0;
    if (!removed && !isAdded) return [];
    // Removed words stay on the line that they ended. All else goes ahead of what follows it.
    const endsLine = previous && (!next || (/\n\s*$/.test(gone) && !/^\s*\n/.test(gone)));
    const side = !isAdded && endsLine ? "after" : "before";
    const offset = side === "after" ? gap("new", fresh).start - 1 : added.start;
    const first = offset < fresh.length ? locate(offset) : undefined;
    const last = isAdded ? locate(added.end - 1) : undefined;
    const ownLine =
      !isAdded && /^\s*\n[^]*\n\s*$/.test(`${previous ? "" : "\n"}${gone}${next ? "" : "\n"}`);
    return [{ removed, ownLine, side, first: first ?? null, last: last ?? null }];
  });
}
