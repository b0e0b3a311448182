/** Follows a comment from the version that it was made on to the present one. */
import type { Placement, Precision, Span } from "../../../contract/places";
import type { Origin } from "../../../contract/stored/storedReview";
import { isRendered, type SourceDocument, type Tagged } from "../../document";
import { CodeDocument } from "../../formats/code/codeDocument";
import { glyphsOf } from "../../glyphs";
import { Lines } from "../../lines";
import {
  allElements,
  closestElement,
  elementsNear,
  embeddedPlacement,
  enclosingElement,
  shows,
  visibleText,
} from "../../locate";
import { isWordlessShape } from "../../markup";
import { contains, hullOf, lengthOf, slice, pointAt } from "../../spans";
import { inlinesIn } from "../changes/looks";
import { Matching } from "../matching";
import { treeOf } from "../tree/blocks";
import { withoutCounter } from "../tree/items";
import { piecesIn, textOf } from "../tree/words";
import { carryElement, carrySpan, type Carried } from "./carry";

/** Where a comment's text is in a document now. */
export interface Whereabouts {
  state: "attached" | "changed";
  span: Span;
  precision: Precision;
  /** Null for a point between two characters, and in code. */
  placement: Placement | null;
}

export interface Following {
  /**
   * Compares the version that the comment was made on with `document`. Left out if they are the
   * same.
   */
  matching?: Matching;
  /** Accept any of several equal blocks when we cannot tell which one it was. */
  anyTwin?: boolean;
}

/** Finds the text or element that a comment was made on. Returns undefined if it is gone. */
export function follow(
  origin: Origin,
  quote: string,
  document: SourceDocument,
  { matching, anyTwin }: Following = {},
): Whereabouts | undefined {
  const then = matching?.then ?? document;
  const { tag } = origin;
  if (tag !== undefined && !document.isPlainText) {
    const found = matching
      ? carryElement(matching, { ...origin, tag }, anyTwin)
      : closestElement(document, origin, (element) => element.tag === tag);
    if (!found) return undefined;
    const { span } = found.element;
    // A bar can keep its title and still be another bar.
    // An earlier release may have drawn the same source as other elements.
    const isSame =
      !matching ||
      slice(then.text, origin) === slice(document.text, span) ||
      (!isWordlessShape(tag) && contentOf(then, origin) === contentOf(document, span));
    const state = isSame ? "attached" : "changed";
    return { state, span, precision: "exact", placement: found.address };
  }

  const stateOf = (span: Span): Whereabouts["state"] =>
    glyphsOf(slice(document.text, span)) === glyphsOf(slice(then.text, origin))
      ? "attached"
      : "changed";
  const carried = !matching
    ? { span: origin, widened: false }
    : origin.raw
      ? carrySource(matching, origin)
      : carrySpan(matching, origin, anyTwin);
  if (!carried) return undefined;
  const span = { start: carried.span.start, end: carried.span.end };

  if (document.isPlainText || origin.raw) {
    const precision = carried.widened && origin.precision === "exact" ? "block" : origin.precision;
    const whole = origin.raw ? withItsSpace(slice(then.text, origin), document.text, span) : span;
    if (origin.raw && origin.edge)
      return {
        state: stateOf(span),
        span: pointAt(whole[origin.edge]),
        precision,
        placement: null,
      };
    const placement =
      visibleText(document, span)?.placement ?? embeddedPlacement(document, span) ?? null;
    return { state: stateOf(span), span: whole, precision, placement };
  }
  const precision = carried.widened ? "block" : "exact";
  if (origin.edge) {
    const point = span[origin.edge];
    return { state: stateOf(span), span: pointAt(point), precision, placement: null };
  }

  const text = visibleText(document, span);
  if (origin.precision === "block") {
    const enclosing = enclosingElement(document, span);
    const placement = enclosing?.element.opaque ? enclosing.address : text?.placement;
    return placement && { state: stateOf(span), span, precision: "block", placement };
  }
  if (!text) return undefined;
  // Text that was commented out is as good as deleted.
  if (matching && isInAside(document, text.span) && !isInAside(then, origin)) return undefined;
  // New markup around the same words, such as bold, leaves the comment attached.
  const isSame = shows(text, quote) || stateOf(span) === "attached";
  const state = isSame ? "attached" : stateOf(text.span);
  return { state, span: text.span, precision, placement: text.placement };
}

