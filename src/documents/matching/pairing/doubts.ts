/** Finds the pairs for which another item would fit about as well. No comment follows such a pair. */
import type { Block } from "../tree/blocks";
import type { Item, Versions } from "../tree/items";
import type { Likeness } from "./likeness";
import { isDistinctive, pair, pairedBeside, unpaired } from "./pairs";

/** Another item must be this similar to put a pair in doubt. */
const MIN_RIVAL_LIKENESS = 0.45;
/** A reworded item must be this much more similar to its partner than to any new item. */
const MIN_LEAD = 0.1;

export function markDoubtfulPairs(items: Versions<Item[]>, likeness: Likeness): void {
  const doubted = items.old
    .filter(({ partner }) => partner)
    .flatMap((item) => {
      const twins = twinsInPlace(items, item);
      return twins.length > 0 || hasRival(items, item, likeness) ? [item, ...twins] : [];
    });
  for (const item of [...doubted, ...strayLines(items)])
    if (item.partner) pair(item, item.partner, true);
}

/** The items of the new version that are next to an old item's neighbours. */
function inPlaceOf({ old, fresh }: Versions<Item[]>, { index }: Item): Item[] {
  return [-1, 1].flatMap((step) => fresh[(old[index + step]?.partner?.index ?? NaN) - step] ?? []);
}

/** The equal headings, other than its partner, that now stand beside a heading's neighbours. */
function twinsInPlace(items: Versions<Item[]>, item: Item): Item[] {
  const inPlace = item.block.level ? inPlaceOf(items, item) : [];
  return inPlace.filter((other) => other !== item.partner && other.key === item.key);
}

function hasRival(items: Versions<Item[]>, a: Item, likeness: Likeness): boolean {
  if (a.whole) return false;
  const b = a.partner as Item;
  const isAlike = (other: Item, least = 0): boolean =>
    likeness.of(a, other) >= Math.max(least, MIN_RIVAL_LIKENESS);
  if (a.key !== b.key && !a.key.includes(b.key.trim())) {
    const own = likeness.of(a, b);
    const isFree = (other: Item): boolean =>
      !other.partner ||
      (other !== b && isAlike(b) && likeness.of(other.partner, other) < likeness.of(a, other));
    // A partner that still has all of its text need only be the most similar.
    const lead = b.key.includes(a.key.trim()) ? -Number.EPSILON : MIN_LEAD;
    const rivals = likeness.candidates(a, "fresh").filter(isFree);
    if (rivals.some((other) => isAlike(other, own - lead))) return true;
  }
  return (
    !isDistinctive(a) &&
    unpaired(inPlaceOf(items, a)).some((other) => isAlike(other)) &&
    !keepsNeighbour(items, a, b)
  );
}

/** Whether the nearest paired item, before or after, is the same in both versions. */
function keepsNeighbour({ old, fresh }: Versions<Item[]>, a: Item, b: Item): boolean {
  return [-1, 1].some(
    (step) => pairedBeside(old, a, step)?.partner === pairedBeside(fresh, b, step),
  );
}

/** Lines of one code block that went to several blocks, where another of those has an equal line. */
function strayLines({ old, fresh }: Versions<Item[]>): Item[] {
  const listingOf = (item?: Item): Block | undefined =>
    item?.block.parent?.tag === "pre" ? item.block.parent : undefined;
  const collect = <Value>(
    items: Item[],
    valueOf: (item: Item) => Value | undefined,
  ): Map<Block | undefined, Set<Value>> => {
    const byListing = new Map<Block | undefined, Set<Value>>();
    for (const item of items) {
      const [listing, value] = [listingOf(item), valueOf(item)];
      if (listing && value)
        byListing.set(listing, (byListing.get(listing) ?? new Set()).add(value));
    }
    return byListing;
  };
  const heirs = collect(old, ({ partner }) => listingOf(partner));
  const spareLines = collect(unpaired(fresh), ({ key }) => key);
  return old.filter(
    (item) =>
      item.partner &&
      [...(heirs.get(listingOf(item)) ?? [])].some(
        (heir) => heir !== listingOf(item.partner) && spareLines.get(heir)?.has(item.key),
      ),
  );
}
