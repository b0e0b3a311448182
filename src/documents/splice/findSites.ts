/**
 * Finds our saved edits in a file that someone else has written since. There are three texts:
 * `base` has none of our edits, `ours` is our last save, and `now` is the file as they left it.
 */
import type { Span } from "../../contract/places";
import type { SourceDocument } from "../document";
import { carryElement, carrySpan } from "../matching/following/carry";
import { Matching, shifted } from "../matching/matching";
import { saysTheSame } from "../matching/pairing/keptWords";
import { pairedBeside } from "../matching/pairing/pairs";
import { blocksBeside, blocksWithin, treeOf, type Block } from "../matching/tree/blocks";
import type { Item } from "../matching/tree/items";
import { contains, firstIndex, hullOf, intersect, slice, trim } from "../spans";
import { closestSave, isChangedAtMost, type Found, type SavedState } from "./closestSave";
import { NewBlocks } from "./newBlocks";

/** Text that differs by more than this share is different text, and not a rewording. */
const MAX_REWORDED = 0.75;
/** The stricter limit for a block that was found only by its position. */
const MAX_REWORDED_IN_DOUBT = 0.25;

/**
 * The other writer may have started from our last save, from the base, or from any save in between.
 * So the file is matched with both `ours` and `base`, and each site with every state that we saved.
 */
export class SiteFinder {
  private readonly sinceOurs: Matching;
  private readonly now: SourceDocument;
  private readonly newBlocks: NewBlocks;

  constructor(
    private readonly sinceBase: Matching,
    ours: SourceDocument,
  ) {
    this.now = sinceBase.now;
    this.sinceOurs = new Matching(ours, this.now);
    this.newBlocks = new NewBlocks(this.sinceOurs, (block) => this.isNewBlock(block));
  }

  /** Where a span of our last save is now, if neither it nor its neighbours have changed at all. */
  untouched(span: Span): Span | undefined {
    const { old, then } = this.sinceOurs;
    const before = old[firstIndex(old, ({ block }) => block.start >= span.start) - 1];
    const after = old[firstIndex(old, ({ block }) => block.end > span.end)];
    const { partner, block } = before ?? after ?? {};
    if (!partner || !block || before?.doubtful || after?.doubtful) return undefined;
    const shift = partner.block.start - block.start;
    const [start, end] = [before?.block.start ?? 0, after?.block.end ?? then.text.length];
    const now = {
      start: before ? start + shift : 0,
      end: after ? end + shift : this.now.text.length,
    };
    if (slice(this.now.text, now) !== then.text.slice(start, end)) return undefined;
    return { start: span.start + shift, end: span.end + shift };
  }

  /**
   * Finds blocks that we changed or moved. They are at `inBase` without our edit, and `inOurs` with
   * it.
   */
  changed(inBase: Span, inOurs: Span, states: readonly SavedState[]): Found | undefined {
    const own = carryBlocks(this.sinceOurs, inOurs).filter(
      (span) => !this.isFromElsewhere(span, inBase),
    );
    const earlier = carryBlocks(this.sinceBase, inBase).filter(
      (span) => !this.isUnchanged(this.sinceOurs, span) || own.some((each) => contains(each, span)),
    );
    const places = [own, earlier, [...own, ...earlier]].flatMap((spans) =>
      spans.length > 0 && this.areTogether(spans) ? hullOf(spans) : [],
    );
    if (places.length > 0) return this.closest(places, states);
    // A block reworded among similar ones has no sure partner, but may have the words we typed.
    const unsure = this.blocksAt(inOurs).filter((block) => {
      const items = this.sinceBase.itemsIn("fresh", block);
      return items.length > 0 && items.every(({ doubtful }) => doubtful);
    });
    return this.ifAlike(this.closest(unsure, states), MAX_REWORDED_IN_DOUBT);
  }

  /** Finds blocks that we added, even if they are now partial or reworded. */
  inserted(inOurs: Span, states: readonly SavedState[]): Found | undefined {
    const own = carryBlocks(this.sinceOurs, inOurs).filter((span) => !this.isFromElsewhere(span));
    const newBlocks = this.blocksAt(inOurs).filter((block) => this.isNewBlock(block));
    const places = [
      ...(own.length > 0 && this.areTogether(own) ? [hullOf(own)] : []),
      ...newBlocks,
    ];
    return this.ifAlike(this.closest(places, states));
  }

  /** Whether a block that we deleted is in the file again. */
  isBack(inBase: Span): boolean {
    const [span] = carryBlocks(this.sinceBase, inBase);
    if (!span || this.isUnchanged(this.sinceOurs, span)) return false;
    const text = slice(this.sinceBase.then.text, inBase);
    const found = closestSave(this.now.text, [span], [{ original: text, text }]);
    return this.ifAlike(found) !== undefined;
  }

