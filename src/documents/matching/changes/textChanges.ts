/** Lists the words that were added, removed or moved in one item of the new version. */
import type { Span } from "../../../contract/places";
import type { Matching } from "../matching";
import { hunksAround, type Link } from "../sequences";
import type { Item } from "../tree/items";
import { joined, type Word } from "../tree/words";
import type { Change } from "./change";

export function textChanges(matching: Matching, item: Item): Change[] {
  const { partner, block } = item;
  const kept = matching.words.of(item);
  const arrivals = movedSentences(matching, item);
  if (!partner && arrivals.length === 0) return [];

  const [old, fresh] = [partner?.block.words ?? [], block.words];
  const stayed = partner ? matching.words.of(partner) : [];
  const indexOf = new Map(old.map((word, index) => [word, index]));
  let reached = -1;
  const links = fresh.flatMap((word, index): Link[] => {
    const other = indexOf.get(kept[index]?.word as Word) ?? -1;
    return other > reached ? [[(reached = other), index]] : [];
  });
  let hunks = hunksAround(links, { start: 0, end: old.length, from: 0, to: fresh.length });
  const isRespaced = hunks.length === 0 && block.parent?.tag === "pre";
  if (isRespaced) hunks = [{ start: 0, end: old.length, from: 0, to: fresh.length }];

  const changes = hunks.flatMap(({ start, end, from, to }): Change[] => {
    const isChanged = (word: Word, same?: unknown): boolean =>
      !word.hidden && (!same || isRespaced);
    const gone = old.slice(start, end).filter((word, at) => isChanged(word, stayed[start + at]));
    const come = stretchesOf(fresh.slice(from, to), (word, at) => isChanged(word, kept[from + at]));
    const text = { kind: "text", label: "", before: joined(gone), after: "" } as const;
    if (come.length > 0) {
      return come.map((words, at) => {
        return {
          ...text,
          before: at ? "" : text.before,
          after: joined(words),
          span: spanOf(words),
        };
      });
    }
    if (gone.length === 0) return [];
    const next = fresh.slice(from).find(({ hidden }) => !hidden);
    const previous = fresh.slice(0, from).findLast(({ hidden }) => !hidden);
    return [{ ...text, span: next ?? previous ?? block, side: next ? "before" : "after" }];
  });
  return [...changes, ...arrivals];
}

/** The sentences that moved here, from another item or from elsewhere in this one. */
function movedSentences(matching: Matching, item: Item): Change[] {
  const kept = matching.words.of(item);
  const { words } = item.block;
  let reached = -1;
  const hasArrived = (_word: Word, index: number): boolean => {
    const same = kept[index];
    if (!same || same.item !== item.partner) return same !== undefined;
    const isOutOfOrder = same.word.start < reached;
    reached = Math.max(reached, same.word.start);
    return isOutOfOrder;
  };
  const sourceOf = new Map(words.map((word, index) => [word, kept[index]?.item]));
  const hasWordsFrom = (other: Item | undefined, source: Item): boolean =>
    other !== undefined &&
    !other.whole &&
    matching.words.of(other).some((same) => same?.item === source);
  return stretchesOf(words, hasArrived).flatMap((stretch): Change[] => {
    const source = sourceOf.get(stretch[0] as Word) as Item;
    const change = { before: "", after: "", span: spanOf(stretch) };
    const isFirst = stretch[0] === words[0];
    if (isFirst && hasWordsFrom(matching.fresh[item.index - 1], source))
      return [{ ...change, kind: "look", label: "Split from the text above" }];
    // This is the first half of a split. The second half gets the mark.
    if (isFirst && !source.partner && hasWordsFrom(matching.fresh[item.index + 1], source))
      return [];
    const isJoined = [-1, 1].some((step) => {
      const neighbour = matching.old[source.index + step];
      return neighbour !== undefined && hasWordsFrom(item, neighbour);
    });
    if (isJoined && source !== item.partner)
      return isFirst && !item.partner ? [] : [{ ...change, kind: "look", label: "Joined" }];
    return [{ ...change, kind: "moved", label: "Moved" }];
  });
}

function stretchesOf(
  words: readonly Word[],
  belongs: (word: Word, at: number) => boolean,
): Word[][] {
  const stretches: Word[][] = [];
  let last = -2;
  for (const [at, word] of words.entries()) {
    if (!belongs(word, at)) continue;
    if (at === last + 1) stretches.at(-1)?.push(word);
    else stretches.push([word]);
    last = at;
  }
  return stretches;
}

function spanOf(words: readonly Word[]): Span {
  return { start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0 };
}
