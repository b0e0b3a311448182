/**
 * Pairs items that were reworded. The further an item has moved, the more of its words it must
 * keep.
 */
import type { Item, Versions } from "../tree/items";
import type { Likeness } from "./likeness";
import { gapsBetween, pair, sectionsAgree, unpaired } from "./pairs";

/** The share of words that two items must have in common, by how close their positions are. */
const MIN_SHARE = { sameGap: 0.4, sameNeighbour: 0.5, sameSection: 0.65, elsewhere: 0.7 };
type Nearness = keyof typeof MIN_SHARE;
/** How much better a pair must score than the next best candidate. */
const MIN_LEAD = 0.1;
/**
 * An item with fewer words than this is not paired far from its place: it may be similar by chance.
 */
const MIN_MOVED_WORDS = 4;
/** In a gap with more items than this, only those that share rare words are compared. */
const MAX_GAP = 8;

/**
 * With "only new text", an item that the other version has word for word is left for a later step.
 */
export function pairAlike(
  items: Versions<Item[]>,
  likeness: Likeness,
  which: "only new text" | "any text",
): void {
  const openIn = (own: Item[], others: Item[]): Set<Item> => {
    const known = new Set(which === "any text" ? [] : unpaired(others).map(({ key }) => key));
    return new Set(unpaired(own).filter(({ key, whole }) => !whole && !known.has(key)));
  };
  const open = { old: openIn(items.old, items.fresh), fresh: openIn(items.fresh, items.old) };
  if (open.old.size === 0 || open.fresh.size === 0) return;

  const gaps = new Map<Item, Versions<Item[]>>();
  for (const gap of gapsBetween(items))
    for (const item of [...gap.old, ...gap.fresh]) gaps.set(item, gap);
  const nearness = (a: Item, b: Item): Nearness => {
    if (!sectionsAgree(a, b)) return "elsewhere";
    if (gaps.has(a) && gaps.get(a) === gaps.get(b)) return "sameGap";
    const isBeside = (step: number): boolean => {
      const neighbour = items.old[a.index + step]?.partner;
      return neighbour !== undefined && neighbour === items.fresh[b.index + step];
    };
    if (isBeside(-1) || isBeside(1)) return "sameNeighbour";
    return a.section?.partner === b.section ? "sameSection" : "elsewhere";
  };

  const bestFor = (item: Item, side: keyof Versions<Item>): Item | undefined => {
    const [own, other] =
      side === "old" ? [items.old, "fresh" as const] : [items.fresh, "old" as const];
    const inGap = gaps.get(item)?.[other] ?? [];
    const beside = [-1, 1].flatMap(
      (step) => items[other][(own[item.index + step]?.partner?.index ?? NaN) - step] ?? [],
    );
    const near = [...(inGap.length <= MAX_GAP ? inGap : []), ...beside];
    const scored = [...new Set([...near, ...likeness.candidates(item, other)])].map((candidate) => {
      const [a, b] = side === "old" ? [item, candidate] : [candidate, item];
      const place = candidate.partner ? "elsewhere" : nearness(a, b);
      const share = likeness.of(a, b);
      return { candidate, place, share, surplus: share - MIN_SHARE[place] };
    });
    const [best] = scored
      .filter(({ candidate }) => !candidate.partner)
      .sort((a, b) => b.surplus - a.surplus);
    if (!best || best.surplus < 0 || !open[other].has(best.candidate)) return undefined;
    const hasMoved = best.place !== "sameGap";
    if (best.place === "elsewhere" && likeness.wordCount(item) < MIN_MOVED_WORDS) return undefined;
    // If moved text is about as similar to a third item, we cannot tell which of them it is.
    const isRival = ({ candidate, share, surplus }: typeof best): boolean =>
      candidate !== best.candidate &&
      ((hasMoved && share > best.share - MIN_LEAD / 2) ||
        (!candidate.partner && surplus > best.surplus - MIN_LEAD));
    return scored.some(isRival) ? undefined : best.candidate;
  };

  const found = [...open.old].flatMap((a) => {
    const b = bestFor(a, "old");
    return b && bestFor(b, "fresh") === a ? [{ a, b }] : [];
  });
  for (const { a, b } of found) pair(a, b);
}
