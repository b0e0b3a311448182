/**
 * Finds each item's partner in the other version. The steps run from the surest evidence to the
 * weakest, and each builds on the pairs found before it. When the answer is unclear, an item is
 * left without a partner, or the pair is marked as doubtful.
 */
import type { Item, Versions } from "../tree/items";
import { markDoubtfulPairs, markStrayLines } from "./doubts";
import { saysTheSame } from "./keptWords";
import { Likeness } from "./likeness";
import { pairAlike } from "./pairAlike";
import { gapsBetween, isDistinctive, pair, sectionsAgree, unpaired } from "./pairs";

/** When several items in a row changed in place, each must keep this share of its words. */
const MIN_LIKENESS_IN_ROW = 0.3;
/** The most items that a gap may have for each to be compared with all the others. */
const MAX_COMPARED = 16;

export function pairItems(items: Versions<Item[]>): void {
  const likeness = new Likeness(items);
  const pairEqual = (): void => {
    pairHeadings(items);
    pairBesideNeighbours(items);
    pairUnique(items, sectionOf);
    pairEqualInGaps(items);
    pairBesideNeighbours(items);
  };
  const pairUniqueEverywhere = (): void =>
    pairUnique(
      items,
      (item) => isDistinctive(item) || !isFragment(item) || undefined,
      (old, fresh) => isDistinctive(old) || hasKnownPlace(items, old, fresh),
    );
  pairUnique(items, (item) => isDistinctive(item) || undefined);
  pairUniqueEverywhere();
  pairAlike(items, likeness, "only new text");
  pairUniqueEverywhere();
  pairEqual();
  pairUniqueEverywhere();
  pairContained(items);
  pairAlike(items, likeness, "any text");
  pairEqual();
  pairInPlace(items, likeness);
  pairEqual();
  markDoubtfulPairs(items, likeness);
  // The leftovers take up spare lines, but they also show which blocks a listing went to.
  markStrayLines(items);
  pairLeftovers(items, likeness);
  markStrayLines(items);
}

/**
 * Whether a neighbour supports the pair. Short text with all-new neighbours may be equal by chance.
 */
function hasKnownPlace({ old, fresh }: Versions<Item[]>, a: Item, b: Item): boolean {
  return [-1, 1].some((step) => {
    const [one, other] = [old[a.index + step], fresh[b.index + step]];
    return one?.key === other?.key || (one?.partner ?? other?.partner) !== undefined;
  });
}

/**
 * A line of code, or one with no words. If it is short, like a closing brace, its text alone proves
 * nothing.
 */
function isFragment({ block }: Item): boolean {
  return block.parent?.tag === "pre" || !/[\p{L}\p{N}]/u.test(block.source);
}

/**
 * Names an item's section the same way in both versions, by the old version's heading. It is true
 * above the first heading, and undefined if the heading has no partner yet.
 */
function sectionOf({ section }: Item, side: keyof Versions<Item>): Item | true | undefined {
  return !section || (side === "old" ? section.partner && section : section.partner);
}

/**
 * Pairs two equal items if no other item in their scope equals them. Items with no scope are
 * skipped.
 */
function pairUnique(
  items: Versions<Item[]>,
  scopeOf: (item: Item, side: keyof Versions<Item>) => unknown,
  accepts: (old: Item, fresh: Item) => boolean = () => true,
): void {
  for (const { old, fresh } of equalGroups(items, scopeOf)) {
    const [a, b] = [old[0], fresh[0]];
    if (a && b && old.length + fresh.length === 2 && accepts(a, b)) pair(a, b);
  }
}

