/** Takes one change back out of a block that has been changed again since. */
import { glyphsOf } from "../../glyphs";
import type { Unit } from "../../markup";
import { combine, hunksIgnoringFormat, overlap, type Meeting } from "./merge";
import { hunksBetween, type Hunk } from "../sequences";

export interface Step {
  before: readonly Unit[];
  after: readonly Unit[];
}

/** Keeps all that others changed in `now`. Words of the step that they rewrote stay as theirs. */
export function undoIn(now: readonly Unit[], step: Step): { units?: Unit[]; collided: boolean } {
  const meet = (mine: Hunk, other: Hunk, all: readonly Hunk[]): Meeting => {
    if (isCutShort(step, now, mine, other)) return "ours";
    // Without our words, what they wrote on both sides of them, or just ahead, would run together.
    const isAhead =
      other.end === mine.start &&
      (other.start === other.end || all.some(({ start }) => start === mine.end));
    const leavesNoTrace = mine.from === mine.to || mine.start === mine.end;
    return overlap(mine, other) || (isAhead && leavesNoTrace) ? "collision" : "apart";
  };
  return combine({ base: step.after, ours: step.before, theirs: now }, meet);
}

/**
 * How many characters of `now` the step does not explain. It may have been made on any of the
 * `known` wordings of its block, so what sets those apart does not count.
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

/** How many characters set `now` apart from the step's result or its beginning. */
function distanceFromResult(step: Step, now: readonly Unit[]): number {
  const own = hunksBetween(step.after, step.before);
  return hunksIgnoringFormat(step.after, now)
    .filter((other) => !own.some((mine) => isCutShort(step, now, mine, other)))
    .map(({ start, end, from, to }) => longerOf(step.after.slice(start, end), now.slice(from, to)))
    .reduce((sum, size) => sum + size, 0);
}

/** A word that was replaced counts once, or a reworded block would seem further than a lost one. */
export function longerOf(...lists: (readonly Unit[])[]): number {
  const sizeOf = (units: readonly Unit[]): number =>
    units.reduce((sum, { text }) => sum + (text ? glyphsOf(text).length : 1), 0);
  return Math.max(...lists.map(sizeOf));
}

/** They have only the start of what we typed: they read the file before the rest was saved. */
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
  return (
    overlap(mine, other) &&
    sticksOut.every(({ key }) => key === " ") &&
    glyphs(after, other.end, mine.end) === "" &&
    ours.startsWith(left) &&
    // What was there before we typed is not ours to miss.
    !glyphs(before, mine.from, mine.to).endsWith(ours.slice(left.length))
  );
}
