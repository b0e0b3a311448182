/** Divides a notebook into the parts that can each be put back as they were, leaving valid JSON. */
import type { Span } from "../../../contract/places";
import type { Versions } from "../../matching/tree/items";
import { contains, firstIndex, intersect, pointAt, slice } from "../../spans";
import { applySplices, inOrderApart, spliceBetween, type Splice } from "../../splice/splice";
import type { CellPair } from "./cellPairs";
import { spanOf } from "./json";
import type { NotebookDocument, PlacedCell } from "./notebookDocument";

/** A cell's source, the rest of it, its place in the list, or all that is outside the cells. */
export type Part = `${"source" | "rest" | "place"} ${number}` | "notebook";

export type Side = keyof Versions<unknown>;

export class CellParts {
  constructor(
    private readonly documents: Versions<NotebookDocument>,
    private readonly pairs: ReadonlyMap<PlacedCell, CellPair>,
  ) {}

  /** A cell that came or went is one part. */
  of(placed: PlacedCell, kind: "source" | "rest" | "place"): Part {
    const { old, fresh } = this.pairOf(placed);
    return `${old && fresh ? kind : "place"} ${old ? old.number : -placed.number}`;
  }

  pairOf(placed: PlacedCell): CellPair {
    return this.pairs.get(placed) as CellPair;
  }

  cellsUnder(side: Side, span: Span): PlacedCell[] {
    const { cells } = this.documents[side];
    return cells.slice(
      firstIndex(cells, ({ end }) => end > span.start),
      firstIndex(cells, ({ start }) => start >= span.end),
    );
  }

  under(side: Side, span: Span): Part[] {
    const cells = this.cellsUnder(side, span);
    const parts = cells.flatMap((placed) => {
      const source = sourceIn(placed);
      const meetsSource = intersect(source, span);
      if (meetsSource && contains(source, span)) return this.of(placed, "source");
      return [this.of(placed, "rest"), ...(meetsSource ? [this.of(placed, "source")] : [])];
    });
    const isAmongCells = cells.length > 0 && contains(this.list(side), span);
    return isAmongCells ? parts : [...parts, "notebook"];
  }

  /** The splices of the new version that put parts back. */
  restoring(parts: ReadonlySet<Part>): Splice[] {
    const { old, fresh } = this.documents;
    const first = fresh.cells.find((placed) => this.pairOf(placed).stayed);
    if (!first) return [spliceBetween(fresh.text, old.text)];
    const leaves = (placed: PlacedCell): boolean => parts.has(this.of(placed, "place"));
    const splices = fresh.cells.flatMap((placed, index): Splice[] => {
      const { old: was, stayed } = this.pairOf(placed);
      if (stayed || !leaves(placed)) return was ? this.inCell(parts, was, placed) : [];
      // Each cell takes along the comma that faces the first cell that stayed.
      return placed.start < first.start
        ? [{ start: placed.start, end: fresh.cells[index + 1]?.start ?? 0, text: "" }]
        : [{ start: fresh.cells[index - 1]?.end ?? 0, end: placed.end, text: "" }];
    });

    const comma = `,${/\s*$/.exec(fresh.text.slice(0, this.list("fresh").start))?.[0]}`;
    let after: PlacedCell | undefined;
    for (const was of old.cells) {
      const { fresh: is, stayed } = this.pairOf(was);
      if (stayed) after = is;
      if (stayed || !leaves(was)) continue;
      const json = is ? this.restored(parts, was, is) : was.cell.json;
      const text = after ? comma + json : json + comma;
      splices.push({ ...pointAt(after?.end ?? first.start), text });
    }
    if (parts.has("notebook")) {
      const [was, is] = [this.list("old"), this.list("fresh")];
      splices.push(
        ...replacing(fresh.text, { start: 0, end: is.start }, old.text.slice(0, was.start)),
        ...replacing(
          fresh.text,
          { start: is.end, end: fresh.text.length },
          old.text.slice(was.end),
        ),
      );
    }
    return inOrderApart(splices);
  }

  /** From the first cell to the last. */
  private list(side: Side): Span {
    const { cells } = this.documents[side];
    return { start: cells[0]?.start ?? 0, end: cells.at(-1)?.end ?? 0 };
  }

  /** The source and the rest have splices of their own, since two Reverts may each take one. */
  private inCell(parts: ReadonlySet<Part>, was: PlacedCell, is: PlacedCell): Splice[] {
    const { old, fresh } = this.documents;
    const wanted = thirdsOf(was).map((span) => slice(old.text, span));
    return thirdsOf(is).flatMap((span, third) =>
      parts.has(this.of(is, third === 1 ? "source" : "rest"))
        ? replacing(fresh.text, span, wanted[third] ?? "")
        : [],
    );
  }

  private restored(parts: ReadonlySet<Part>, was: PlacedCell, is: PlacedCell): string {
    return spliced(is, this.inCell(parts, was, is));
  }
}

function sourceIn({ start, cell }: PlacedCell): Span {
  const source = spanOf(cell.sourceField.value);
  return { start: start + source.start, end: start + source.end };
}

/** What is ahead of a cell's source, the source, and what is behind it. */
function thirdsOf(placed: PlacedCell): Span[] {
  const source = sourceIn(placed);
  return [
    { start: placed.start, end: source.start },
    source,
    { start: source.end, end: placed.end },
  ];
}

function replacing(text: string, span: Span, wanted: string): Splice[] {
  if (slice(text, span) === wanted) return [];
  return [shiftedBy(span.start, spliceBetween(slice(text, span), wanted))];
}

export function shiftedBy(by: number, { start, end, text }: Splice): Splice {
  return { start: start + by, end: end + by, text };
}

/** A cell's JSON after some splices of its notebook. */
export function spliced({ start, cell }: PlacedCell, splices: readonly Splice[]): string {
  return applySplices(
    cell.json,
    splices.map((splice) => shiftedBy(-start, splice)),
  );
}
