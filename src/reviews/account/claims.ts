/** Decides which comment or edit, if any, each difference in a file was made for. */
import type { Span } from "../../contract/places";
import type { SentEdit, SentItem } from "../../contract/stored/storedReview";
import { likeness } from "../../documents/check/compare";
import { layoutOf, type SourceDocument } from "../../documents/document";
import { glyphsOf, hasGlyphs } from "../../documents/glyphs";
import { visibleText } from "../../documents/locate";
import { isWordlessShape } from "../../documents/markup";
import { isCosmetic, type Difference } from "../../documents/matching/differences/difference";
import type { Matching } from "../../documents/matching/matching";
import { treeOf, type Block } from "../../documents/matching/tree/blocks";
import { wordsIn } from "../../documents/shownLines";
import { contains, lengthOf, overlap, slice, trim } from "../../documents/spans";
import type { Tracked } from "../places/tracker";

/** A new block this similar to one that the person inserted is the agent's rewording of it. */
const MIN_LIKENESS = 0.4;
/** Places with more characters than this between them are not neighbours, even if none is shown. */
const MAX_MARKUP = 500;

/** An item, with its place in the old version and in the new one. */
export interface Claim {
  item: SentItem;
  then?: Span;
  now?: Tracked;
  /** The lines of the new version that the agent says it changed for the item. */
  named?: Span[];
  /**
   * For a Revert, the source that it takes out and the source that it puts back. `retyped` is the
   * glyphs of the latter, after any edits that the person then made in it.
   */
  reverts?: { removed: string; restored: string; retyped: string };
}

export interface Ownership {
  /** For each claim, the differences that were made for it. */
  owned: Difference[][];
  /** Numbering and formatting that follow from those. */
  tidying: Difference[];
  unowned: Difference[];
}

export function assign(
  matching: Matching,
  differences: readonly Difference[],
  claims: readonly Claim[],
): Ownership {
  const firstOf = new Map(differences.toReversed().map((each) => [each.key, each]));
  const atPlaces = claims.map((claim) => {
    const owns = testOf(matching, claim);
    // A comment somewhere inside a section is no request to move all of that section.
    const found = differences.filter((each) =>
      owns(
        each.kind === "move" && "feedback" in claim.item ? (firstOf.get(each.key) ?? each) : each,
      ),
    );
    return { claim, found };
  });
  const typed = new Set(
    atPlaces.flatMap(({ claim: { item }, found }) =>
      "feedback" in item ? [] : found.filter((each) => isOnlyEdit(matching, each, item)),
    ),
  );
  const owned = atPlaces.map(({ claim, found }) => {
    const { item, named = [] } = claim;
    // Writing the person's own edit does not answer their comment beside it.
    const own = "feedback" in item && claim.now ? found.filter((each) => !typed.has(each)) : found;
    const replaces = "feedback" in item || (item.kind === "edited" && !claim.reverts);
    const emptied = new Set(own.filter(isRemovedBlock).map(({ key }) => replaces && key));
    const instead = differences.filter((each) => isNewBlock(each) && emptied.has(each.key));
    const hits = differences.filter((each) => named.some((line) => isAt(matching, each, line)));
    // One line of a new section stands for all of it.
    const begun = new Set(hits.filter(({ isBlock }) => isBlock).map(({ key }) => key));
    const rest = differences.filter(({ isBlock, key }) => isBlock && begun.has(key));
    return [...new Set([...own, ...instead, ...hits, ...rest])];
  });
  const taken = new Set(owned.flat());
  // One change has the rest of its paragraph wrapped again, or its list or table tidied.
  const tidied = new Set([...taken].flatMap((each) => [each.key, listAround(matching, each)]));
  const grown = new Set([...taken].filter(isNewBlock).map((each) => blockAround(matching, each)));
  const isTidying = (each: Difference): boolean =>
    isCosmetic(each) &&
    (tidied.has(each.key) ||
      tidied.has(listAround(matching, each)) ||
      opensUp(matching, each, grown));
  const left = differences.filter((each) => !taken.has(each));
  return {
    owned,
    tidying: left.filter(isTidying),
    unowned: left.filter((each) => !isTidying(each)),
  };
}

type Test = (difference: Difference) => boolean;

function testOf(matching: Matching, claim: Claim): Test {
  const { item, reverts } = claim;
  if (reverts) return revertTest(matching, reverts);
  if (!("feedback" in item)) return editTest(matching, item, claim);
  return item.question ? () => false : commentTest(matching, claim);
}

/** Text that was only removed is at the lines on its two sides. */
function isAt(matching: Matching, difference: Difference, line: Span): boolean {
  const { text } = matching.now;
  const fresh = trim(text, difference.fresh);
  if (lengthOf(fresh) > 0) return overlap(fresh, line) > 0 && !isCosmetic(difference);
  return !isCosmetic(difference) && showsNothing(matching.now, fresh, line);
}

