/**
 * Finds the block that a new or moved block goes next to. If that one is gone, a neighbour takes
 * its place.
 */
import type { Edit } from "../../contract/edits";
import type { Placement, Span } from "../../contract/places";
import type { Pin, StoredReview } from "../../contract/stored/storedReview";
import type { SourceDocument } from "../../documents/document";
import { tagAt } from "../../documents/locate";
import { carryElement } from "../../documents/matching/following/carry";
import { blocksBeside, treeOf, type Block } from "../../documents/matching/tree/blocks";
import { contains } from "../../documents/spans";
import { NEEDS_PARENT } from "../../feedback/fitting";
import type { Tracker } from "./tracker";

export interface Destination {
  span: Span;
  /** Undefined for a line of text. */
  tag?: string;
  placement: Placement | null;
  side: "before" | "after";
  /** True when the block that the edit names is gone, and this is a neighbour of it. */
  isSubstitute: boolean;
}

export function destinationOf(
  { to }: Edit,
  document: SourceDocument,
  { pins, tracker }: { pins: StoredReview["pins"]; tracker: Tracker },
): Destination | undefined {
  const pin = to && pins[to.pin];
  if (!to || !pin?.origin) return undefined;
  const found = tracker.find(pin, document, true);
  const tag = found && tagAt(document, found.placement);
  const named = pin.origin.tag ?? "";
  const stillFits = tag === named || ![tag ?? "", named].some((each) => NEEDS_PARENT.test(each));
  if (found && stillFits) return { ...found, tag, side: to.side, isSubstitute: false };
  // If the neighbour has become a list item, a paragraph goes next to the whole list.
  const around = found && !NEEDS_PARENT.test(named) && treeOf(document).around(found.span).lineage;
  const list = around
    ? around.find(
        ({ tag: own }) => own && !NEEDS_PARENT.test(own) && !/^t(head|body|foot)$/.test(own),
      )
    : undefined;
  const nearest = (list && beside(list, to.side)) ?? placeOfGone(pin, document, tracker);
  return nearest && (nearest.tag === named || !NEEDS_PARENT.test(named)) ? nearest : undefined;
}

/** For a block that was deleted, the nearest of its old neighbours that still exists. */
export function placeOfGone(
  { origin }: Pin,
  document: SourceDocument,
  tracker: Tracker,
): Destination | undefined {
  const matching = origin && tracker.matching(origin.revision, document);
  if (!origin || !matching) return undefined;
  const places = (["after", "before"] as const).flatMap((side) => {
    const offset = side === "after" ? origin.start : origin.end;
    const survivor = matching.survivorBeside(offset, side === "after" ? "before" : "after");
    const top = survivor?.block.lineage.find(({ parent }) => parent && contains(parent, origin));
    const block = top?.tag ? top : top?.children.at(side === "after" ? -1 : 0);
    const found = block?.tag ? carryElement(matching, block, true) : undefined;
    if (!top || !found) return [];
    const { span, tag } = found.element;
    const depth = top.lineage.length;
    return { span, tag, placement: found.address, side, isSubstitute: true, depth };
  });
  const [nearest] = places.sort((a, b) => b.depth - a.depth);
  return nearest;
}

/** The block that a point between two blocks is beside. */
export function destinationAt(document: SourceDocument, offset: number): Destination | undefined {
  const { before, after } = blocksBeside(document, offset);
  const [previous, next] = [before[0], after[0]];
  return (previous && beside(previous, "after")) ?? (next && beside(next, "before"));
}

function beside(
  { start, end, tag, address }: Block,
  side: Destination["side"],
): Destination | undefined {
  return address && { span: { start, end }, tag, placement: address, side, isSubstitute: true };
}
