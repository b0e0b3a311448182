/**
 * Splits a file that someone else has written into a new base and our edits. It finds each of our
 * edits in the file and takes it back out; what remains is the base. Nothing is written here.
 */
import type { Span } from "../../contract/places";
import type { EditSplice } from "../../contract/stored/storedReview";
import { likeness } from "../check/compare";
import type { SourceDocument } from "../document";
import { undoIn } from "../matching/merging/undo";
import { blocksBeside, type Block } from "../matching/tree/blocks";
import { slice, hullOf, pointAt } from "../spans";
import { leadStart, SiteFinder, type Found, type SavedState } from "./findSites";
import { rewrite, unitsIn } from "./fragments";
import type { Layers } from "./layers";
import { asMove, asSplice, sitesOf, spliced, type Site } from "./sites";
import { applySplices, inOrderApart, withResults } from "./splice";
import { styleOf } from "./spliceWriter";

export interface LastSave extends Omit<Layers, "base"> {
  base: SourceDocument;
  /** The edits that were left out of this save. The other writer's copy may still have them. */
  withheld: readonly EditSplice[];
  /** What an edit's sites held in earlier saves, newest first. */
  earlier(edit: string): readonly SavedState[];
  /**
   * The same for edits that the person typed and then deleted. The other copy may still have them.
   */
  ended?: readonly SavedState[];
}

/**
 * A splice that undoes one of our edits in the present file. Its `text` is what the base has there.
 */
type Reversal = EditSplice;

type Placed = Site & { inOurs: Span };

export function unapply(save: LastSave, now: SourceDocument): Layers {
  const sites = sitesOf(save.base, inOrderApart([...save.splices, ...save.withheld])).map(
    (site, _index, all) => withSplitOrigin(site, all, save),
  );
  const ours = save.base.withText(applySplices(save.base.text, sites));
  const finder = new SiteFinder(save.base, ours, now);
  const placed = withResults(sites).map(([site, inOurs]) => ({ ...site, inOurs }));
  const rivals = new Map<string, Span>();
  for (const [edit, span] of Object.entries(save.rivals)) {
    const spans = finder.carry(finder.sinceBase, span);
    if (spans.length > 0) rivals.set(edit, hullOf(spans));
  }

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
    return point === undefined ? [] : [reversal(site, pointAt(point), text)];
  };

  const reversalsOf = (site: Placed): Reversal[] => {
    const own = placed.filter(({ edit }) => edit === site.edit);
    const untouched = own.map(({ inOurs }) => finder.untouched(inOurs));
    const span = untouched[own.indexOf(site)];
    if (span && untouched.every(Boolean)) return [reversal(site, span, site.original)];
    const earlier = save.earlier(site.edit);
    const rewordings = earlier.filter(({ original, text }) => original && text);
    const move = asMove(own);
    if (move) {
      const { left, arrived } = move;
      const moved = { original: left.original, text: arrived.text };
      const found = site === left && finder.changed(left, arrived.inOurs, [moved, ...rewordings]);
      if (!found) return [];
      const text = withoutOurs(found);
      if (!finder.isStillMoved(left, arrived.inOurs, found.span))
        return [reversal(left, found.span, text, found)];
      const home = putBack(left, (/^\s*/.exec(left.original)?.[0] ?? "") + text);
      return home.length > 0 ? [...home, takenOut(arrived, found)] : [];
    }
    if (site.kind === "removal") {
      // Their copy may be from before the block was deleted, when it had been typed in.
      const found = rewordings.length > 0 && finder.changed(site, site.inOurs, rewordings);
      if (found && found.distance === 0)
        return [reversal(site, found.span, withoutOurs(found), found)];
      return finder.isBack(site) ? [] : putBack(site, site.original);
    }
    const isInsertion = site.kind === "insertion";
    const asChange = (state: SavedState): SavedState =>
      state.original ? state : { original: site.original, text: site.original + state.text };
    const found = isInsertion
      ? finder.inserted(site.inOurs, [site, ...earlier.filter(({ original }) => !original)])
      : finder.changed(site, site.inOurs, [
          site,
          ...earlier.map(asChange),
          ...(save.ended ?? []),
          { ...site, text: site.original },
        ]);
    if (!found) return [];
    if (!isInsertion) return [reversal(site, found.span, withoutOurs(found), found)];
    if (found.distance === 0) return [takenOut(site, found)];
    rivals.set(site.edit, found.span);
    return [];
  };

  const reversals = inOrderApart(
    withoutDisputedJoins(placed.flatMap(reversalsOf)).filter(
      (each) => slice(now.text, each) !== each.text,
    ),
  );
  const results = withResults(reversals);
  const inBase = (offset: number, isStart: boolean): number => {
    const [last, result] =
      results.findLast(([{ start, end }]) => end <= offset && (isStart || start < offset)) ?? [];
    return last && result ? offset + result.end - last.end : offset;
  };
  return {
    base: applySplices(now.text, reversals),
    splices: results.map(([each, span]) => ({ ...each, ...span, text: slice(now.text, each) })),
    rivals: Object.fromEntries(
      [...rivals].map(([edit, { start, end }]) => [
        edit,
        { start: inBase(start, true), end: inBase(end, false) },
      ]),
    ),
  };
}

/**
 * Widens an inserted block's site to include the block that it was split from. The split may have
 * moved all the typed text to the new block, while the other writer's copy has it in the old one.
 */
function withSplitOrigin(site: Site, all: readonly Site[], save: LastSave): Site {
  const typedIn =
    site.kind === "insertion" && save.earlier(site.edit).find((each) => each.original);
  if (!typedIn || all.some((other) => other !== site && other.edit === site.edit)) return site;
  const { before, after } = blocksBeside(save.base, site.start);
  const fit = ({ source }: Block): number => likeness(source, typedIn.original);
  const [block] = [...before.slice(0, 1), ...after.slice(0, 1)].sort((a, b) => fit(b) - fit(a));
  const span = hullOf([site, block ?? site]);
  const isShared = ({ start, end }: Span): boolean => start < span.end && span.start < end;
  if (!block || all.some((other) => other !== site && isShared(other))) return site;
  const [original, text] = [slice(save.base.text, span), spliced(save.base.text, span, [site])];
  return { ...site, ...span, kind: "change", original, text };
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
