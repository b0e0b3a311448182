import type { Span } from "../../contract/places";
import type { EditSplice } from "../../contract/stored/storedReview";
import { intersect } from "../spans";
import { applySplices, withResults, type Splice } from "./splice";

/** A text in two layers: the base, which has none of our edits, and the splices that make them. */
export interface Layers {
  base: string;
  splices: EditSplice[];
  /**
   * For each edit that inserted text, the span of the base where someone else has reworded that
   * text.
   */
  rivals: Record<string, Span>;
}

/** The same text, with only some edits kept as splices. The others become part of the base. */
export function withOnly(layers: Layers, isKept: (edit: string) => boolean): Layers {
  const others = layers.splices.filter(({ edit }) => !isKept(edit));
  if (others.length === 0) return layers;
  return {
    base: applySplices(layers.base, others),
    splices: layers.splices.flatMap((splice, index) => {
      const ahead = layers.splices.slice(0, index).filter(({ edit }) => !isKept(edit));
      return isKept(splice.edit) ? shifted(splice, growthOf(ahead)) : [];
    }),
    rivals: shiftedRivals(layers, ({ start }) =>
      growthOf(others.filter(({ end }) => end <= start)),
    ),
  };
}

/**
 * Combines two sets of edits, where `lower` describes the base of `upper`. If they overlap, only
 * `upper` is kept.
 */
export function stacked(upper: Layers, lower: Layers): Layers {
  const results = withResults(lower.splices);
  const isShared = (span: Span): boolean => results.some(([, result]) => intersect(result, span));
  if (upper.splices.some(isShared)) return upper;
  const shiftOf = ({ start }: Span): number =>
    -growthOf(results.filter(([, result]) => result.end <= start).map(([splice]) => splice));
  return {
    base: lower.base,
    splices: [...lower.splices, ...upper.splices.map((each) => shifted(each, shiftOf(each)))].sort(
      (a, b) => a.start - b.start || a.end - b.end,
    ),
    rivals: { ...lower.rivals, ...shiftedRivals(upper, shiftOf) },
  };
}

function growthOf(splices: readonly Splice[]): number {
  return splices.reduce((sum, { start, end, text }) => sum + text.length - (end - start), 0);
}

function shifted<Each extends Span>(span: Each, by: number): Each {
  return { ...span, start: span.start + by, end: span.end + by };
}

function shiftedRivals({ rivals }: Layers, shiftOf: (span: Span) => number): Layers["rivals"] {
  return Object.fromEntries(
    Object.entries(rivals).map(([edit, span]) => [edit, shifted(span, shiftOf(span))]),
  );
}
