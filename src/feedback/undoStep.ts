/** Undoes one step of an edit, also when another tab or the agent has changed that edit since. */
import type { Edit } from "../contract/edits";
import { lookAlike, tokensOf, unitsOf, type Token, type Unit } from "../documents/markup";
import { merge, readAlike } from "../documents/matching/merging/merge";

/**
 * Makes the change from `left` (the edit as the step left it) to `wanted` in the edit as it is `now`.
 * Null means no edit at all. Undefined means that someone else has changed those same letters.
 */
export function stepEdit(
  left: Edit | null,
  wanted: Edit | null,
  now: Edit | null,
): Edit | null | undefined {
  const isAsLeft = left && now ? lookAlike(left.after, now.after) : left === now;
  if (isAsLeft || !now) return isAsLeft || !left ? wanted : null;
  // Undoing inserted text keeps its blocks, because someone else has typed in them.
  const untyped = (edit: Edit | null): Token[] =>
    edit?.from === null ? edit.after.filter((token) => !("text" in token)) : (edit?.before ?? []);
  const [base, ours] = [left?.after ?? untyped(wanted), wanted?.after ?? untyped(left)];
  const [a = [], b = [], c = []] = [base, ours, now.after].map(lettersOf);
  // A typed space can match the one before a word or the one after it, so try both directions.
  const merged =
    merge(a, b, c, { agreed: true }) ??
    merge(a.toReversed(), b.toReversed(), c.toReversed(), { agreed: true })?.reverse();
  if (!merged) return undefined;
  const after = tokensOf(merged);
  const isMoveStep =
    now.from !== null && JSON.stringify(left?.to ?? null) !== JSON.stringify(wanted?.to ?? null);
  const to = isMoveStep ? (wanted?.to ?? null) : now.to;
  const isEmpty = now.from === null && !after.some((token) => "atom" in token || "text" in token);
  // A class that another writer gave to our text, and then took away, is no edit of the person's.
  const isUndone = !to && readAlike(unitsOf(now.before), unitsOf(after));
  return isEmpty || isUndone ? null : { ...now, to, after };
}

/** Splits words into letters, because two people may have typed in one word. */
function lettersOf(tokens: readonly Token[]): Unit[] {
  return unitsOf(tokens).flatMap((unit) =>
    unit.text && unit.key !== " "
      ? Array.from(unit.text, (text) => ({ ...unit, key: text, text }))
      : unit,
  );
}