function equalGroups(
  items: Versions<Item[]>,
  scopeOf: (item: Item, side: keyof Versions<Item>) => unknown,
): Versions<Item[]>[] {
  const scopes = new Map<unknown, Map<string, Versions<Item[]>>>();
  for (const side of ["old", "fresh"] as const) {
    for (const item of unpaired(items[side])) {
      const scope = scopeOf(item, side);
      if (scope === undefined) continue;
      const groups = scopes.get(scope) ?? new Map<string, Versions<Item[]>>();
      const group = groups.get(item.key) ?? { old: [], fresh: [] };
      scopes.set(scope, groups.set(item.key, group));
      group[side].push(item);
    }
  }
  return [...scopes.values()].flatMap((groups) => [...groups.values()]);
}

/**
 * Pairs repeated headings, such as "Example", by which one is still above most of the same text.
 */
function pairHeadings({ old }: Versions<Item[]>): void {
  const votes = new Map<Item, Map<Item | undefined, number>>();
  const vote = (heading: Item | undefined, other: Item | undefined): void => {
    if (!heading || heading.partner) return;
    const counts = votes.get(heading) ?? new Map<Item | undefined, number>();
    votes.set(heading, counts.set(other, (counts.get(other) ?? 0) + 1));
  };
  for (const { section, partner } of old) {
    if (!partner) continue;
    vote(section, partner.section);
    vote(partner.section, section);
  }
  const winner = (heading?: Item): Item | undefined => {
    const counts = [...((heading && votes.get(heading)) ?? [])];
    const all = counts.reduce((sum, [, count]) => sum + count, 0);
    return counts.find(([, count]) => count * 2 > all)?.[0];
  };
  for (const heading of unpaired(old)) {
    const other = winner(heading);
    if (other?.key === heading.key && !other.partner && winner(other) === heading)
      pair(heading, other);
  }
}

/**
 * Pairs equal items that come right after, or right before, two items that are already partners.
 */
function pairBesideNeighbours({ old, fresh }: Versions<Item[]>): void {
  const claims: [Item, Item][] = [];
  for (const anchor of old) {
    for (const step of anchor.partner ? [1, -1] : []) {
      let [a, b] = [anchor, anchor.partner as Item];
      for (;;) {
        const [nextA, nextB] = [old[a.index + step], fresh[b.index + step]];
        if (!nextA || !nextB || nextA.partner || nextB.partner || nextA.key !== nextB.key) break;
        const isTied = (from: Item, to: Item): boolean =>
          step > 0 ? belongsWith(to, from) : belongsWith(from, to);
        const endsSameSection =
          step < 0 && a.block.level && nextA.section?.partner === nextB.section;
        if (!endsSameSection && !(isTied(a, nextA) && isTied(b, nextB))) break;
        if (!sectionsAgree(nextA, nextB)) break;
        claims.push([(a = nextA), (b = nextB)]);
      }
    }
  }
  const claimed = new Map<Item, Item | null>();
  for (const [a, b] of claims) {
    claimed.set(a, (claimed.has(a) ? claimed.get(a) : b) === b ? b : null);
    claimed.set(b, (claimed.has(b) ? claimed.get(b) : a) === a ? a : null);
  }
  for (const [a, b] of claims) if (claimed.get(a) === b && claimed.get(b) === a) pair(a, b);
}

/**
 * Whether an item belongs with the one before it. A heading does only if it is a subheading of that
 * one, and a line of code only within its own code block.
 */
function belongsWith(item: Item, previous: Item): boolean {
  if (item.block.level) return item.section === previous;
  const isInListing = [item, previous].some(({ block }) => block.parent?.tag === "pre");
  return !isInListing || item.block.parent === previous.block.parent;
}

