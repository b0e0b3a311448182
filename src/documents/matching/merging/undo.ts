/** Undoes one of our changes (a `Step`) in a block that someone else has changed since. */
import { glyphsOf } from "../../glyphs";
import type { Unit } from "../../markup";
import { intersect } from "../../spans";
import { hunksBetween, type Hunk } from "../sequences";
import { combine, hunksIgnoringFormat, type Meeting } from "./merge";

export interface Step {
  before: readonly Unit[];
  after: readonly Unit[];
}

/**
 * Undoes `step` in `now`, keeping what others changed. Words of ours that they rewrote stay too.
 */
export function undoIn(now: readonly Unit[], step: Step): { units?: Unit[]; collided: boolean } {
  const meet = (mine: Hunk, other: Hunk, all: readonly Hunk[]): Meeting => {
    if (isCutShort(step, now, mine, other)) return "ours";
    // Removing our words would join up what they wrote around them, so that counts as a conflict.
    const isAhead =
      other.end === mine.start &&
      (other.start === other.end || all.some(({ start }) => start === mine.end));
    const leavesNoTrace = mine.from === mine.to || mine.start === mine.end;
    return intersect(mine, other) || (isAhead && leavesNoTrace) ? "collision" : "apart";
  };
  return combine({ base: step.after, ours: step.before, theirs: now }, meet);
}

/**
 * How many characters of `now` are not explained by the step. The step may have been made on any of
 * the `known` earlier wordings of the block, so differences between those are not counted.
 */
export function distanceFrom(
  step: Step,
  now: readonly Unit[],
  known: readonly (readonly Unit[])[] = [],
): number {
  const distance = distanceFromResult(step, now);
  if (distance === 0 || known.length === 0) return distance;
  const { units, collided } = undoIn(now, step);
  if (!units || collided) return distance;
  const unchanged = known.map((wording) => ({ before: wording, after: wording }));
  return Math.min(distance, ...unchanged.map((each) => distanceFromResult(each, units)));
}

/**
 * How many characters differ between `now` and the step's result. A partly typed step counts as
 * equal.
 */
function distanceFromResult(step: Step, now: readonly Unit[]): number {
  const own = hunksBetween(step.after, step.before);
  return hunksIgnoringFormat(step.after, now)
    .filter((other) => !own.some((mine) => isCutShort(step, now, mine, other)))
    .map(({ start, end, from, to }) => longerOf(step.after.slice(start, end), now.slice(from, to)))
    .reduce((sum, size) => sum + size, 0);
}

/**
 * The length of the longest list, and not the sum, so that rewording costs no more than deleting.
 */
export function longerOf(...lists: (readonly Unit[])[]): number {
  const sizeOf = (units: readonly Unit[]): number =>
    units.reduce((sum, { text }) => sum + (text ? glyphsOf(text).length : 1), 0);
  return Math.max(...lists.map(sizeOf));
}

/**
 * Whether they have only the start of what we typed, because they read the file before we finished.
 */
function isCutShort(
  { before, after }: Step,
  now: readonly Unit[],
  mine: Hunk,
  other: Hunk,
): boolean {
  const glyphs = (units: readonly Unit[], start: number, end: number): string =>
    glyphsOf(
      units
        .slice(start, end)
        .map(({ text }) => text)
        .join(""),
    );
  const [ours, left] = [glyphs(after, other.start, other.end), glyphs(now, other.from, other.to)];
  const sticksOut = [...after.slice(other.start, mine.start), ...after.slice(mine.end, other.end)];
  const isTheirPicture = ({ key, token }: Unit): boolean =>
    "atom" in token && token.atom !== "br" && !after.some((unit) => unit.key === key);
  return (
    intersect(mine, other) &&
    !now.slice(other.from, other.to).some(isTheirPicture) &&
    sticksOut.every(({ key }) => key === " ") &&
    glyphs(after, other.end, mine.end) === "" &&
    ours.startsWith(left) &&
    // If the missing end was there before we typed, they deleted it themselves.
    !glyphs(before, mine.from, mine.to).endsWith(ours.slice(left.length))
  );
}
