/**
 * A block that was split, by us or by the other writer, is paired with just one of its halves. The
 * others look new. This widens a place in their file to take in such blocks.
 */
import { tally } from "../../common/tally";
import type { Span } from "../../contract/places";
import type { Matching } from "../matching/matching";
import { treeOf, type Block } from "../matching/tree/blocks";
import { contains, firstIndex, hullOf, intersect, slice } from "../spans";
import { unitsIn } from "./fragments";

/** How many new blocks on one side of a place are tried as parts of it. */
const MAX_NEW_BLOCKS = 3;

export class NewBlocks {
  constructor(
    private readonly matching: Matching,
    private readonly isNew: (block: Block) => boolean,
  ) {}

  /**
   * The places to compare with a site that we last saved as `saved`. An earlier save of it may have
   * had more blocks, so these are its halves, then those with the next new block, and so on.
   */
  placesFrom(span: Span, saved = ""): Span[] {
    const { start, end } = this.withOtherHalves(span, saved);
    const next = this.siblingsOf({ start, end }).filter((block) => block.start >= end);
    return [end, ...this.whileNew(next).map((block) => block.end)].map((to) => ({
      start,
      end: to,
    }));
  }

  /** Adds the new lines on each side that are at least half made of saved words which it lacks. */
  private withOtherHalves(span: Span, saved: string): Span {
    const { fresh, now } = this.matching;
    const first = firstIndex(fresh, ({ block }) => block.end > span.start);
    const next = firstIndex(fresh, ({ block }) => block.start >= span.end);
    const beside = [
      fresh.slice(Math.max(0, first - MAX_NEW_BLOCKS), first).reverse(),
      fresh.slice(next, next + MAX_NEW_BLOCKS),
    ].flatMap((items) => this.whileNew(items.map(({ block }) => block)));
    if (beside.length === 0) return span;
    const missing = without(wordsIn(saved), wordsIn(slice(now.text, span)));
    const halves = beside.filter(({ source }) => {
      const words = wordsIn(source);
      return words.length > 0 && without(words, missing).length <= words.length / 2;
    });
    if (halves.length === 0) return span;
    // The halves may be in different parents, such as two items of a list.
    const hull = hullOf([span, ...halves]);
    const { children } = treeOf(now).around(hull);
    return hullOf([hull, ...children.filter((child) => intersect(child, hull))]);
  }

  private whileNew(nearestFirst: readonly Block[]): Block[] {
    const blocks = nearestFirst.slice(0, MAX_NEW_BLOCKS);
    const firstOld = blocks.findIndex((block) => !this.isNew(block));
    return firstOld < 0 ? blocks : blocks.slice(0, firstOld);
  }

  private siblingsOf(span: Span): readonly Block[] {
    const holder = treeOf(this.matching.now).around(span);
    const top = holder.lineage.findLast((each) => each.tag && contains(span, each));
    return (top?.parent ?? holder).children;
  }
}

function wordsIn(html: string): string[] {
  return unitsIn(html).flatMap(({ text }) => (/[\p{L}\p{N}]/u.test(text) ? text : []));
}

/** Takes out one word for each of `taken`, so that a repeated word counts each time. */
function without(words: readonly string[], taken: readonly string[]): string[] {
  const counts = tally(taken);
  return words.filter((word) => {
    const left = counts.get(word) ?? 0;
    counts.set(word, left - 1);
    return left <= 0;
  });
}
