/** Decides which comment or edit, if any, each difference in a file was made for. */
import type { Span } from "../../contract/places";
import type { SentComment, SentEdit } from "../../contract/stored/storedReview";
import { likeness } from "../../documents/check/compare";
import { glyphsOf } from "../../documents/glyphs";
import type { Difference } from "../../documents/matching/differences/differences";
import type { Matching } from "../../documents/matching/matching";
import { treeOf } from "../../documents/matching/tree/blocks";
import { shownText } from "../../documents/shownLines";
import { contains, lengthOf, overlap, slice } from "../../documents/spans";
import type { Tracked } from "../places/tracker";

/** A new block this similar to one that the person inserted is the agent's rewording of it. */
const MIN_LIKENESS = 0.4;
/** Places with more characters than this between them are not neighbours, even if none is shown. */
const MAX_MARKUP = 500;

/** An item, with its place in the old version and in the new one. */
export interface Claim {
  item: SentComment | SentEdit;
  then?: Span;
  now?: Tracked;
}

export interface Ownership {
  /** The ids of the items whose own place has changed. */
  changed: Set<string>;
  unowned: Difference[];
}

export function assign(
  matching: Matching,
  differences: readonly Difference[],
  claims: readonly Claim[],
): Ownership {
  const [changed, owned] = [new Set<string>(), new Set<Difference>()];
  const firstOf = new Map(differences.toReversed().map((each) => [each.key, each]));
  for (const claim of claims) {
    const { item } = claim;
    const owns =
      "feedback" in item ? commentTest(matching, claim) : editTest(matching, item, claim);
    // A comment somewhere inside a section is no request to move all of that section.
    const own = differences.filter((each) =>
      owns(each.kind === "move" && "feedback" in item ? (firstOf.get(each.key) ?? each) : each),
    );
    const replaces = "feedback" in item || item.kind === "edited";
    const emptied = new Set(own.filter(isRemovedBlock).map(({ key }) => replaces && key));
    const instead = differences.filter((each) => isNewBlock(each) && emptied.has(each.key));
    for (const each of [...own, ...instead]) owned.add(each);
    if (own.length > 0) changed.add(item.id);
  }
  // One change has the rest of its paragraph wrapped again, or its list or table tidied.
  const tidied = new Set([...owned].flatMap((each) => [each.key, listAround(matching, each)]));
  const isSideEffect = (each: Difference): boolean =>
    isCosmetic(each) && (tidied.has(each.key) || tidied.has(listAround(matching, each)));
  return {
    changed,
    unowned: differences.filter((each) => !owned.has(each) && !isSideEffect(each)),
  };
}

type Test = (difference: Difference) => boolean;

function commentTest(matching: Matching, { item, then, now }: Claim): Test {
  const { quote } = item.subject.anchor;
  // Text that a script makes has no range, but the script that spells it can still change.
  if (!item.origin && !then)
    return ({ old, fresh, kind }) =>
      kind === "content" &&
      slice(matching.then.text, old).includes(quote) &&
      !slice(matching.now.text, fresh).includes(quote);
  return (difference) => {
    if (!then || (isCosmetic(difference) && now?.state !== "changed")) return false;
    if (!isNewBlock(difference)) return overlap(difference.near, then) > 0;
    // A new block is part of the comment's place only inside it, as an item is in a list.
    const { old, fresh } = difference;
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
    const { now } = matching;
    const added = now.isPlainText ? slice(now.text, fresh) : shownText(now, fresh);
    const isBeside = showsNothing(matching, then, near);
    if (!glyphsOf(added)) return isBeside && edit.html !== undefined;
    const isTyped = unwritten.includes(glyphsOf(added)) && (isBeside || edit.kind === "inserted");
    // Each text is the person's only once. A second copy of it was not asked for.
    if (isTyped) unwritten = unwritten.replace(glyphsOf(added), "");
    const isAwaited = edit.kind === "inserted" && isBeside && unwritten !== "";
    return isTyped || (isAwaited && likeness(added, edit.after) >= MIN_LIKENESS);
  };
}

/** Whether the old version shows nothing between two spans. */
function showsNothing({ then }: Matching, a: Span, b: Span): boolean {
  const between = { start: Math.min(a.end, b.end), end: Math.max(a.start, b.start) };
  if (lengthOf(between) <= 0 || lengthOf(between) > MAX_MARKUP) return lengthOf(between) <= 0;
  return !(then.isPlainText ? slice(then.text, between) : shownText(then, between)).trim();
}

/** The outermost list or table that a difference is in, or whose first item it removes. */
function listAround({ now }: Matching, { fresh, key }: Difference): unknown {
  const next = fresh.end + now.text.slice(fresh.end, fresh.end + MAX_MARKUP).search(/\S|$/);
  const places = lengthOf(fresh) > 0 ? [fresh] : [fresh, { start: next, end: next + 1 }];
  const lists = places.map((place) =>
    treeOf(now)
      .around(place)
      .lineage.findLast(({ tag }) => /^([ou]l|table)$/.test(tag)),
  );
  return lists.find(Boolean) ?? key;
}

function isCosmetic({ kind }: Difference): boolean {
  return kind === "format" || kind === "numbering";
}

function isNewBlock({ isBlock, old }: Difference): boolean {
  return isBlock === true && lengthOf(old) === 0;
}

function isRemovedBlock({ isBlock, fresh }: Difference): boolean {
  return isBlock === true && lengthOf(fresh) === 0;
}
