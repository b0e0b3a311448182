/**
 * Finds our saved edits in a file that someone else has written since. There are three texts:
 * `base` has none of our edits, `ours` is our last save, and `now` is the file as they left it.
 */
import type { Span } from "../../contract/places";
import type { SourceDocument } from "../document";
import { glyphsOf } from "../glyphs";
import { textOf, tokensOf } from "../markup";
import { carryElement, carrySpan } from "../matching/following/carry";
import { Matching, shifted } from "../matching/matching";
import { distanceFrom, longerOf, type Step } from "../matching/merging/undo";
import { saysTheSame } from "../matching/pairing/keptWords";
import { pairedBeside } from "../matching/pairing/pairs";
import { blocksBeside, blocksWithin, treeOf, type Block } from "../matching/tree/blocks";
import type { Item } from "../matching/tree/items";
import { contains, firstIndex, lengthOf, slice, trim, hullOf } from "../spans";
import { unitsIn } from "./fragments";

/** The source of a site before (`original`) and after (`text`) one of our saves. */
export interface SavedState {
  original: string;
  text: string;
}

export interface Found {
  /** Whole blocks of the file as it is now. */
  span: Span;
  /** The save that they most likely started from. */
  state: SavedState;
  step: Step;
  /** How many characters they changed after that. */
  distance: number;
}

/** Text that differs by more than this share is different text, and not a rewording. */
const MAX_REWORDED = 0.75;
/** The stricter limit for a block that was found only by its position. */
const MAX_REWORDED_IN_DOUBT = 0.25;
/** How many new blocks after a site are tried as parts of an earlier save of it. */
const MAX_NEW_BLOCKS = 3;
/** How many earlier wordings of a site, as others wrote them, are compared with it. */
const MAX_ORIGINALS = 6;

/**
 * The other writer may have started from our last save, from the base, or from any save in between.
 * So the file is matched with both `ours` and `base`, and each site with every state that we saved.
 */
export class SiteFinder {
  private readonly sinceOurs: Matching;
  private readonly now: SourceDocument;

