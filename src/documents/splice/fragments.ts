/** Changes to a few blocks of HTML by themselves, which keep how the file writes them. */
import { tokensOf, unitsOf, type Unit } from "../markup";
import { readAlike } from "../matching/merging/merge";
import { fragmentTokens, type SourceToken } from "./sourceTokens";
import { applySplices } from "./splice";
import { SpliceWriter, Unprovable, type FileStyle } from "./spliceWriter";

export function unitsIn(fragment: string): Unit<SourceToken>[] {
  return unitsOf(fragmentTokens(fragment));
}

/**
 * `change` answers with the units that the fragment should have, sharing those that stay. The answer
 * is undefined when it does, or when no small change of the source would show them.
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
