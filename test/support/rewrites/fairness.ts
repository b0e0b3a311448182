/**
 * Keeps the truth to what a reader of the two texts alone could work out.
 *
 * A step is taken back if it leads to one of these coincidences:
 * - A block is deleted, or loses most of its words, and a new block turns up beside the same
 *   surviving neighbour. That reads as a rewrite in place. The same goes for a table's columns.
 * - A deleted or reworded block shares half its words with some other new or reworded block, and
 *   neither is closer to its true counterpart. That reads as a move, perhaps with an edit.
 *
 * So `equally` lists only:
 * - Twins. A block with the commented block's exact words and tag, or one that had them, if its
 *   neighbours speak for it at least as well as they do for the true story of either block.
 *   Twins that all stay in order between the same neighbours are told apart by that order.
 *   For a cell, it is the cell in the same column of a twin row.
 * - The other pieces of a split paragraph, unless the comment's words are all in one piece.
 */
import type { Lineage, Unit } from "./lineage";

/** The share of words that two blocks have in common, from 0 to 1. */
function likeness(first: Unit, second: Unit): number {
  if (first.text === second.text) return 1;
  const unmatched = new Map<string, number>();
  for (const term of first.terms) unmatched.set(term, (unmatched.get(term) ?? 0) + 1);
  let shared = 0;
  for (const term of second.terms) {
    const left = unmatched.get(term);
    if (!left) continue;
    unmatched.set(term, left - 1);
    shared++;
  }
  return (2 * shared) / (first.terms.length + second.terms.length);
}

const recognisable = 0.5;

/** The nearest landmark on each side, named by its unit in the original. */
type Place = [above: Unit | undefined, below: Unit | undefined];

function placesAmong(lineage: Lineage, isLandmark: (original: Unit) => boolean) {
  const places = new Map<Unit, Place>();
  const survey = (units: Unit[], landmarksIn: (unit: Unit) => Unit[]) => {
    let above: Unit | undefined;
    for (const unit of units) {
      places.set(unit, [above, undefined]);
      above = landmarksIn(unit).at(-1) ?? above;
    }
    let below: Unit | undefined;
    for (const unit of units.toReversed()) {
      places.get(unit)![1] = below;
      below = landmarksIn(unit)[0] ?? below;
    }
  };
  survey(lineage.before, (original) => [original].filter(isLandmark));
  survey(lineage.after, (heir) => lineage.originsOf(heir).filter(isLandmark));
  return function sharedNeighbours(first: Unit, second: Unit) {
    return places.get(first)!.filter((near, side) => near === places.get(second)![side]).length;
  };
}

function columnReplaced(lineage: Lineage): boolean {
  const hasOthers = (row: Unit, other: Unit) =>
    row.passages.some((cell) => !other.passages.some(({ id }) => id === cell.id));
  return lineage.before.some(
    (row) =>
      row.passages === row.columns &&
      lineage.heirsOf(row).some((heir) => hasOthers(row, heir) && hasOthers(heir, row)),
  );
}

export function hasCoincidence(lineage: Lineage): boolean {
  const trueLikeness = new Map<Unit, number>();
  const measure = (unit: Unit, counterparts: Unit[]) =>
    trueLikeness.set(unit, Math.max(0, ...counterparts.map((other) => likeness(unit, other))));
  for (const original of lineage.before) measure(original, lineage.heirsOf(original));
  for (const heir of lineage.after) measure(heir, lineage.originsOf(heir));
  const isChanged = (unit: Unit) => trueLikeness.get(unit)! < 1;
  const sharedNeighbours = placesAmong(lineage, (unit) => trueLikeness.get(unit)! >= recognisable);

  const couldBeMistaken = (original: Unit, other: Unit) => {
    const origins = lineage.originsOf(other);
    if (!original.columns !== !other.columns) return false;
    // Either it is the true heir, or they were twins, which `twinFinder` settles by their places.
    if (origins.some(({ text, tag }) => text === original.text && tag === original.tag))
      return false;
    const truth = Math.max(trueLikeness.get(original)!, trueLikeness.get(other)!);
    if (truth < recognisable && sharedNeighbours(original, other) > 0) return true;
    return likeness(original, other) >= Math.max(truth, recognisable);
  };
  const changedHeirs = lineage.after.filter(isChanged);
  return (
    columnReplaced(lineage) ||
    lineage.before
      .filter(isChanged)
      .some((original) => changedHeirs.some((other) => couldBeMistaken(original, other)))
  );
}

const idsOf = (units: Unit[]) => [...new Set(units.map(({ id }) => id))].join();

function textBeside(unit: Unit, units: Unit[], skips: (unit: Unit) => boolean) {
  const others = units.filter((other) => other === unit || !skips(other));
  const index = others.indexOf(unit);
  return [others[index - 1]?.text, others[index + 1]?.text];
}

/** Makes a function that lists the twins which cannot be ruled out for a block of the original. */
export function twinFinder(lineage: Lineage): (original: Unit) => Unit[] {
  const keyOf = ({ tag, text }: Unit) => `${tag} ${text}`;
  const counts = new Map<string, number>();
  for (const key of lineage.before.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  const sharedNeighbours = placesAmong(
    lineage,
    (unit) => counts.get(keyOf(unit)) === 1 && lineage.heirsOf(unit).length > 0,
  );

  return (original) => {
    const isTwin = (unit: Unit) => unit.tag === original.tag && unit.text === original.text;
    const heirs = lineage.heirsOf(original);
    const twins = lineage.after.filter(
      (unit) => isTwin(unit) || lineage.originsOf(unit).some(isTwin),
    );
    const inSamePlace = (unit: Unit) => sharedNeighbours(original, unit) === 2;
    const orderBefore = lineage.before.filter(isTwin).filter(inSamePlace);
    const orderAfter = twins.filter(inSamePlace).flatMap((twin) => {
      const origins = lineage.originsOf(twin);
      return origins.length ? origins : twin;
    });
    if (idsOf(orderBefore) === idsOf(orderAfter)) return [];

    /** Landmarks count most. The text right beside the twins breaks a tie. */
    const evidence = (was: Unit, now: Unit) => {
      const besideBefore = textBeside(was, lineage.before, isTwin);
      const besideAfter = textBeside(now, lineage.after, (unit) => twins.includes(unit));
      const unchanged = besideBefore.filter((text, side) => text === besideAfter[side]);
      return 3 * sharedNeighbours(was, now) + unchanged.length;
    };
    return twins.filter((twin) => {
      const trueStories = [
        ...heirs.map((heir) => evidence(original, heir)),
        ...lineage.originsOf(twin).map((origin) => evidence(origin, twin)),
      ];
      return !heirs.includes(twin) && evidence(original, twin) >= Math.max(...trueStories);
    });
  };
}