  /** Whether a block that we moved is where we put it, or at least not back where it was. */
  isStillMoved(inBase: Span, inOurs: Span, span: Span): boolean {
    const neighboursKept = (matching: Matching, old: Span): number =>
      [-1, 1].filter((step) => {
        const beside = (side: "old" | "fresh", part: Span): Item | undefined => {
          const edge = matching.itemsIn(side, part).at(step < 0 ? 0 : -1);
          return edge && pairedBeside(matching[side], edge, step);
        };
        return beside("old", trim(matching.then.text, old))?.partner === beside("fresh", span);
      }).length;
    return neighboursKept(this.sinceOurs, inOurs) >= neighboursKept(this.sinceBase, inBase);
  }

  /** Where a point between two blocks of our text is now, if their parent is still there. */
  point(offset: number): number | undefined {
    const { parent, before, after } = blocksBeside(this.sinceOurs.then, offset);
    const stays = ({ start, end }: Span): boolean =>
      this.sinceOurs.itemsIn("old", { start, end }).some((item) => !this.sinceOurs.hasMoved(item));
    const nearestFirst = [...before.slice(0, 1), ...after, ...before];
    for (const sibling of [...nearestFirst.filter(stays), ...nearestFirst]) {
      const [span] = carryBlocks(this.sinceOurs, sibling);
      if (span) return sibling.end <= offset ? span.end : leadStart(this.now.text, span.start);
    }
    const [span] = parent.tag ? carryBlocks(this.sinceOurs, parent) : [];
    return span && this.now.text.indexOf(">", span.start) + 1;
  }

  /** `states` begins with our last save. */
  private closest(spans: readonly Span[], states: readonly SavedState[]): Found | undefined {
    const places = spans.flatMap((span) => this.newBlocks.placesFrom(span, states[0]?.text));
    return closestSave(this.now.text, places, states);
  }

  private ifAlike(found: Found | undefined, share = MAX_REWORDED): Found | undefined {
    return found && isChangedAtMost(share, this.now.text, found) ? found : undefined;
  }

  /** The blocks that are now where a span of our last save was. */
  private blocksAt(inOurs: Span): Block[] {
    return this.sinceOurs
      .around(trim(this.sinceOurs.then.text, inOurs))
      .fresh.map((span) => treeOf(this.now).around(span))
      .flatMap((block) => block.lineage.filter((each) => each.tag));
  }

  /** Whether a block is new: not in the base, and not in our last save with these words. */
  private isNewBlock(block: Block): boolean {
    const isNew = this.sinceBase.itemsIn("fresh", block).every(({ partner }) => !partner);
    return isNew && !this.isUnchanged(this.sinceOurs, block);
  }

  /**
   * Whether a span has the same words as in the earlier text, with no doubt about which block it
   * was.
   */
  private isUnchanged(matching: Matching, span: Span): boolean {
    const items = matching.itemsIn("fresh", span);
    return items.length > 0 && items.every((item) => !item.doubtful && saysTheSame(item));
  }

  /**
   * Whether a span only resembles our edit, and really comes from a part of the base outside `own`.
   */
  private isFromElsewhere(span: Span, own: Span = { start: 0, end: 0 }): boolean {
    const hasMoved = (matching: Matching): boolean =>
      matching.itemsIn("fresh", span).some((item) => matching.hasMoved(item));
    // Reordering a list may give one item another's words, which their copy has in the old place.
    const isInOldPlace = (): boolean =>
      this.isUnchanged(this.sinceBase, span) &&
      hasMoved(this.sinceOurs) &&
      !hasMoved(this.sinceBase);
    if (this.isUnchanged(this.sinceOurs, span) && !isInOldPlace()) return false;
    const origins = this.sinceBase
      .itemsIn("fresh", span)
      .flatMap((item) =>
        item.partner && item.whole && contains(item.block, span)
          ? shifted(span, item)
          : (item.partner?.block ?? []),
      );
    return origins.length > 0 && !origins.some((origin) => intersect(origin, own));
  }

  /** Whether no block that was already in our last save lies between the spans. */
  private areTogether(spans: readonly Span[]): boolean {
    return this.sinceOurs
      .itemsIn("fresh", hullOf(spans))
      .every(({ partner, block }) => !partner || spans.some((span) => intersect(block, span)));
  }
}

/** What each of the blocks of a span has become. */
export function carryBlocks(matching: Matching, span: Span): Span[] {
  const content = trim(matching.then.text, span);
  const blocks = blocksWithin(matching.then, content);
  const asLine = (text: Span): Span[] => {
    const words = carrySpan(matching, text, true)?.span;
    const line = words && treeOf(matching.now).around(words);
    return line ? [trim(matching.now.text, line.element?.inner ?? line)] : [];
  };
  if (blocks.length === 0) return asLine(content);
  return blocks.flatMap((block) =>
    block.tag ? (carryElement(matching, block, true)?.element.span ?? []) : asLine(block),
  );
}

/** The start of the line end and indent ahead of an offset, if nothing else is on its line. */
export function leadStart(text: string, offset: number): number {
  const lead = /(?:\r\n?|\n)[ \t]*$/.exec(text.slice(Math.max(0, offset - 400), offset));
  return offset - (lead?.[0].length ?? 0);
}
