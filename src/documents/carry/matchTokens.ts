import { diffArrays } from "diff";

export interface Token {
  text: string;
  start: number;
}

type Match = [old: Token, fresh: Token];

/** Past this many differences a stretch counts as replaced, which bounds the time for a rewrite. */
const MAX_DIFFERENCES = 1000;

/**
 * Pairs equal tokens, in order. A shortest diff alone may pair the wrong one of two equal lines, so
 * tokens that occur once are trusted first, and repeated ones are paired from their neighbours.
 */
export function matchTokens(old: Token[], fresh: Token[], byLandmarks = true): Match[] {
  const shorter = Math.min(old.length, fresh.length);
  let head = 0;
  while (head < shorter && old[head]?.text === fresh[head]?.text) head++;
  let tail = 0;
  while (head + tail < shorter && old.at(-1 - tail)?.text === fresh.at(-1 - tail)?.text) tail++;

  const oldMiddle = old.slice(head, old.length - tail);
  const freshMiddle = fresh.slice(head, fresh.length - tail);
  return [
    ...byPosition(old.slice(0, head), fresh),
    ...(byLandmarks ? betweenLandmarks : byDiff)(oldMiddle, freshMiddle),
    ...byPosition(old.slice(old.length - tail), fresh.slice(fresh.length - tail)),
  ];
}

function betweenLandmarks(old: Token[], fresh: Token[]): Match[] {
  const parts: Match[][] = [];
  let oldFrom = 0;
  let freshFrom = 0;
  for (const landmark of shortestDiff(unique(old), unique(fresh))) {
    const oldAt = old.indexOf(landmark[0], oldFrom);
    const freshAt = fresh.indexOf(landmark[1], freshFrom);
    parts.push(matchTokens(old.slice(oldFrom, oldAt), fresh.slice(freshFrom, freshAt), false));
    parts.push([landmark]);
    [oldFrom, freshFrom] = [oldAt + 1, freshAt + 1];
  }
  parts.push(matchTokens(old.slice(oldFrom), fresh.slice(freshFrom), false));
  return parts.flat();
}

/** Between pairings that are as good, the one in which nothing moves is the likelier. */
function byDiff(old: Token[], fresh: Token[]): Match[] {
  const diffed = shortestDiff(old, fresh);
  const inPlace = old.length === fresh.length ? byPosition(old, fresh) : [];
  return inPlace.length >= diffed.length ? inPlace : diffed;
}

function byPosition(old: Token[], fresh: Token[]): Match[] {
  return old.flatMap((token, index): Match[] => {
    const other = fresh[index];
    return other?.text === token.text ? [[token, other]] : [];
  });
}

function shortestDiff(allOld: Token[], allFresh: Token[]): Match[] {
  if (allOld.length === 0 || allFresh.length === 0) return [];
  // A token that the other side lacks cannot match. Without those, a rewrite has few differences.
  const old = alsoIn(allOld, allFresh);
  const fresh = alsoIn(allFresh, allOld);
  const changes = diffArrays(old, fresh, {
    comparator: (a, b) => a.text === b.text,
    maxEditLength: MAX_DIFFERENCES,
  });
  let oldAt = 0;
  return (changes ?? []).flatMap(({ added, removed, count, value }) => {
    const from = oldAt;
    if (!added) oldAt += count;
    return added || removed ? [] : byPosition(old.slice(from, oldAt), value);
  });
}

function alsoIn(tokens: Token[], others: Token[]): Token[] {
  const texts = new Set(others.map((token) => token.text));
  return tokens.filter((token) => texts.has(token.text));
}

function unique(tokens: Token[]): Token[] {
  const counts = new Map<string, number>();
  for (const { text } of tokens) counts.set(text, (counts.get(text) ?? 0) + 1);
  return tokens.filter((token) => counts.get(token.text) === 1);
}
