import { diffArrays } from "diff";
import type { Unit } from "../../contract/markup";

/** Units `start` to `end` of one list stand where another list has `from` to `to`. */
export interface Hunk {
  start: number;
  end: number;
  from: number;
  to: number;
}

/** Past this many differences, all between the first and the last counts as replaced. */
const MAX_DIFFERENCES = 500;

export function hunksBetween(
  old: readonly { key: string }[],
  fresh: readonly { key: string }[],
): Hunk[] {
  const shorter = Math.min(old.length, fresh.length);
  let head = 0;
  while (head < shorter && old[head]?.key === fresh[head]?.key) head++;
  let tail = 0;
  while (head + tail < shorter && old.at(-1 - tail)?.key === fresh.at(-1 - tail)?.key) tail++;
  const keys = (units: typeof old): string[] =>
    units.slice(head, units.length - tail).map(({ key }) => key);
  const changes = diffArrays(keys(old), keys(fresh), { maxEditLength: MAX_DIFFERENCES });
  if (!changes)
    return [{ start: head, end: old.length - tail, from: head, to: fresh.length - tail }];

  const hunks: Hunk[] = [];
  let [start, from] = [head, head];
  for (const { added, removed, count } of changes) {
    const [end, to] = [added ? start : start + count, removed ? from : from + count];
    const last = hunks.at(-1);
    if ((added || removed) && last?.end === start && last.to === from)
      Object.assign(last, { end, to });
    else if (added || removed) hunks.push({ start, end, from, to });
    [start, from] = [end, to];
  }
  return hunks;
}

/**
 * Makes our change to `base` in `theirs`, or answers undefined when both changed the same place.
 * What we left alone is `theirs`' own units, so callers can tell those by identity. With
 * `wholeTexts`, their change claims all the text node that it is in, as a script's does.
 */
export function merge(
  base: readonly Unit[],
  ours: readonly Unit[],
  theirs: readonly Unit[],
  wholeTexts = false,
): Unit[] | undefined {
  return combine(base, ours, theirs, { wholeTexts, skipCollisions: false });
}

/** Our version, with those of their changes that do not collide with it. */
export function mergePreferringOurs(
  base: readonly Unit[],
  ours: readonly Unit[],
  theirs: readonly Unit[],
): Unit[] | undefined {
  return combine(base, theirs, ours, { wholeTexts: false, skipCollisions: true });
}

function combine(
  base: readonly Unit[],
  ours: readonly Unit[],
  theirs: readonly Unit[],
  { wholeTexts, skipCollisions }: { wholeTexts: boolean; skipCollisions: boolean },
): Unit[] | undefined {
  const theirHunks = hunksBetween(base, theirs);
  const claimed = wholeTexts ? theirHunks.map((other) => widen(other, base, theirs)) : theirHunks;
  const keys = (units: readonly Unit[], { from, to }: Hunk): string =>
    units
      .slice(from, to)
      .map(({ key }) => key)
      .join("");
  const merged: Unit[][] = [];
  let copied = 0;
  for (const hunk of hunksBetween(base, ours)) {
    const isSame = (other: Hunk): boolean =>
      other.start === hunk.start &&
      other.end === hunk.end &&
      keys(theirs, other) === keys(ours, hunk);
    if (!wholeTexts && theirHunks.some(isSame)) continue;
    if (claimed.some((other) => collide(hunk, other, base))) {
      if (skipCollisions) continue;
      return undefined;
    }
    const earlier = theirHunks.findLast((other) => other.end <= hunk.start);
    const shift = earlier ? earlier.to - earlier.end : 0;
    merged.push(theirs.slice(copied, hunk.start + shift), ours.slice(hunk.from, hunk.to));
    copied = hunk.end + shift;
  }
  const units = [...merged.flat(), ...theirs.slice(copied)];
  return theirHunks.length === 0 || imbalance(units) === imbalance(theirs) ? units : undefined;
}

function widen(hunk: Hunk, base: readonly Unit[], theirs: readonly Unit[]): Hunk {
  const changed = [...base.slice(hunk.start, hunk.end), ...theirs.slice(hunk.from, hunk.to)];
  if (!changed.some((unit) => unit.text)) return hunk;
  let { start, end } = hunk;
  while (base[start - 1]?.text) start--;
  while (base[end]?.text) end++;
  return { ...hunk, start, end };
}

/** Text put right beside words that the other side changed belongs to those words. */
function collide(a: Hunk, b: Hunk, base: readonly Unit[]): boolean {
  const touches = (point: Hunk, other: Hunk): boolean =>
    point.start === point.end &&
    ((point.start === other.start && (other.start === other.end || !!base[other.start]?.text)) ||
      (point.start === other.end && !!base[other.end - 1]?.text));
  return (a.start < b.end && b.start < a.end) || touches(a, b) || touches(b, a);
}

/** The tags that do not pair up, which a merge of two changes of formatting could leave. */
function imbalance(units: readonly Unit[]): string {
  const open: string[] = [];
  for (const { token } of units) {
    if ("open" in token) open.push(token.open);
    else if ("close" in token && open.at(-1) === token.close) open.pop();
    else if ("close" in token) open.push(`/${token.close}`);
  }
  return open.join();
}
