/** Works out, site by site, what would take our edits out of a file that someone else has written. */
import type { Span } from "../../contract/places";
import type { EditSplice } from "../../contract/stored/storedReview";
import type { Matching } from "../matching/matching";
import { undoIn } from "../matching/merging/undo";
import { pointAt, slice } from "../spans";
import type { Found, SavedState } from "./closestSave";
import { leadStart, SiteFinder } from "./findSites";
import { rewrite, unitsIn } from "./fragments";
import { asMove, asSplice, type Site } from "./sites";
import { applySplices, inOrderApart, withResults } from "./splice";
import { styleOf } from "./spliceWriter";

export interface History {
  /** What a site held in earlier saves, newest first. */
  earlier(site: Site): readonly SavedState[];
  /** The same for edits that no longer exist. */
  ended: readonly SavedState[];
}

/**
 * A splice that undoes one of our edits in the present file. Its `text` is what the base has there.
 */
type Reversal = EditSplice;

type Placed = Site & { index: number; inOurs: Span };

export interface Reversed {
  reversals: Reversal[];
  /** For each edit that inserted text, where someone else has reworded that text. */
  rivals: Map<string, Span>;
  /** The indices of the sites that the file was seen to be without. */
  absent: Set<number>;
  /** Whether a block had to be put back or was not found, which both depend on its neighbours. */
  isInDoubt: boolean;
}

export function reverse(sites: readonly Site[], sinceBase: Matching, history: History): Reversed {
  const { then: base, now } = sinceBase;
  const finder = new SiteFinder(sinceBase, base.withText(applySplices(base.text, sites)));
  const placed = withResults(sites).map(([site, inOurs], index) => ({ ...site, index, inOurs }));
  const result: Reversed = {
    reversals: [],
    rivals: new Map(),
    absent: new Set(),
    isInDoubt: false,
  };

  const withoutOurs = ({ span, state, step }: Found): string => {
    const text = slice(now.text, span);
    if (text === state.text.trim()) return state.original.trim();
    return rewrite(text, styleOf(now.text), (units) => undoIn(units, step).units)?.trim() ?? text;
  };
  const reversal = (site: Site, span: Span, text: string, found?: Found): Reversal => {
    const isTouched = found && slice(now.text, found.span) !== found.state.text.trim();
    const disputed = found && undoIn(unitsIn(slice(now.text, found.span)), found.step).collided;
    const restyled = isTouched || site.restyled;
    return { ...asSplice(site), ...span, text, restyled, disputed: disputed || site.disputed };
  };
  const takenOut = (site: Site, found: Found): Reversal => {
    const { start, end } = found.span;
    const hadLead = /^\s/.test(site.text);
    return reversal(site, { start: hadLead ? leadStart(now.text, start) : start, end }, "", found);
  };
  const putBack = (site: Placed, text: string): Reversal[] => {
    const point = finder.point(site.inOurs.start);
    result.isInDoubt = true;
    return point === undefined ? [] : [reversal(site, pointAt(point), text)];
  };
  const notFound = (): Reversal[] => {
    result.isInDoubt = true;
    return [];
  };
  const changesText = (each: Reversal): boolean => slice(now.text, each) !== each.text;
  const unlessAbsent = (own: readonly Placed[], reversals: Reversal[]): Reversal[] => {
    // Words of ours that they rewrote cannot be taken out, but their copy did have them.
    const isPresent = reversals.some((each) => each.disputed || changesText(each));
    if (!isPresent) for (const { index } of own) result.absent.add(index);
    return reversals;
  };

  const reversalsOf = (site: Placed): Reversal[] => {
    const own = placed.filter(({ edit }) => edit === site.edit);
    const untouched = own.map(({ inOurs }) => finder.untouched(inOurs));
    const span = untouched[own.indexOf(site)];
    if (span && untouched.every(Boolean)) return [reversal(site, span, site.original)];
    const earlier = history.earlier(site);
    const rewordings = earlier.filter(({ original, text }) => original && text);
    const move = asMove(own);
    if (move) {
      const { left, arrived } = move;
      const moved = { original: left.original, text: arrived.text };
      if (site !== left) return [];
      const found = finder.changed(left, arrived.inOurs, [moved, ...rewordings]);
      if (!found) return notFound();
      const text = withoutOurs(found);
      if (!finder.isStillMoved(left, arrived.inOurs, found.span))
        return unlessAbsent(own, [reversal(left, found.span, text, found)]);
      const home = putBack(left, (/^\s*/.exec(left.original)?.[0] ?? "") + text);
      return home.length > 0 ? [...home, takenOut(arrived, found)] : [];
    }
    if (site.kind === "removal") {
      // Their copy may be from before the block was deleted, when it had been typed in.
      const found = rewordings.length > 0 && finder.changed(site, site.inOurs, rewordings);
      if (found && found.distance === 0)
        return unlessAbsent([site], [reversal(site, found.span, withoutOurs(found), found)]);
      return finder.isBack(site) ? unlessAbsent([site], []) : putBack(site, site.original);
    }
    const isInsertion = site.kind === "insertion";
    const asChange = (state: SavedState): SavedState =>
      state.original ? state : { original: site.original, text: site.original + state.text };
    const found = isInsertion
      ? finder.inserted(site.inOurs, [site, ...earlier.filter(({ original }) => !original)])
      : finder.changed(site, site.inOurs, [
          site,
          ...earlier.map(asChange),
          ...history.ended,
          { ...site, text: site.original },
        ]);
    if (!found) return isInsertion ? unlessAbsent([site], []) : notFound();
    if (!isInsertion)
      return unlessAbsent([site], [reversal(site, found.span, withoutOurs(found), found)]);
    if (found.distance === 0) return [takenOut(site, found)];
    result.rivals.set(site.edit, found.span);
    return [];
  };

  const reversals = withoutDisputedJoins(placed.flatMap(reversalsOf)).filter(changesText);
  return { ...result, reversals: inOrderApart(reversals) };
}

/**
 * If we joined two blocks and someone rewrote the joined words, those words stay where they are.
 * The block that they came from must then not be put back, or they would appear twice.
 */
function withoutDisputedJoins(reversals: readonly Reversal[]): Reversal[] {
  const disputed = reversals.filter((each) => each.disputed && each.start < each.end);
  return reversals.filter(
    ({ edit, group, start, end }) =>
      start < end || !disputed.some((other) => other.group === group && other.edit !== edit),
  );
}