function revertTest({ then, now }: Matching, reverts: Required<Claim>["reverts"]): Test {
  const [removed, restored] = [glyphsOf(reverts.removed), glyphsOf(reverts.restored)];
  return ({ old, fresh, kind }) => {
    const [was, is] = [slice(then.text, old), slice(now.text, fresh)];
    if (kind === "format") return reverts.removed.includes(was) && reverts.restored.includes(is);
    const words = (document: SourceDocument, span: Span): string =>
      glyphsOf(slice(document.text, visibleText(document, span)?.span ?? span));
    const shown = glyphsOf(wordsIn(now, fresh));
    const isRetyped = shown !== "" && reverts.retyped.includes(shown);
    return (
      removed.includes(words(then, old)) && (isRetyped || restored.includes(words(now, fresh)))
    );
  };
}

function commentTest(matching: Matching, { item, then, now }: Claim): Test {
  const { quote } = item.subject.anchor;
  if (isOnWholeFile(item)) return () => true;
  // All the bars of a chart are in one difference, which is not for a bar that stayed as it was.
  if (isWordlessShape(item.origin?.tag) && now?.state === "attached") return () => false;
  // Text that a script makes has no range, but the script that spells it can still change.
  if (!item.origin && !then)
    return ({ old, fresh, kind }) =>
      kind === "content" &&
      slice(matching.then.text, old).includes(quote) &&
      !slice(matching.now.text, fresh).includes(quote);
  return (difference) => {
    if (!then || (isCosmetic(difference) && now?.state !== "changed")) return false;
    if (!isNewBlock(difference)) return overlap(difference.near, then) > 0;
    const { old, fresh } = difference;
    if (item.subject.removedAt !== undefined) return showsNothing(matching.then, then, old);
    // A new block is part of the comment's place only inside it, as an item is in a list.
    const isInside = now !== undefined && overlap(now.span, fresh) * 2 > lengthOf(fresh);
    return isInside && contains(then, old);
  };
}

function editTest(matching: Matching, edit: SentEdit, { then }: Claim): Test {
  let unwritten = glyphsOf(edit.after);
  return (difference) => {
    const { old, fresh, near, kind, isBlock } = difference;
    if (!then || (kind === "move") !== (edit.kind === "moved" && isBlock === true)) return false;
    if (lengthOf(old) > 0) return overlap(isBlock ? near : old, then) > 0;
    const added = wordsIn(matching.now, fresh);
    const isBeside = showsNothing(matching.then, then, near);
    if (!hasGlyphs(added)) return isBeside && (edit.html !== undefined || edit.exact === true);
    const isTyped = unwritten.includes(glyphsOf(added)) && (isBeside || edit.kind === "inserted");
    // Each text is the person's only once. A second copy of it was not asked for.
    if (isTyped) unwritten = unwritten.replace(glyphsOf(added), "");
    const isAwaited = edit.kind === "inserted" && isBeside && unwritten !== "";
    return isTyped || (isAwaited && likeness(added, edit.after) >= MIN_LIKENESS);
  };
}

/** Whether a difference has no words but those that an edit asked for. */
function isOnlyEdit({ then, now }: Matching, { old, fresh }: Difference, edit: SentEdit): boolean {
  const [was, is] = [glyphsOf(wordsIn(then, old)), glyphsOf(wordsIn(now, fresh))];
  const [before, after] = [glyphsOf(edit.before), glyphsOf(edit.after)];
  const isWanted = is ? after.includes(is) : before.length - after.length >= was.length;
  return isWanted && before.includes(was);
}

/** Whether a document shows nothing between two spans. */
function showsNothing(document: SourceDocument, a: Span, b: Span): boolean {
  const between = { start: Math.min(a.end, b.end), end: Math.max(a.start, b.start) };
  if (lengthOf(between) <= 0 || lengthOf(between) > MAX_MARKUP) return lengthOf(between) <= 0;
  return !wordsIn(document, between);
}

/** The outermost list or table that a difference is in, or whose first item it removes. */
export function listAround({ then, now }: Matching, { near, fresh, key }: Difference): unknown {
  const listAt = (document: SourceDocument, place: Span): unknown =>
    treeOf(document)
      .around(place)
      .lineage.findLast(({ tag }) => /^([ou]l|table)$/.test(tag));
  const text = layoutOf(now);
  if (lengthOf(fresh) > 0) return listAt(now, trim(text, fresh)) ?? key;
  const next = fresh.end + text.slice(fresh.end, fresh.end + MAX_MARKUP).search(/\S|$/);
  const wasInList = listAt(then, near) !== undefined;
  return (wasInList && (listAt(now, fresh) ?? listAt(now, { start: next, end: next + 1 }))) || key;
}

function blockAround({ now }: Matching, { fresh }: Difference): Block {
  return treeOf(now).around(fresh);
}

/** A box such as `<Aside>text</Aside>` needs a line break after its tag to hold a second block. */
function opensUp(matching: Matching, difference: Difference, boxes: Set<Block>): boolean {
  if (boxes.size === 0) return false;
  const box = blockAround(matching, difference);
  return box.tag !== "" && boxes.has(box) && difference.fresh.end === box.children[0]?.start;
}

/** The text of a deleted file has no place in it, so a comment on that is on the file too. */
export function isOnWholeFile({ subject, origin }: SentItem): boolean {
  return subject.wholeFile === true || (subject.removedAt !== undefined && !origin);
}

function isNewBlock({ isBlock, old }: Difference): boolean {
  return isBlock === true && lengthOf(old) === 0;
}

function isRemovedBlock({ isBlock, fresh }: Difference): boolean {
  return isBlock === true && lengthOf(fresh) === 0;
}
