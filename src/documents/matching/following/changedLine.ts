/**
 * Typing and small fixes change a few words of one line. Comments on other words then only shift,
 * which spares comparing all the blocks of a long file.
 */
import type { Span } from "../../../contract/places";
import type { Origin } from "../../../contract/stored/storedReview";
import { commonEnds } from "../../commonEnds";
import type { SourceDocument } from "../../document";
import { contains, lengthOf, slice } from "../../spans";
import { follow, isInAside, type Whereabouts } from "./follow";

/** Its spans are in the earlier text. */
export interface ChangedLine {
  then: string;
  line: Span;
  /** The words of the line that have changed. */
  words: Span;
  growth: number;
}

const LINE_END = /[\r\n]/;

/** Undefined unless the two texts differ within one line. */
export function changedLine(then: string, now: string): ChangedLine | undefined {
  const { head, tail } = commonEnds(then, now);
  if ([then, now].some((text) => LINE_END.test(text.slice(head, text.length - tail))))
    return undefined;
  const widenedTo = (edge: RegExp): Span => {
    let [start, end] = [head, then.length - tail];
    while (start > 0 && !edge.test(then.charAt(start - 1))) start--;
    while (end < then.length && !edge.test(then.charAt(end))) end++;
    return { start, end };
  };
  const growth = now.length - then.length;
  return { then, line: widenedTo(LINE_END), words: widenedTo(/\s/), growth };
}

/** Undefined if the change may concern the comment's text, or how that is shown. */
export function followPast(
  change: ChangedLine,
  origin: Origin,
  quote: string,
  document: SourceDocument,
): Whereabouts | undefined {
  if (touches(change.line, origin) && !isClearInLine(change, origin, document.text))
    return undefined;
  const by = origin.start > change.words.end ? change.growth : 0;
  const span = { start: origin.start + by, end: origin.end + by };
  const found = follow({ ...origin, ...span }, quote, document);
  const isIntact = found?.span.start === span.start && found.span.end === span.end;
  return isIntact && !isInAside(document, span) ? found : undefined;
}

/** Whether a span is away from the changed words, and cannot be mistaken for another in its line. */
function isClearInLine(
  { then, line, words, growth }: ChangedLine,
  span: Span,
  now: string,
): boolean {
  const isMostlyKept = 2 * (lengthOf(words) + Math.max(0, growth)) < lengthOf(line);
  const hasItOnce = (text: string): boolean =>
    text.indexOf(slice(then, span)) === text.lastIndexOf(slice(then, span));
  return (
    isMostlyKept &&
    contains(line, span) &&
    !touches(words, span) &&
    [slice(then, line), now.slice(line.start, line.end + growth)].every(hasItOnce)
  );
}

function touches(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}
