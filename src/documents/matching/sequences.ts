/** Diffs two lists, such as the sentences, words, cells or tags of two versions. */
import { diffArrays } from "diff";

/** The indices of the same item in the old list and in the new one. */
export type Link = [old: number, fresh: number];

/** One difference: items `start` to `end` of the old list became `from` to `to` of the new. */
export interface Hunk {
  start: number;
  end: number;
  from: number;
  to: number;
}

/** With more differences than this, a stretch counts as replaced. That keeps the cost linear. */
const MAX_DIFFERENCES = 400;

export function hunksBetween(
  old: readonly { key: string }[],
  fresh: readonly { key: string }[],
): Hunk[] {
  const links = commonItems(
    old.map(({ key }) => key),
    fresh.map(({ key }) => key),
  );
  return hunksAround(links, { start: 0, end: old.length, from: 0, to: fresh.length });
}

/**
 * The differences in a stretch, which are whatever lies between its links. Links must be in order.
 */
export function hunksAround(links: readonly Link[], within: Hunk): Hunk[] {
  const hunks: Hunk[] = [];
  let { start, from } = within;
  for (const [end, to] of [...links, [within.end, within.to] as const]) {
    if (end > start || to > from) hunks.push({ start, end, from, to });
    [start, from] = [end + 1, to + 1];
  }
  return hunks;
}

/**
 * Links the equal items of two lists, in order. A plain shortest diff can link the wrong one of two
 * equal items. So items that occur only once are linked first, and repeated ones are then linked
 * between those.
 */
export function commonItems(old: readonly string[], fresh: readonly string[]): Link[] {
  const links: Link[] = [];
  const linkStart = ({ start, end, from, to }: Hunk): Hunk => {
    while (start < end && from < to && old[start] === fresh[from]) links.push([start++, from++]);
    return { start, end, from, to };
  };
  const linkEnd = ({ start, end, from, to }: Hunk): Hunk => {
    while (start < end && from < to && old[end - 1] === fresh[to - 1]) links.push([--end, --to]);
    return { start, end, from, to };
  };
  // The equal end is not linked yet, because a final full stop should go with the word before it.
  const rest = linkStart({ start: 0, end: old.length, from: 0, to: fresh.length });
  const landmarks = longestInOrder(uniqueLinks(old, fresh, rest), ([at]) => old[at]?.length);
  const between = hunksAround(landmarks, rest).flatMap((gap) =>
    shortestDiff(old, fresh, linkEnd(linkStart(gap))),
  );
  return links.concat(landmarks, between).sort((a, b) => a[0] - b[0]);
}

/**
 * Picks the links with the most total weight that do not cross each other. `links` must be in the
 * order of the old list.
 */
export function longestInOrder(
  links: readonly Link[],
  weightOf: (link: Link) => number | undefined,
): Link[] {
  interface Chain {
    link: Link;
    weight: number;
    previous?: Chain;
  }
  const heavier = (a?: Chain, b?: Chain): Chain | undefined =>
    b && b.weight > (a?.weight ?? -1) ? b : a;
  const size = links.reduce((most, [, at]) => Math.max(most, at + 1), 0);
  // A Fenwick tree, which gives the best chain that ends before an index in logarithmic time.
  const best = new Map<number, Chain | undefined>();
  let last: Chain | undefined;
  for (const link of links) {
    let previous: Chain | undefined;
    for (let at = link[1]; at > 0; at -= at & -at) previous = heavier(previous, best.get(at));
    const chain = { link, previous, weight: (previous?.weight ?? 0) + (weightOf(link) ?? 1) };
    for (let at = link[1] + 1; at <= size; at += at & -at)
      best.set(at, heavier(best.get(at), chain));
    last = heavier(last, chain);
  }
  const kept: Link[] = [];
  for (; last; last = last.previous) kept.push(last.link);
  return kept.reverse();
}

function uniqueLinks(old: readonly string[], fresh: readonly string[], within: Hunk): Link[] {
  const indexOnce = (items: readonly string[], start: number, end: number): Map<string, number> => {
    const index = new Map<string, number>();
    for (const [at, item] of items.slice(start, end).entries())
      index.set(item, index.has(item) ? -1 : start + at);
    return index;
  };
  const inFresh = indexOnce(fresh, within.from, within.to);
  return [...indexOnce(old, within.start, within.end)]
    .map(([item, at]): Link => [at, inFresh.get(item) ?? -1])
    .filter(([at, other]) => at >= 0 && other >= 0);
}

function shortestDiff(old: readonly string[], fresh: readonly string[], within: Hunk): Link[] {
  const { start, end, from, to } = within;
  if (start === end || from === to) return [];
  const [removed, added] = [old.slice(start, end), fresh.slice(from, to)];
  // Items that only one side has cannot match. Leaving them out keeps the diff of a rewrite small.
  const shared = (items: string[], others: string[]): number[] => {
    const known = new Set(others);
    return items.flatMap((item, at) => (known.has(item) ? at : []));
  };
  const [oldAt, freshAt] = [shared(removed, added), shared(added, removed)];
  const changes = diffArrays(
    oldAt.map((at) => removed[at]),
    freshAt.map((at) => added[at]),
    { maxEditLength: MAX_DIFFERENCES },
  );
  const links: Link[] = [];
  let [a, b] = [0, 0];
  for (const change of changes ?? []) {
    if (change.added) b += change.count;
    else if (change.removed) a += change.count;
    else {
      for (let left = change.count; left > 0; left--)
        links.push([start + (oldAt[a++] ?? 0), from + (freshAt[b++] ?? 0)]);
    }
  }
  // If leaving every item in its position matches as many, that is the likelier answer.
  const inPlace = oldAt.filter((at) => removed[at] === added[at]);
  return removed.length === added.length && inPlace.length >= links.length
    ? inPlace.map((at) => [start + at, from + at])
    : links;
}
