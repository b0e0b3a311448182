/** The file as a tree of blocks, with the Markdown that each block and each unit is written as. */
import type { Span } from "../../../../contract/places";
import { tagOf, type Unit } from "../../../markup";
import { hullOf, pointAt, slice, trim } from "../../../spans";
import type { MarkdownDocument } from "../markdownDocument";
import {
  attributesOf,
  blocksOf,
  FOOTNOTE,
  isLine,
  isTitle,
  type Block,
  type SourceBlock,
} from "./blockTree";
import { placedUnits, type PlacedUnit } from "./markdownUnits";

/** Where a unit of a line is written. The spans of a line's units leave no gaps between them. */
export interface Spelling extends Span {
  line: SourceBlock;
  index: number;
}

/** An address that is its own link has no tags among the units, but may have brackets. */
const OPENS_ADDRESS = /[<[](?:\w+:\/\/|www\.|[^\s@<>[\]]+@)/y;
const CLOSES_ADDRESS = />|\]\([^()\s]*\)|\]\[[^\]]*\]/y;
const IS_FOOTNOTE = /^<dr-block[^>]* data-(?:unused-)?footnote=/;
const REST_OF_LINE = /[^\r\n]*/y;
const TRAILING_SPACE = /[ \t]+(?![^\r\n])/y;

export class SourceTree {
  readonly spellings = new Map<Unit, Spelling>();
  /** By their start tags. */
  readonly blocks = new Map<Unit | undefined, SourceBlock>();
  private readonly units = new Map<number, PlacedUnit[]>();
  private readonly opened = new Map<number, SourceBlock[]>();

  constructor(readonly document: MarkdownDocument) {}

  unitsOf(block: number): PlacedUnit[] {
    const units = this.units.get(block) ?? withoutWayBack(placedUnits(this.document, block));
    this.units.set(block, units);
    return units;
  }

  /** What a top-level block of the document holds. */
  open(block: number): SourceBlock[] {
    const start = this.document.parts[block]?.span.start ?? 0;
    let blocks = this.opened.get(block);
    if (blocks) return blocks;
    blocks = blocksOf(this.unitsOf(block)).map((each) => this.place(each, true, start));
    const { span, sealed = "" } = this.seal(block);
    if (IS_FOOTNOTE.test(sealed))
      blocks = [{ tag: FOOTNOTE, units: [], children: blocks, span, isRaw: false }];
    this.opened.set(block, blocks);
    return blocks;
  }

  /** The new content of a top-level block. That of a footnote stays inside its label. */
  within(block: number, children: Block[]): Block[] {
    const [old] = this.open(block);
    return old?.tag === FOOTNOTE ? [{ tag: FOOTNOTE, units: [], children, old }] : children;
  }

  /** A top-level block that stays as it is, and so needs no source map. */
  seal(block: number): SourceBlock {
    const { document } = this;
    const span = this.withTrailingSpace(
      trim(document.text, document.parts[block]?.span ?? pointAt(0)),
    );
    const sealed = document.html(block);
    return { tag: "dr-block", units: [], children: [], span, isRaw: false, sealed };
  }

  private place(block: Block, isInRaw: boolean, near: number): SourceBlock {
    const units = withSpansApart(block.units as PlacedUnit[]);
    if (isLine(block)) {
      const line = { ...block, children: [], isRaw: isInRaw, span: this.spanOfLine(units) };
      return this.spell(line, units);
    }
    const element = units[0]?.element;
    const written = element && slice(this.document.text, element);
    const isRaw =
      written === undefined
        ? isInRaw
        : new RegExp(`^<${block.tag}[\\s/>]`, "i").test(written.slice(0, 12));
    const children = block.children.map((each) => this.place(each, isRaw, element?.start ?? near));
    this.extendTitle(children);
    const span =
      element ?? (children[0] ? hullOf(children.map((each) => each.span)) : pointAt(near));
    const placed = { ...block, children, isRaw, span: this.withTrailingSpace(span) };
    const [only] = children;
    const isPlainParagraph = block.tag === "p" && !isRaw && !attributesOf(units[0]).class;
    if (isPlainParagraph && only && children.length === 1)
      this.spell(Object.assign(only, { span }), only.units as PlacedUnit[]);
    for (const child of children) child.parent = placed;
    this.blocks.set(units[0], placed);
    return placed;
  }

