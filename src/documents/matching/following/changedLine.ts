/**
 * Typing and small fixes change one line. Comments on the other lines then only shift, which spares
 * comparing all the blocks of a long file.
 */
import type { Span } from "../../../contract/places";
import type { Origin } from "../../../contract/stored/storedReview";
import { commonEnds } from "../../commonEnds";
import type { SourceDocument } from "../../document";
import { follow, isInAside, type Whereabouts } from "./follow";

/** The line as it was, with how much longer it is now. */
export type ChangedLine = Span & { growth: number };

const LINE_END = /[\r\n]/;

/** Undefined unless the two texts differ within one line. */
export function changedLine(then: string, now: string): ChangedLine | undefined {
  const { head, tail } = commonEnds(then, now);
  if ([then, now].some((text) => LINE_END.test(text.slice(head, text.length - tail))))
    return undefined;
  let [start, end] = [head, then.length - tail];
  while (start > 0 && !LINE_END.test(then.charAt(start - 1))) start--;
  while (end < then.length && !LINE_END.test(then.charAt(end))) end++;
  return { start, end, growth: now.length - then.length };
}

/** Undefined if the comment touches that line, or if the line has changed how its text is shown. */
export function followPast(
  line: ChangedLine,
  origin: Origin,
  quote: string,
  document: SourceDocument,
): Whereabouts | undefined {
  if (origin.end >= line.start && origin.start <= line.end) return undefined;
  const by = origin.start > line.end ? line.growth : 0;
  const span = { start: origin.start + by, end: origin.end + by };
  const found = follow({ ...origin, ...span }, quote, document);
  const isIntact = found?.span.start === span.start && found.span.end === span.end;
  return isIntact && !isInAside(document, span) ? found : undefined;
}
