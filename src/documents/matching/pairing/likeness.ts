/** How alike two items are, and which items are worth comparing with one at all. */
import { withoutCounter, type Item, type Versions } from "../tree/items";
import { LETTERS } from "../tree/words";

/** A word in more items than this says little about where one of them went. */
const MAX_SHARERS = 32;
const MAX_CANDIDATES = 6;
/** A block that was not opened is only ever a rival, and a long one is no rival of a line. */
const MAX_WHOLE_LENGTH = 2000;

interface Bag {
  weights: Map<string, number>;
  total: number;
}

export class Likeness {
  private readonly bags = new Map<Item, Bag>();
  private readonly indexes: Partial<Versions<Map<string, Item[]>>> = {};

  constructor(private readonly items: Versions<Item[]>) {}

  /** The share of their words that two items have in common, from 0 to 1. */
  of(a: Item, b: Item): number {
    const [mine, theirs] = [this.bagOf(a), this.bagOf(b)];
    const [small, large] = mine.total < theirs.total ? [mine, theirs] : [theirs, mine];
    let shared = 0;
    for (const [word, weight] of small.weights) {
      const other = large.weights.get(word);
      if (other) shared += weight + other;
    }
    return shared / (mine.total + theirs.total || 1);
  }

  isMostlyIn(item: Item, other: Item): boolean {
    const words = [...this.bagOf(item).weights.keys()];
    const { weights } = this.bagOf(other);
    return words.filter((word) => weights.has(word)).length * 2 > words.length;
  }

  wordCount(item: Item): number {
    return this.bagOf(item).weights.size;
  }

  /** The items of one version that share most of an item's rarer words. */
  candidates(item: Item, side: keyof Versions<Item>): Item[] {
    const index = (this.indexes[side] ??= this.indexOf(this.items[side]));
    const hits = new Map<Item, number>();
    for (const word of this.bagOf(item).weights.keys()) {
      const sharers = index.get(word) ?? [];
      if (sharers.length > MAX_SHARERS) continue;
      for (const other of sharers) hits.set(other, (hits.get(other) ?? 0) + 1);
    }
    const share = ([other, count]: [Item, number]): number =>
      count / (this.wordCount(item) + this.wordCount(other));
    return [...hits]
      .sort((a, b) => share(b) - share(a))
      .slice(0, MAX_CANDIDATES)
      .map(([other]) => other);
  }

  private indexOf(items: readonly Item[]): Map<string, Item[]> {
    const index = new Map<string, Item[]>();
    for (const item of items) {
      for (const word of this.bagOf(item).weights.keys())
        if (!index.get(word)?.push(item)) index.set(word, [item]);
    }
    return index;
  }

  /** A first word is most often a label, so it counts twice. */
  private bagOf(item: Item): Bag {
    let bag = this.bags.get(item);
    if (bag) return bag;
    const { block, whole } = item;
    const isLong = whole && block.end - block.start > MAX_WHOLE_LENGTH;
    const text = isLong ? "" : whole ? block.source : withoutCounter(block);
    const words = [...new Set(text.toLowerCase().match(LETTERS))];
    bag = {
      weights: new Map(words.map((word, index) => [word, index === 0 ? 2 : 1])),
      total: words.length && words.length + 1,
    };
    this.bags.set(item, bag);
    return bag;
  }
}
