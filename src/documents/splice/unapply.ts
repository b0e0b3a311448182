/**
 * Splits a file that someone else has written into a new base and our edits. It finds each of our
 * edits in the file and takes it back out; what remains is the base. Nothing is written here.
 */
import type { Span } from "../../contract/places";
import type { EditSplice } from "../../contract/stored/storedReview";
import { likeness } from "../check/compare";
import type { SourceDocument } from "../document";
import { Matching } from "../matching/matching";
import { blocksBeside, type Block } from "../matching/tree/blocks";
import { hullOf, intersect, slice } from "../spans";
import type { SavedState } from "./closestSave";
import { carryBlocks } from "./findSites";
import type { Layers } from "./layers";
import { reverse, type History, type Reversed } from "./reversals";
import { sitesOf, spliced, type Site } from "./sites";
import { applySplices, inOrderApart, withResults } from "./splice";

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

export function unapply(save: LastSave, now: SourceDocument): Layers {
  const sites = sitesOf(save.base, inOrderApart([...save.splices, ...save.withheld])).map(
    (site, _index, all) => withSplitOrigin(site, all, save),
  );
  const sinceBase = new Matching(save.base, now);
  const history: History = {
    earlier: (site) => save.earlier(site.edit).filter((state) => !isOfOther(state, site, sites)),
    ended: save.ended ?? [],
  };
  const { reversals, rivals: reworded } = reverseThosePresent(sites, sinceBase, history);
  const carried = Object.entries(save.rivals).flatMap(([edit, span]): [string, Span][] => {
    const spans = carryBlocks(sinceBase, span);
    return spans.length > 0 ? [[edit, hullOf(spans)]] : [];
  });
  const rivals = new Map([...carried, ...reworded]);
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
 * A block is found or put back by its neighbours in our last save. If their copy has only some of
 * our edits, it has other neighbours there, so the search is repeated with only those edits.
 */
function reverseThosePresent(sites: Site[], sinceBase: Matching, history: History): Reversed {
  const reversed = reverse(sites, sinceBase, history);
  if (!reversed.isInDoubt || reversed.absent.size === 0) return reversed;
  const present = sites.filter((_site, index) => !reversed.absent.has(index));
  return reverseThosePresent(present, sinceBase, history);
}

/** Whether a state of a site's edit is that of another of its sites. */
function isOfOther({ original }: SavedState, site: Site, all: readonly Site[]): boolean {
  if (original === "" || original === site.original) return false;
  return all.some((other) => other.edit === site.edit && other.original === original);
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
  if (!block || all.some((other) => other !== site && intersect(other, span))) return site;
  const [original, text] = [slice(save.base.text, span), spliced(save.base.text, span, [site])];
  return { ...site, ...span, kind: "change", original, text };
}
