/** Makes edits in the source of cells. Markdown's writer makes each, and here it becomes JSON. */
import type { SentEdit } from "../../../contract/stored/storedReview";
import type { EditWriter, WriterContext } from "../../apply/editWriter";
import { PartlySkipped, Skipped, UNSUPPORTED } from "../../apply/skipped";
import { commonEnds } from "../../commonEnds";
import { applySplices, inOrderApart, type Splice } from "../../splice/splice";
import { markdownEditWriter } from "../markdown/apply/markdownEditWriter";
import type { Cell } from "./cell";
import type { NotebookDocument, PlacedCell } from "./notebookDocument";

export function notebookEditWriter(document: NotebookDocument, context: WriterContext): EditWriter {
  const accepted = new Map<PlacedCell, { groups: (readonly SentEdit[])[]; splice: Splice }>();
  const cellOf = (edit: SentEdit): PlacedCell => {
    const origin = edit.change?.from ?? edit.change?.to?.origin ?? edit.origin;
    return sourceAround(document, context.place(origin, edit).start);
  };
  return {
    add(edits) {
      const placed = cellOf(edits[0] as SentEdit);
      const groups = [...(accepted.get(placed)?.groups ?? []), edits];
      const writer = markdownEditWriter(placed.cell.markdown, within(placed, document, context));
      const unfinished = groups.map((group) => addSome(writer, group)).at(-1);
      const { start, end, text } = spliceFor(placed.cell, unfenced(placed.cell, writer.text()));
      const splice = { start: placed.start + start, end: placed.start + end, text };
      accepted.set(placed, { groups, splice });
      if (unfinished) throw unfinished;
    },
    text: () =>
      applySplices(document.text, inOrderApart([...accepted.values()].map(({ splice }) => splice))),
  };
}

/** Returns the error of a group that was made in part, since that part is to be kept. */
function addSome(writer: EditWriter, group: readonly SentEdit[]): PartlySkipped | undefined {
  try {
    return void writer.add(group);
  } catch (error) {
    if (error instanceof PartlySkipped) return error;
    throw error;
  }
}

function sourceAround(document: NotebookDocument, offset: number): PlacedCell {
  const placed = document.cellAround(offset);
  if (!placed || placed.cell.describe(offset - placed.start).field !== "source")
    throw new Skipped("It is not in the source of a cell. Change what makes this text.");
  if (!placed.cell.source.text.trim()) throw new Skipped(UNSUPPORTED);
  return placed;
}

/** The same context, with its places in one cell's Markdown. */
function within(
  placed: PlacedCell,
  document: NotebookDocument,
  outer: WriterContext,
): WriterContext {
  const indexAt = (offset: number): number => placed.cell.wrapped.indexAt(offset - placed.start);
  return {
    ...outer,
    place(origin, edit) {
      const { start, end, tag } = outer.place(origin, edit);
      if (sourceAround(document, start) !== placed)
        throw new Skipped("It reaches into another cell. Make it by hand.");
      return { start: indexAt(start), end: indexAt(end), tag };
    },
  };
}

/** Anything that was put outside the fence of a code cell would need a cell of its own. */
function unfenced({ fence: [before, after] }: Cell, markdown: string): string {
  const source = markdown.slice(before.length, markdown.length - after.length);
  if (!source.trim()) throw new Skipped("It leaves its cell empty. Remove the cell by hand.");
  const leavesFence = after !== "" && source.includes(after.trim());
  if (markdown !== before + source + after || leavesFence) throw new Skipped(UNSUPPORTED);
  return source;
}

/** Replaces the lines of a cell's source that differ, and writes them as the cell's others are. */
function spliceFor({ json, source, sourceField: { value } }: Cell, wanted: string): Splice {
  const old = source.text;
  const { head, tail } = commonEnds(old, wanted);
  const start = head === 0 ? 0 : old.lastIndexOf("\n", head - 1) + 1;
  // The lines' last end stays, so that the splice ends inside a string that it leaves open.
  const kept = /\n[^]*/.exec(old.slice(old.length - tail))?.[0].length ?? 0;
  const first = value.children?.[0];
  const joint = first ? `",${json.slice(value.offset + 1, first.offset)}"` : "";
  const lines = wanted.slice(start, wanted.length - kept).split("\n");
  const text = lines.map((line) => JSON.stringify(line).slice(1, -1)).join(`\\n${joint}`);
  // A file that has only ASCII in it was saved with escapes for the rest.
  const isAscii = /\\u(?!00[0-7])/.test(json) && !/[^\p{ASCII}]/u.test(json);
  return {
    ...source.sourceOf({ start, end: old.length - kept }),
    text: isAscii ? text.replace(/[\u0080-\uffff]/g, escaped) : text,
  };
}

function escaped(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
