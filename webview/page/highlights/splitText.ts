/** Splits a text node so that elements can go between its parts, and joins it again later. */
import { firstIndex } from "../../../src/documents/spans";
import type { Glyph } from "../sourceMap/text";

export interface Cut {
  offset: number;
  between: Element;
}

export class SplitText {
  /** The parts after the first, in order, each with the offset at which it began. */
  private readonly tails: Glyph[] = [];
  private readonly head: string;

  /** `cuts` must be in order. */
  constructor(
    private readonly node: Text,
    cuts: readonly Cut[],
  ) {
    this.cut({ node, offset: 0 }, cuts);
    this.head = node.data;
  }

  /** Where a glyph of the whole node is now. */
  find(glyph: Glyph): Glyph {
    const tail = this.tails[firstIndex(this.tails, ({ offset }) => offset > glyph.offset) - 1];
    return tail ? { node: tail.node, offset: glyph.offset - tail.offset } : glyph;
  }

  /**
   * If the first part has changed, a script has set the whole text again, so the other parts are
   * dropped.
   */
  join(): void {
    if (this.node.data === this.head)
      this.node.appendData(this.tails.map(({ node }) => node.data).join(""));
    for (const { node } of this.tails) node.remove();
  }

  /**
   * Cuts in the middle first. Each cut copies its text, so cutting from one end would take
   * quadratic time.
   */
  private cut(part: Glyph, cuts: readonly Cut[]): void {
    const index = cuts.length >> 1;
    const cut = cuts[index];
    if (!cut) return;
    const tail = { node: part.node.splitText(cut.offset - part.offset), offset: cut.offset };
    tail.node.before(cut.between);
    this.cut(part, cuts.slice(0, index));
    this.tails.push(tail);
    this.cut(tail, cuts.slice(index + 1));
  }
}
