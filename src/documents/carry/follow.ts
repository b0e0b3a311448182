import { glyphsOf } from "../../contract/glyphs";
import type { Placement, Precision, Span } from "../../contract/places";
import type { Origin } from "../../contract/storedReview";
import type { SourceDocument } from "../document";
import { closestElement, enclosingElement, shows, visibleText } from "../locate";
import { slice } from "../spans";
import type { Alignment } from "./alignment";
import { carrySpan } from "./carrySpan";

/** Where a comment's text is in a document now. */
export interface Whereabouts {
  state: "attached" | "changed";
  span: Span;
  precision: Precision;
  /** Null for a point between two characters, and in code. */
  placement: Placement | null;
}

/**
 * Finds what a comment was made on, or answers undefined when it is gone. `alignment` leads from
 * the origin's revision to the document, and is left out when they are the same.
 */
export function follow(
  origin: Origin,
  quote: string,
  document: SourceDocument,
  alignment?: Alignment,
): Whereabouts | undefined {
  const carried = alignment ? carrySpan(alignment, origin) : { span: origin, widened: false };
  if (!carried) return undefined;
  const before = glyphsOf(slice(alignment?.oldText ?? document.text, origin));
  const stateOf = (span: Span): Whereabouts["state"] =>
    glyphsOf(slice(document.text, span)) === before ? "attached" : "changed";

  if (document.kind === "code" || origin.raw) {
    const { start, end } = carried.span;
    const precision = carried.widened && origin.precision === "exact" ? "block" : origin.precision;
    const placement = visibleText(document, carried.span)?.placement ?? null;
    return { state: stateOf(carried.span), span: { start, end }, precision, placement };
  }
  if (origin.edge) {
    const point = carried.span[origin.edge];
    const precision = carried.widened ? "block" : "exact";
    return {
      state: stateOf(carried.span),
      span: { start: point, end: point },
      precision,
      placement: null,
    };
  }
  if (origin.tag !== undefined) {
    const found = closestElement(document, carried.span, ({ tag }) => tag === origin.tag);
    if (!found) return undefined;
    const { span } = found.element;
    return { state: stateOf(span), span, precision: "exact", placement: found.address };
  }

  const text = visibleText(document, carried.span);
  if (origin.precision === "block") {
    const { start, end } = carried.span;
    const enclosing = enclosingElement(document, carried.span);
    const placement = enclosing?.element.opaque ? enclosing.address : text?.placement;
    if (!placement) return undefined;
    return { state: stateOf(carried.span), span: { start, end }, precision: "block", placement };
  }
  if (!text) return undefined;
  return {
    // New markup around the same words, such as bold, leaves the comment attached.
    state: shows(text, quote) ? "attached" : stateOf(text.span),
    span: text.span,
    precision: carried.widened ? "block" : "exact",
    placement: text.placement,
  };
}
