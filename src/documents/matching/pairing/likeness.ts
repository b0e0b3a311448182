/**
 * Measures how similar two items are, and finds the few items that are worth comparing with one.
 */
import { withoutCounter, type Item, type Versions } from "../tree/items";
import { LETTERS } from "../tree/words";

/** A word that occurs in more items than this is too common to help find one of them. */
const MAX_ITEMS_PER_WORD = 32;
const MAX_CANDIDATES = 6;
/**
 * A `whole` block is compared only to rule out a wrong pair, and a long one cannot be mistaken for
 * a line.
 */
const MAX_WHOLE_LENGTH = 2000;

interface WordWeights {
  weights: Map<string, number>;
  total: number;
}

export class Likeness {
  private readonly weighted = new Map<Item, WordWeights>();
  private readonly indexes: Partial<Versions<Map<string, Item[]>>> = {};

  constructor(private readonly items: Versions<Item[]>) {}

  /** The share of their words that two items have in common, from 0 to 1. */
  of(a: Item, b: Item): number {
    const [mine, theirs] = [this.weightsOf(a), this.weightsOf(b)];
    const [small, large] = mine.total < theirs.total ? [mine, theirs] : [theirs, mine];
    let shared = 0;
    for (const [word, weight] of small.weights) {
      const other = large.weights.get(word);
      if (other) shared += weight + other;
    }
    return shared / (mine.total + theirs.total || 1);
  }

  isMostlyIn(item: Item, other: Item): boolean {
    const words = [...this.weightsOf(item).weights.keys()];
    const { weights } = this.weightsOf(other);
    return words.filter((word) => weights.has(word)).length * 2 > words.length;
  }

  wordCount(item: Item): number {
    return this.weightsOf(item).weights.size;
  }

  /** The items of one version that share most of an item's rarer words. */
  candidates(item: Item, side: keyof Versions<Item>): Item[] {
    const index = (this.indexes[side] ??= this.indexOf(this.items[side]));
    const hits = new Map<Item, number>();
    for (const word of this.weightsOf(item).weights.keys()) {
      const itemsWithWord = index.get(word) ?? [];
      if (itemsWithWord.length > MAX_ITEMS_PER_WORD) continue;
      for (const other of itemsWithWord) hits.set(other, (hits.get(other) ?? 0) + 1);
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
      for (const word of this.weightsOf(item).weights.keys())
        if (!index.get(word)?.push(item)) index.set(word, [item]);
    }
    return index;
  }

  /** An item's distinct words. The first counts twice, because it is often a label. */
  private weightsOf(item: Item): WordWeights {
    let result = this.weighted.get(item);
    if (result) return result;
    const { block, whole } = item;
    const isLong = whole && block.end - block.start > MAX_WHOLE_LENGTH;
    const text = isLong ? "" : whole ? block.source : withoutCounter(block);
    const words = [...new Set(text.toLowerCase().match(LETTERS))];
    result = {
      weights: new Map(words.map((word, index) => [word, index === 0 ? 2 : 1])),
      total: words.length && words.length + 1,
    };
    this.weighted.set(item, result);
    return result;
  }
}