  constructor(
    private readonly sinceBase: Matching,
    ours: SourceDocument,
  ) {
    this.now = sinceBase.now;
    this.sinceOurs = new Matching(ours, this.now);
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
      spans.length > 0 && this.areTogether(spans)
        ? this.withNewBlocks(this.withFirstHalf(hullOf(spans), states[0]))
        : [],
    );
    if (places.length > 0) return this.closest(places, states);
    // A block reworded among similar ones has no sure partner, but may have the words we typed.
    const unsure = this.blocksAt(inOurs).filter((block) => {
      const items = this.sinceBase.itemsIn("fresh", block);
      return items.length > 0 && items.every(({ doubtful }) => doubtful);
    });
    const found = this.closest(
      unsure.flatMap((span) => this.withNewBlocks(span)),
      states,
    );
    return found && this.isAlike(found, MAX_REWORDED_IN_DOUBT) ? found : undefined;
  }

  /** Finds blocks that we added, even if they are now partial or reworded. */
  inserted(inOurs: Span, states: readonly SavedState[]): Found | undefined {
    const own = carryBlocks(this.sinceOurs, inOurs).filter((span) => !this.isFromElsewhere(span));
    const newBlocks = this.blocksAt(inOurs).filter((block) => this.isNewBlock(block));
    const places = [
      ...(own.length > 0 && this.areTogether(own) ? [hullOf(own)] : []),
      ...newBlocks,
    ];
    const found = this.closest(
      places.flatMap((span) => this.withNewBlocks(span)),
      states,
    );
    return found && this.isAlike(found) ? found : undefined;
  }

  /** Whether a block that we deleted is in the file again. */
  isBack(inBase: Span): boolean {
    const [span] = carryBlocks(this.sinceBase, inBase);
    if (!span || this.isUnchanged(this.sinceOurs, span)) return false;
    const text = slice(this.sinceBase.then.text, inBase);
    const found = this.closest([span], [{ original: text, text }]);
    return found !== undefined && this.isAlike(found);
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

  private closest(places: readonly Span[], states: readonly SavedState[]): Found | undefined {
    let best: Found | undefined;
    const originals = [...new Set(states.map(({ original }) => original))].slice(0, MAX_ORIGINALS);
    const known = originals.length > 1 ? originals.map(unitsIn) : [];
    for (const span of places) {
      const text = slice(this.now.text, span);
      const exact = states.find((state) => state.text.trim() === text);
      const units = unitsIn(text);
      for (const state of exact ? [exact] : states) {
        const step = { before: unitsIn(state.original), after: unitsIn(state.text) };
        const distance = distanceFrom(step, units, known);
        const isMore = distance === best?.distance && lengthOf(span) > lengthOf(best.span);
        // Prefer a longer span that fits as well, if it fits exactly or another of our saves
        // explains it.
        const isExplained = isMore && (distance === 0 || state !== best?.state);
        if (!best || distance < best.distance || isExplained)
          best = { span, state, step, distance };
        if (distance === 0) break;
      }
    }
    if (!best || best.distance === 0) return best;
    // An early save can fit the first half of a block that they split. The second half is ours too.
    const { span } = best;
    const wider = places.find((each) => this.addsOurWords(span, each, states[0]));
    return wider
      ? this.closest(
          places.filter((each) => contains(each, wider)),
          states,
        )
      : best;
  }

  /** Whether `wider` is `span` followed by text that we saved, and that `span` does not have. */
  private addsOurWords(span: Span, wider: Span, saved?: SavedState): boolean {
    if (!saved || wider.start !== span.start || wider.end <= span.end) return false;
    const added = wordsIn(this.now.text.slice(span.end, wider.end));
    const isMissing = !wordsIn(slice(this.now.text, span)).includes(added);
    return isMissing && wordsIn(saved.text).includes(added);
  }

  private isAlike({ span, step, distance }: Found, share = MAX_REWORDED): boolean {
    return distance <= longerOf(step.after, unitsIn(slice(this.now.text, span))) * share;
  }

  /** The blocks that are now where a span of our last save was. */
  private blocksAt(inOurs: Span): Block[] {
    return this.sinceOurs
      .around(trim(this.sinceOurs.then.text, inOurs))
      .fresh.map((span) => treeOf(this.now).around(span))
      .flatMap((block) => block.lineage.filter((each) => each.tag));
  }

  /** A span, then that span with the next new block added, then with the next two, and so on. */
  private withNewBlocks(span: Span): Span[] {
    const siblings = this.siblingsOf(span).filter(({ start }) => start >= span.end);
    const spans = [spanOf(span)];
    for (const block of siblings.slice(0, MAX_NEW_BLOCKS)) {
      if (!this.isNewBlock(block)) break;
      spans.push({ start: span.start, end: block.end });
    }
    return spans;
  }

  /**
   * A block that they split is paired with its longer half. If that is the second, this adds the
   * new blocks before it that have the start of what we saved.
   */
  private withFirstHalf(span: Span, saved?: SavedState): Span {
    const before = this.siblingsOf(span).filter(({ end }) => end <= span.start);
    for (const block of before.slice(-MAX_NEW_BLOCKS).reverse()) {
      if (!saved || !this.isNewBlock(block)) break;
      const added = wordsIn(this.now.text.slice(block.start, span.start));
      const isMissing = !wordsIn(slice(this.now.text, span)).startsWith(added);
      if (isMissing && wordsIn(saved.text).startsWith(added)) return hullOf([block, span]);
    }
    return span;
  }

  private siblingsOf(span: Span): readonly Block[] {
    const holder = treeOf(this.now).around(span);
    const top = holder.lineage.findLast((each) => each.tag && contains(span, each));
    return (top?.parent ?? holder).children;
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
    const isOwn = ({ start, end }: Span): boolean => start < own.end && own.start < end;
    return origins.length > 0 && !origins.some(isOwn);
  }

  /** Whether no block that was already in our last save lies between the spans. */
  private areTogether(spans: readonly Span[]): boolean {
    return this.sinceOurs
      .itemsIn("fresh", hullOf(spans))
      .every(
        ({ partner, block }) =>
          !partner || spans.some(({ start, end }) => block.start < end && start < block.end),
      );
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

function wordsIn(html: string): string {
  return glyphsOf(textOf(tokensOf(unitsIn(html))));
}

function spanOf({ start, end }: Span): Span {
  return { start, end };
}