/** Pairs the equal items of a gap in order, where both versions have the same number of them. */
function pairEqualInGaps(items: Versions<Item[]>): void {
  for (const { old, fresh } of gapsBetween(items)) {
    const sourceOf = ({ block, whole }: Item): string => (whole ? block.source : block.text);
    for (const group of equalGroups({ old, fresh }, () => true)) {
      // If some copies are gone, use their numbering ("Step 2", "Step 3") to tell the rest apart.
      const twins =
        group.old.length === group.fresh.length ? [group] : equalGroups(group, sourceOf);
      for (const same of twins.filter((each) => each.old.length === each.fresh.length)) {
        for (const [a, b] of byPosition(same)) if (sectionsAgree(a, b)) pair(a, b);
      }
    }
    if (old.length !== fresh.length) continue;
    for (const [a, b] of byPosition({ old, fresh }))
      if (b.key === a.key && !a.partner && !b.partner && sectionsAgree(a, b)) pair(a, b);
  }
}

/**
 * Pairs two items if one contains the other word for word, as after a split, a join or an addition.
 */
function pairContained(items: Versions<Item[]>): void {
  const holds = (a: Item, b: Item): boolean => isDistinctive(b) && a.key.includes(b.key.trim());
  for (const { old, fresh } of gapsBetween(items)) {
    if (old.length + fresh.length > MAX_COMPARED) continue;
    const pairHeld = (shorter: Item[], longer: Item[]): void => {
      for (const item of shorter.filter(({ whole }) => !whole)) {
        const [holder, another] = longer.filter((other) => holds(other, item) && !other.whole);
        const hasTwin = shorter.some((other) => other !== item && other.key === item.key);
        if (holder && !another && !hasTwin && !holder.partner && !item.partner) pair(item, holder);
      }
    };
    pairHeld(old, fresh);
    pairHeld(fresh, old);
  }
}

/** Pairs the items of a gap by position, when both versions have the same number of them. */
function pairInPlace(items: Versions<Item[]>, likeness: Likeness): void {
  const wentToNeighbour = (item: Item, others: Item[], { index }: Item): boolean =>
    [others[index - 1], others[index + 1]].some(
      (other) => other?.partner && !saysTheSame(other) && likeness.isMostlyIn(item, other),
    );
  // Two items with little in common may be a rewrite, unless one's words went into a neighbour.
  const isRewritten = (a: Item, b: Item): boolean =>
    a.block.tag === b.block.tag &&
    !wentToNeighbour(a, items.fresh, b) &&
    !wentToNeighbour(b, items.old, a);
  for (const gap of gapsBetween(items)) {
    const pairs = byPosition(gap);
    const fits = ([a, b]: [Item, Item]): boolean =>
      !a.whole &&
      !b.whole &&
      (likeness.of(a, b) >= MIN_LIKENESS_IN_ROW || (pairs.length === 1 && isRewritten(a, b)));
    if (gap.old.length === gap.fresh.length && pairs.every(fits))
      for (const [a, b] of pairs) pair(a, b);
  }
}

/**
 * Pairs what is left, as doubtful. That keeps the list of changes short, but no comment follows
 * such a pair.
 */
function pairLeftovers(items: Versions<Item[]>, likeness: Likeness): void {
  const pairTwins = (twins: Versions<Item[]>): void => {
    for (const [a, b] of byPosition(twins)) pair(a, b, true);
  };
  for (const gap of gapsBetween(items)) equalGroups(gap, () => true).forEach(pairTwins);
  equalGroups(items, (item) => isDistinctive(item) || item.whole || undefined).forEach(pairTwins);
  const isEmptyRow = ({ block }: Item): boolean => block.tag === "tr" && !block.text.trim();
  const fits = (a: Item, b: Item): boolean =>
    likeness.of(a, b) >= MIN_LIKENESS_IN_ROW || (isEmptyRow(a) && isEmptyRow(b));
  for (const [a, b] of gapsBetween(items).flatMap(byPosition))
    if (!a.whole && !b.whole && fits(a, b)) pair(a, b, true);
}

/** The first of each list, the second of each, and so on. */
function byPosition({ old, fresh }: Versions<Item[]>): [Item, Item][] {
  return old.flatMap((item, index): [Item, Item][] => (fresh[index] ? [[item, fresh[index]]] : []));
}
