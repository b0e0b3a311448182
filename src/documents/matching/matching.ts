/**
 * Works out what became of each part of a document between two versions. Comments, the Changes
 * view, the outcomes of a round and saved edits all use this, so they cannot disagree.
 *
 * Terms used in this folder:
 * - `old` and `fresh` are the two versions (`new` is a keyword). `then` and `now` are their
 *   documents.
 * - An item is the piece that gets compared: a paragraph, a heading, a list item, a table row or
 *   cell, or a line of code. A larger block that is the same in both versions is one `whole` item.
 * - An item's partner is the same item in the other version.
 * - A gap is a stretch of items with no partners, between the same two neighbours in both versions.
 *
 * `tree` splits each version into items, and `pairing` finds their partners. `following` then moves
 * a comment to the new version, and `changes` lists what a reader would notice. `differences` lists
 * every piece of source that differs, and `merging` combines two changes to one block.
 */
import type { Span } from "../../contract/places";
import type { SourceDocument } from "../document";
import { firstIndex, lengthOf } from "../spans";
import { withCells } from "./pairing/cells";
import { KeptWords } from "./pairing/keptWords";
import { pairItems } from "./pairing/pairing";
import { longestInOrder, type Link } from "./sequences";
import { itemsOf, type Item, type Versions } from "./tree/items";

export class Matching implements Versions<Item[]> {
  readonly old: Item[];
  readonly fresh: Item[];
  readonly words: KeptWords;
  private moved?: Set<Item>;

  constructor(
    readonly then: SourceDocument,
    readonly now: SourceDocument,
  ) {
    const items = itemsOf(then, now);
    pairItems(items);
    ({ old: this.old, fresh: this.fresh } = withCells(items));
    this.words = new KeptWords(this);
  }

  /** The items of one version that overlap a span. */
  itemsIn(side: keyof Versions<Item>, span: Span): Item[] {
    return this[side].slice(
      firstIndex(this[side], ({ block }) => block.end > span.start),
      firstIndex(this[side], ({ block }) => block.start >= span.end),
    );
  }

  /** When two stretches change places, only the shorter one counts as having moved. */
  hasMoved(item: Item): boolean {
    if (!this.moved) {
      const paired = this.old.filter(({ partner }) => partner);
      const links = paired.map(({ index, partner }): Link => [index, partner?.index ?? 0]);
      const weightOf = ([index]: Link): number => lengthOf((this.old[index] as Item).block);
      const stayed = new Set(longestInOrder(links, weightOf).map(([index]) => index));
      const moved = paired.filter(({ index }) => !stayed.has(index));
      this.moved = new Set(moved.flatMap((each) => [each, each.partner as Item]));
    }
    return this.moved.has(item);
  }

  /** The nearest old item before or after an offset that still exists and has not moved. */
  survivorBeside(offset: number, side: "before" | "after"): Item | undefined {
    const step = side === "before" ? -1 : 1;
    let index =
      side === "before"
        ? firstIndex(this.old, ({ block }) => block.start >= offset) - 1
        : firstIndex(this.old, ({ block }) => block.end > offset);
    for (let item = this.old[index]; item; item = this.old[(index += step)])
      if (item.partner && !this.hasMoved(item)) return item;
    return undefined;
  }

  /**
   * Everything that may have replaced a span of the old version: the partners of its items,
   * wherever they are now, and any new items right beside them or in the place that the span left.
   */
  around(span: Span): Versions<Span[]> {
    const own = this.itemsIn("old", span);
    const old = new Set(own);
    const fresh = new Set(own.flatMap(({ partner }) => partner ?? []));
    const addUnpaired = (items: Item[], found: Set<Item>, from: number, step: number): number => {
      let index = from;
      for (let item = items[index]; item && !item.partner; item = items[(index += step)])
        found.add(item);
      return index;
    };
    const first = firstIndex(this.old, ({ block }) => block.end > span.start);
    for (const step of [-1, 1]) {
      for (const item of own) {
        if (item.partner && isAtEdge(item, span, step))
          addUnpaired(this.fresh, fresh, item.partner.index + step, step);
      }
      const edge = own.at(step < 0 ? 0 : -1);
      if (edge && !isAtEdge(edge, span, step)) continue;
      const beyond = addUnpaired(this.old, old, step < 0 ? first - 1 : first + own.length, step);
      const index = this.old[beyond]?.partner?.index ?? (step < 0 ? -1 : this.fresh.length);
      if (!edge?.partner) addUnpaired(this.fresh, fresh, index - step, -step);
    }
    const spans = (items: Set<Item>, spanOf: (item: Item) => Span): Span[] =>
      [...items].sort((a, b) => a.index - b.index).map(spanOf);
    const clipped = ({ block, whole }: Item): Span =>
      whole
        ? { start: Math.max(block.start, span.start), end: Math.min(block.end, span.end) }
        : block;
    return {
      old: spans(old, clipped),
      fresh: spans(fresh, ({ block, partner, whole }) =>
        partner && whole ? shifted(clipped(partner), partner) : block,
      ),
    };
  }
}

/** Moves a span inside an item to the same place in its partner. Both must have the same source. */
export function shifted({ start, end }: Span, { block, partner }: Item): Span {
  const by = (partner?.block.start ?? 0) - block.start;
  return { start: start + by, end: end + by };
}

export function isIdentical({ block, partner, whole }: Item): boolean {
  return partner !== undefined && (whole || partner.block.source === block.source);
}

/**
 * Whether a span reaches the first or last line of an item. If not, nothing new can be beside it.
 */
function isAtEdge({ block, whole }: Item, span: Span, step: number): boolean {
  if (!whole) return true;
  const beyond = step < 0 ? [block.start, span.start] : [span.end, block.end];
  return !/\n\s*\S/.test(block.document.text.slice(...beyond));
}
