/**
 * A Jupyter notebook, as version 4 of nbformat defines it. Each text in it is decoded into an
 * `Excerpt` and rendered as Markdown, and that map is then traced back through the JSON's escapes.
 */
import { findNodeAtLocation, type Node } from "jsonc-parser";
import type { NotebookCell } from "../../../contract/agent/batch";
import type { Span } from "../../../contract/places";
import { commonEnds } from "../../commonEnds";
import { revisionOf, shifted, type MappedElement, type RenderedDocument } from "../../document";
import { firstIndex, hullOf, overlap, slice } from "../../spans";
import { Cell, cellIn } from "./cell";
import { checkKeys, Fields, layoutOfJson, listIn, Malformed, parseJson } from "./json";
import { isCount, refusal, refusalAt, spanOf } from "./json";
import { foldedField } from "./outputs";
import { withAttribute, type Piece } from "./pieces";

export interface PlacedCell extends Span {
  cell: Cell;
  /** From 1. */
  number: number;
}

interface Block {
  piece: Piece;
  /** The offset that the piece's spans count from. */
  start: number;
  /** Only the first block of a cell has one. */
  label?: string;
  elements?: readonly MappedElement[];
}

export class NotebookDocument implements RenderedDocument {
  readonly isPlainText = false;
  readonly revision: string;
  readonly parts: RenderedDocument["parts"];
  readonly definitions: string;
  readonly cells: PlacedCell[] = [];
  private readonly blocks: Block[] = [];
  /** The fields that are outside the cells. */
  private rest: Block[] = [];
  private language = "";
  private laidOut?: string;

  /** Cells that are the same in `previous` are not rendered again. */
  constructor(
    readonly text: string,
    previous?: NotebookDocument,
  ) {
    this.revision = revisionOf(text);
    // Editors make a new notebook as an empty file.
    const isRevised = previous !== undefined && this.reviseCell(previous);
    if (!isRevised && text.trim()) this.reading(0, () => this.read(parseJson(text), previous));
    this.parts = this.blocks.map(({ piece: { span, tag }, start }) => ({
      span: { start: start + span.start, end: start + span.end },
      tag,
    }));
    const definitions = new Set(this.blocks.flatMap(({ piece }) => piece.definitions ?? []));
    this.definitions = [...definitions].sort().join();
  }

  get layout(): string {
    return (this.laidOut ??= layoutOfJson(this.text));
  }

  withText(text: string): NotebookDocument {
    return text === this.text ? this : new NotebookDocument(text, this);
  }

  blocksIn(span: Span): number[] {
    const blocks: number[] = [];
    this.parts.forEach((part, block) => overlap(part.span, span) > 0 && blocks.push(block));
    return blocks;
  }

  html(index: number): string {
    const { piece, label } = this.blocks[index] ?? {};
    const html = piece?.html() ?? "";
    return label ? withAttribute(html, "data-cell", label) : html;
  }

  elements(index: number): readonly MappedElement[] {
    const block = this.blocks[index];
    if (!block) return [];
    return (block.elements ??= block.piece.elements().map((each) => shifted(each, block.start)));
  }

  cellAround(offset: number): PlacedCell | undefined {
    const placed = this.cells[firstIndex(this.cells, ({ end }) => end > offset)];
    return placed && placed.start <= offset ? placed : undefined;
  }

  cellAt(span: Span): NotebookCell | undefined {
    const shown = this.blocksIn(span).map((block) => this.parts[block]?.span ?? span);
    const offset = shown.length > 0 ? Math.max(span.start, hullOf(shown).start) : span.start;
    const placed = this.cellAround(offset);
    return placed && { number: placed.number, ...placed.cell.describe(offset - placed.start) };
  }

  private read(root: Node, previous?: NotebookDocument): void {
    const fields = new Fields(root, "the notebook");
    checkKeys(root);
    checkVersion(fields.takeIf("nbformat", isCount)?.value.value);
    fields.takeIf("nbformat_minor", isCount);
    this.language = languageOf(root);
    const earlier = previous?.language === this.language ? previous.cells : [];
    const known = new Map(earlier.map(({ cell }) => [cell.json, cell]));
    for (const span of listIn(fields.require("cells")).map(spanOf)) {
      const json = slice(this.text, span);
      // A copy, since a cell that pointed into the text would keep every revision of it in memory.
      const read = (): Cell => new Cell(structuredClone(json), this.language);
      const cell = known.get(json) ?? this.reading(span.start, read);
      this.addCell(cell, span.start);
    }
    const pieces = fields.rest.flatMap((field) => foldedField(this.text, field));
    this.addRest(pieces.map((piece) => ({ piece, start: 0 })));
  }

  /** Reads only the one cell that differs, if that is all and it is still valid. */
  private reviseCell(previous: NotebookDocument): boolean {
    const { head, tail } = commonEnds(previous.text, this.text);
    const old = previous.cellAround(head - 1);
    if (!old || previous.text.length - tail >= old.end) return false;
    const growth = this.text.length - previous.text.length;
    const json = structuredClone(this.text.slice(old.start, old.end + growth));
    const fresh = cellIn(json, previous.language);
    if (!fresh) return false;
    this.language = previous.language;
    const shiftAt = (offset: number): number => (offset > old.start ? growth : 0);
    for (const each of previous.cells)
      this.addCell(each === old ? fresh : each.cell, each.start + shiftAt(each.start));
    this.addRest(
      previous.rest.map(({ piece, start }) => ({
        piece,
        start: start + shiftAt(start + piece.span.start),
      })),
    );
    return true;
  }

  private addCell(cell: Cell, start: number): void {
    const number = this.cells.length + 1;
    this.cells.push({ start, end: start + cell.json.length, cell, number });
    const label = `Cell ${number}${cell.caption}`;
    for (const [index, piece] of cell.pieces.entries())
      this.blocks.push({ piece, start, label: index === 0 ? label : undefined });
  }

  private addRest(blocks: Block[]): void {
    this.rest = blocks;
    for (const [index, block] of blocks.entries())
      this.blocks.push({ ...block, label: index === 0 ? "Notebook" : undefined });
  }

  /** Gives a wrong value its place in the file. The offsets of `read` count from `start`. */
  private reading<Result>(start: number, read: () => Result): Result {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      const inCell = start > 0 ? `in cell ${this.cells.length + 1}, ` : "";
      throw refusalAt(this.text, start + error.offset, inCell + error.message);
    }
  }
}

function checkVersion(version: unknown): void {
  if (typeof version !== "number" || version === 4) return;
  const advice =
    version < 4 ? "Convert it with: jupyter nbconvert --to notebook" : "Update doc-review.";
  throw refusal(`is in notebook format ${version}, and only format 4 can be shown. ${advice}`);
}

function languageOf(root: Node): string {
  const name: unknown =
    findNodeAtLocation(root, ["metadata", "language_info", "name"])?.value ??
    findNodeAtLocation(root, ["metadata", "kernelspec", "language"])?.value;
  // Markdown would draw these two, and not list them.
  return typeof name === "string" && /^(?!math$|mermaid$)[\w+#-]+$/i.test(name) ? name : "";
}
