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

  /** Where a point in one of the later parts will be once they are joined. */
  joined(node: Node | null, offset: number): Glyph | undefined {
    const tail = this.tails.find((each) => each.node === node);
    return tail && this.isIntact ? { node: this.node, offset: tail.offset + offset } : undefined;
  }

  /**
   * If the first part has changed, a script has set the whole text again, so the other parts are
   * dropped.
   */
  join(): void {
    if (this.isIntact) this.node.appendData(this.tails.map(({ node }) => node.data).join(""));
    for (const { node } of this.tails) node.remove();
  }

  private get isIntact(): boolean {
    return this.node.data === this.head;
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

/** The browser carries a selection through a split, but drops it with a part that is removed. */
export function joinKeepingSelection(splits: readonly SplitText[]): void {
  if (splits.length === 0) return;
  const selection = getSelection() as Selection;
  const joined = (node: Node | null, offset: number): Glyph | undefined =>
    splits.flatMap((split) => split.joined(node, offset) ?? [])[0];
  const anchor = joined(selection.anchorNode, selection.anchorOffset);
  const focus = joined(selection.focusNode, selection.focusOffset);
  for (const split of splits) split.join();
  const { anchorNode, anchorOffset, focusNode, focusOffset } = selection;
  if (!(anchor ?? focus) || !anchorNode || !focusNode) return;
  selection.setBaseAndExtent(
    anchor?.node ?? anchorNode,
    anchor?.offset ?? anchorOffset,
    focus?.node ?? focusNode,
    focus?.offset ?? focusOffset,
  );
}
