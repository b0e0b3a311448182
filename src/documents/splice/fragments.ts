/**
 * Changes a few blocks of HTML on their own, outside their file, and keeps the way they are
 * written.
 */
import { tokensOf, unitsOf, type Unit } from "../markup";
import { readAlike } from "../matching/merging/merge";
import { fragmentTokens, type SourceToken } from "./sourceTokens";
import { applySplices } from "./splice";
import { SpliceWriter, Unprovable, type FileStyle } from "./spliceWriter";

export function unitsIn(fragment: string): Unit<SourceToken>[] {
  return unitsOf(fragmentTokens(fragment));
}

/**
 * Rewrites a fragment to have the units that `change` returns. `change` must return the same
 * objects for the units that stay. The result is undefined if `change` returns undefined, or if no
 * small change to the source gives those units.
 */
export function rewrite(
  fragment: string,
  style: FileStyle,
  change: (units: readonly Unit[]) => readonly Unit[] | undefined,
): string | undefined {
  const units = unitsIn(fragment);
  const wanted = change(units);
  if (!wanted) return undefined;
  try {
    const splices = new SpliceWriter(fragment, style).splices(units, wanted, style.lineEnd);
    const text = applySplices(fragment, splices);
    return readAlike(unitsIn(text), unitsOf(tokensOf(wanted))) ? text : undefined;
  } catch (error) {
    if (error instanceof Unprovable) return undefined;
    throw error;
  }
}