export function isInAside(document: SourceDocument, span: Span): boolean {
  const holds = (element: Tagged): boolean =>
    element.attributes.class === "aside" && contains(element.span, span);
  if (!isRendered(document)) return false;
  // A folded block is around the span. A mark in a line belongs to the element whose run has it.
  return (
    [...allElements(document, span)].some(([, element]) => holds(element)) ||
    [...elementsNear(document, span)].some(([, { unstamped }]) => unstamped?.some(holds))
  );
}

/** Matching goes by words. In source, the indent or blank line that was chosen with them counts too. */
function withItsSpace(chosen: string, text: string, span: Span): Span {
  const start = span.start - (chosen.length - chosen.trimStart().length);
  const isThere = start >= 0 && text.startsWith(chosen, start) && start + chosen.length >= span.end;
  return isThere ? { start, end: start + chosen.length } : span;
}

/** An element's text, ticks and link addresses, without its numbering or markup. */
function contentOf(document: SourceDocument, span: Span): string {
  const block = treeOf(document).around(span);
  const isBlock = lengthOf(block) === lengthOf(span);
  const text = isBlock ? withoutCounter(block) : textOf(piecesIn(document, block.part, span));
  const inlines = inlinesIn(document, span);
  if (!text) return JSON.stringify(inlines.map(({ key }) => key));
  const states = inlines
    .filter((inline) => inline.span.start > span.start || inline.tag === "input")
    .flatMap(({ attributes: { href, checked } }) => (checked === undefined ? (href ?? []) : "✓"));
  return JSON.stringify([glyphsOf(text), states]);
}

const byLines = new WeakMap<Matching, Matching>();

/**
 * Carries a range that was selected in the source editor. It may cover markup that the page does
 * not show, so the source lines are matched first, and the rendered words second.
 */
function carrySource(matching: Matching, span: Span): Carried | undefined {
  const { then, now } = matching;
  if (!slice(then.text, span).trim()) return carrySpace(matching, span);
  if (now.isPlainText) return carrySpan(matching, span);
  const lines =
    byLines.get(matching) ?? new Matching(new CodeDocument(then.text), new CodeDocument(now.text));
  byLines.set(matching, lines);
  const asLines = carrySpan(lines, span);
  const isIntact = (carried?: Carried): boolean =>
    carried !== undefined &&
    glyphsOf(slice(now.text, carried.span)) === glyphsOf(slice(then.text, span));
  if (isIntact(asLines)) return asLines;
  const asShown = carrySpan(matching, span);
  return isIntact(asShown) ? asShown : (asLines ?? asShown);
}

/** White space has no words to go by, so it stays with the text beside it, while that is the same. */
function carrySpace(matching: Matching, span: Span): Carried | undefined {
  const { then, now } = matching;
  const next = then.text.slice(span.end).search(/\S/);
  const previous = then.text.slice(0, span.start).trimEnd().length - 1;
  if (next < 0 && previous < 0) return undefined;
  const lines = new Lines(then.text);
  const beside = hullOf([span, lines.span(lines.lineAt(next < 0 ? previous : span.end + next))]);
  const [text, carried] = [slice(then.text, beside), carrySource(matching, beside)];
  const whole = carried && withItsSpace(text, now.text, carried.span);
  if (!whole || slice(now.text, whole) !== text) return undefined;
  const by = whole.start - beside.start;
  return { span: { start: span.start + by, end: span.end + by }, widened: false };
}
