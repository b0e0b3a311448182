/** Helpers that the pairing steps share. */
import type { Item, Versions } from "../tree/items";

/** Text this long is hardly ever written twice by chance. */
const DISTINCTIVE_LENGTH = 20;

export function pair(old: Item, fresh: Item, doubtful = false): void {
  Object.assign(old, { partner: fresh, doubtful });
  Object.assign(fresh, { partner: old, doubtful });
}

export function unpaired(items: readonly Item[]): Item[] {
  return items.filter(({ partner }) => !partner);
}

export function isDistinctive({ key }: Item): boolean {
  return key.length > DISTINCTIVE_LENGTH;
}

/** False if either item's heading has a partner that is not the other item's heading. */
export function sectionsAgree({ section: a }: Item, { section: b }: Item): boolean {
  return a?.partner === b || !(a?.partner ?? b?.partner);
}

/** The stretches of unpaired items that lie between the same two neighbours in both versions. */
export function gapsBetween({ old, fresh }: Versions<Item[]>): Versions<Item[]>[] {
  const gaps: Versions<Item[]>[] = [];
  for (let start = 0; start < old.length; start++) {
    const end = endOfUnpaired(old, start);
    if (end === start) continue;
    const from = (old[start - 1]?.partner?.index ?? -1) + 1;
    const to = endOfUnpaired(fresh, from);
    if (to > from && old[end]?.partner === fresh[to])
      gaps.push({ old: old.slice(start, end), fresh: fresh.slice(from, to) });
    start = end;
  }
  return gaps;
}

/** The nearest item that has a partner, going back (`step` is -1) or forward (1). */
export function pairedBeside(
  items: readonly Item[],
  { index }: Item,
  step: number,
): Item | undefined {
  let at = index + step;
  while (items[at] && !items[at]?.partner) at += step;
  return items[at];
}

function endOfUnpaired(items: readonly Item[], start: number): number {
  let end = start;
  while (end < items.length && !items[end]?.partner) end++;
  return end;
}