  /** The signs that end a title, as in `[!NOTE]`, must stay on its line. */
  private extendTitle([title, next]: SourceBlock[]): void {
    if (!title || title.isRaw || !isTitle(title)) return;
    const end = title.span.end + this.lengthAt(REST_OF_LINE, title.span.end);
    if (end <= (next?.span.start ?? end)) title.span = { start: title.span.start, end };
  }

  private spanOfLine(units: readonly PlacedUnit[]): Span {
    const [first, last] = [units[0], units.at(-1)] as [PlacedUnit, PlacedUnit];
    const opens = first.text && this.lengthAt(OPENS_ADDRESS, first.span.start - 1) > 0;
    const closes = last.text ? this.lengthAt(CLOSES_ADDRESS, last.span.end) : 0;
    return { start: first.span.start - (opens ? 1 : 0), end: last.span.end + closes };
  }

  /** Markup that is no unit of its own, such as the padding of code, goes with its neighbour. */
  private spell(line: SourceBlock, units: readonly PlacedUnit[]): SourceBlock {
    let { start } = line.span;
    for (const [index, unit] of units.entries()) {
      const next = units[index + 1];
      const end = next ? this.boundaryBetween(unit, next) : line.span.end;
      this.spellings.set(unit, { line, index, start, end: Math.max(start, end) });
      start = Math.max(start, end);
    }
    line.span = this.withTrailingSpace(line.span);
    return line;
  }

  /** Words get typed over, so markup goes with a tag or a space. Only an address keeps its own. */
  private boundaryBetween(unit: PlacedUnit, next: PlacedUnit): number {
    const [from, to] = [unit.span.end, next.span.start];
    if (to <= from) return to;
    if (unit.text.trim()) return Math.min(to, from + this.lengthAt(CLOSES_ADDRESS, from));
    if (next.text.trim())
      return this.lengthAt(OPENS_ADDRESS, to - 1) > 0 && tagOf(unit.token) !== "a" ? to - 1 : to;
    return unit.text ? from : to;
  }

  private withTrailingSpace({ start, end }: Span): Span {
    return { start, end: end + this.lengthAt(TRAILING_SPACE, end) };
  }

  private lengthAt(pattern: RegExp, offset: number): number {
    pattern.lastIndex = Math.max(0, offset);
    return pattern.exec(this.document.text)?.[0].length ?? 0;
  }
}

/** The numbers of the blocks in the order of the file. The page shows footnotes last. */
export function inFileOrder({ parts }: MarkdownDocument): number[] {
  const startOf = (block: number): number => parts[block]?.span.start ?? 0;
  let reached = 0;
  return [...parts.keys()]
    .sort((a, b) => startOf(a) - startOf(b))
    .filter((block) => {
      const { start, end } = parts[block]?.span ?? pointAt(0);
      return start >= reached && end > start && (reached = end) > 0;
    });
}

/** A tag whose source is shown beside it has the same span as that text, and leaves it to the text. */
function withSpansApart(units: PlacedUnit[]): PlacedUnit[] {
  let limit = Infinity;
  for (const unit of units.toReversed()) {
    if (unit.span.end > limit) unit.span = { start: Math.min(unit.span.start, limit), end: limit };
    limit = unit.span.start;
  }
  return units;
}

/** The link from a footnote back to the text is the page's, and not in the file. */
function withoutWayBack(units: PlacedUnit[]): PlacedUnit[] {
  return attributesOf(units.at(-2)).class === "footnote-back" ? units.slice(0, -2) : units;
}
