/** Says which of several places in a file is most like something that we saved, and how like it. */
import type { Span } from "../../contract/places";
import { distanceFrom, longerOf, type Step } from "../matching/merging/undo";
import { lengthOf, slice } from "../spans";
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

/** How many earlier wordings of a site, as others wrote them, are compared with it. */
const MAX_ORIGINALS = 6;

export function closestSave(
  file: string,
  places: readonly Span[],
  states: readonly SavedState[],
): Found | undefined {
  let best: Found | undefined;
  const originals = [...new Set(states.map(({ original }) => original))].slice(0, MAX_ORIGINALS);
  const known = originals.length > 1 ? originals.map(unitsIn) : [];
  for (const span of places) {
    const text = slice(file, span);
    const exact = states.find((state) => state.text.trim() === text);
    const units = unitsIn(text);
    for (const state of exact ? [exact] : states) {
      const step = { before: unitsIn(state.original), after: unitsIn(state.text) };
      const distance = distanceFrom(step, units, known);
      const isMore = distance === best?.distance && lengthOf(span) > lengthOf(best.span);
      // Prefer a longer span that fits as well, if it fits exactly or another of our saves
      // explains it.
      const isExplained = isMore && (distance === 0 || state !== best?.state);
      if (!best || distance < best.distance || isExplained) best = { span, state, step, distance };
      if (distance === 0) break;
    }
  }
  return best;
}

/** Whether they changed no more than this share of what we saved. */
export function isChangedAtMost(share: number, file: string, found: Found): boolean {
  return found.distance <= longerOf(found.step.after, unitsIn(slice(file, found.span))) * share;
}
