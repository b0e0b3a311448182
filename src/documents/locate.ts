/** Translates between what the reader picks on the page and ranges of the source. */
import type {
  ElementAddress,
  GlyphAddress,
  GlyphPlace,
  Pick,
  Placement,
  SelectionEnd,
  SourcePlace,
  Span,
} from "../contract/places";
import type { Origin } from "../contract/stored/storedReview";
import { isRendered, type MappedElement, type Run, type SourceDocument } from "./document";
import { glyphsOf, RunIndex } from "./glyphs";
import { contains, firstIndex, lengthOf, overlap } from "./spans";

/**
 * The source range of a pick, which is the text or element that a person selected. Null when a
 * script made it.
 */
export function locatePick(document: SourceDocument, place: Pick["place"]): Origin | null {
  const { revision } = document;
  if (!place) return null;
  if ("start" in place) return locateSpan(document, place);
  if ("element" in place) {
    const element = document.elements(place.block)[place.element];
    return element ? { revision, ...element.span, precision: "exact", tag: element.tag } : null;
  }
  const embedded = locateEmbedded(document, place.first, place.last);
  // It has no stamps and no runs, so it is followed by its source.
  if (embedded) return { revision, ...embedded, precision: "exact", raw: true };
  const first = locateEnd(document, place.first);
  const last = locateEnd(document, place.last);
  if (!first || !last) return null;
  // Footnotes and misplaced table text show in another order than they are written.
  const between = document.blocksIn({ start: first.start, end: last.end });
  const inOrder = first.start <= last.start && between.every((each) => each >= place.first.block);
  return {
    revision,
    start: Math.min(first.start, last.start),
    end: Math.max(first.end, last.end),
    precision: first.exact && last.exact && inOrder ? "exact" : "block",
  };
}

function locateSpan({ revision, text }: SourceDocument, place: SourcePlace): Origin | null {
  let { start, end } = place;
  if (start > end || end > text.length) return null;
  if (!place.wasRemoved)
    return { revision, start, end, precision: place.encloses ? "block" : "exact", raw: true };
  // What is gone cannot be followed, so the text after the place where it stood is, or else before it.
  const next = text.slice(start).search(/\S/);
  if (next >= 0) end = Math.max(end, start + next + text.slice(start + next).search(/[\r\n]|$/));
  else [start, end] = [text.trimEnd().lastIndexOf("\n") + 1, start];
  return { revision, start, end, precision: "exact", raw: true, edge: next >= 0 ? "start" : "end" };
}

function locateEmbedded(
  document: SourceDocument,
  first: SelectionEnd,
  last: SelectionEnd,
): Span | undefined {
  const text = document.elements(first.block)[first.element]?.embedded;
  const isInOne = first.block === last.block && first.element === last.element;
  if (!text || !first.embedded || !last.embedded || !isInOne) return undefined;
  const [start, end] = [
    text.sourceOf(glyphIn(text, first))?.start,
    text.sourceOf(glyphIn(text, last))?.end,
  ];
  return start !== undefined && end !== undefined && start < end ? { start, end } : undefined;
}

/** The host's number for a glyph that the page named, or -1. */
function glyphIn(run: Run, named: GlyphAddress): number {
  return indexOf(run).find(new RunIndex(named.run).name(named.glyph)) ?? -1;
}

function locateEnd(
  document: SourceDocument,
  end: SelectionEnd,
): (Span & { exact: boolean }) | undefined {
  const elements = document.elements(end.block);
  const within = elements[end.within];
  const run = elements[end.element]?.run;
  if (!within || !run) return undefined;
  if (within.opaque) return { ...within.span, exact: false };
  if (end.embedded) return undefined;

  const source = run.sourceOf(glyphIn(run, end));
  if (source) return { ...source, exact: true };

  // The page differs from the file here. If the browser only repaired the markup, the element is
  // still the source. If a script wrote the text, there is none.
  const written = isRendered(document) || wrote(document, within.span, nodeAt(end));
  return written ? { ...within.span, exact: false } : undefined;
}

function wrote(document: SourceDocument, span: Span, glyphs: string): boolean {
  return visibleText(document, span)?.glyphs.includes(glyphs) ?? false;
}

function nodeAt({ run, glyph }: GlyphAddress): string {
  let end = 0;
  return run.find((node) => glyph < (end += node.length)) ?? "";
}

const indexes = new WeakMap<string[], RunIndex>();

function indexOf({ nodes }: Run): RunIndex {
  const index = indexes.get(nodes) ?? new RunIndex(nodes);
  indexes.set(nodes, index);
  return index;
}

export interface VisibleText {
  /** From the first glyph to the last, without markup at either end. */
  span: Span;
  glyphs: string;
  placement: Placement;
}

/** The glyphs that a span of the source puts on the page. */
export function visibleText(document: SourceDocument, span: Span): VisibleText | undefined {
  let found: VisibleText | undefined;
  let first: GlyphPlace | undefined;
  for (const [address, { run }] of elementsNear(document, span)) {
    const { from, to } = run.glyphsIn(span);
    if (from >= to) continue;
    const shown = { start: run.sourceOf(from)?.start ?? 0, end: run.sourceOf(to - 1)?.end ?? 0 };
    // A footnote that is written between the span's ends is not shown between them.
    if (found && contains(found.span, shown)) continue;
    first ??= { ...address, ...indexOf(run).name(from) };
    found = {
      span: {
        start: Math.min(found?.span.start ?? Infinity, shown.start),
        end: Math.max(found?.span.end ?? 0, shown.end),
      },
      glyphs: (found?.glyphs ?? "") + run.glyphs.slice(from, to),
      placement: { first, last: { ...address, ...indexOf(run).name(to - 1) } },
    };
  }
  return found;
}

/** Where a span is on the page, if it lies in the text that an element embeds. */
export function embeddedPlacement(document: SourceDocument, span: Span): Placement | undefined {
  for (const [address, { embedded, span: whole }] of allElements(document, span)) {
    if (!contains(whole, span) || !embedded) continue;
    const { from, to } = embedded.glyphsIn(span);
    const place = (glyph: number): GlyphPlace => ({
      ...address,
      ...indexOf(embedded).name(glyph),
      embedded: true,
    });
    if (from < to) return { first: place(from), last: place(to - 1) };
  }
  return undefined;
}

/** Where a span's source shows a quote. Of several places, the one that `lead` comes before. */
export function findQuote(
  document: SourceDocument,
  span: Span,
  quote: string,
  lead: string,
): Span | undefined {
  const shown = [...elementsNear(document, span)].flatMap(([, { run }]) => {
    const { from, to } = run.glyphsIn(span);
    return Array.from({ length: to - from }, (_, at) => ({
      glyph: run.glyphs.charAt(from + at),
      ...(run.sourceOf(from + at) as Span),
    }));
  });
  const glyphs = shown.map(({ glyph }) => glyph).join("");
  const [wanted, before] = [glyphsOf(quote), glyphsOf(lead)];
  const places: number[] = [];
  for (let at = wanted ? glyphs.indexOf(wanted) : -1; at >= 0; at = glyphs.indexOf(wanted, at + 1))
    places.push(at);
  const led = places.filter((at) => glyphs.slice(0, at).endsWith(before));
  const at = (places.length > 1 ? led : places)[0] ?? NaN;
  const [first, last] = [shown[at], shown[at + wanted.length - 1]];
  return first && last && { start: first.start, end: last.end };
}

export function shows(text: VisibleText, quote: string): boolean {
  return text.glyphs === glyphsOf(quote);
}

export function tagAt(document: SourceDocument, placement: Placement | null): string | undefined {
  if (!placement || !("element" in placement)) return undefined;
  return document.elements(placement.block)[placement.element]?.tag;
}

export interface FoundElement {
  address: ElementAddress;
  element: MappedElement;
}

/** The element that best stands for a span, of those that pass a test. */
export function closestElement(
  document: SourceDocument,
  span: Span,
  passes: (element: MappedElement) => boolean,
): FoundElement | undefined {
  let best: FoundElement | undefined;
  let bestScore = 0;
  for (const [address, element] of allElements(document, span)) {
    const shared = overlap(element.span, span);
    const score = shared / (lengthOf(element.span) + lengthOf(span) - shared);
    if (shared > 0 && score >= bestScore && passes(element)) {
      best = { address, element };
      bestScore = score;
    }
  }
  return best;
}

export function enclosingElement(document: SourceDocument, span: Span): FoundElement | undefined {
  return closestElement(document, span, (element) => contains(element.span, span));
}

export function* allElements(
  document: SourceDocument,
  span: Span,
): Generator<[ElementAddress, MappedElement]> {
  for (const block of document.blocksIn(span)) {
    const elements = document.elements(block);
    for (let element = 0; element < elements.length; element++) {
      const mapped = elements[element] as MappedElement;
      const { start, end } = mapped.span;
      if (start >= span.end) break;
      if (end > span.start) yield [{ block, element }, mapped];
    }
  }
}

/** The elements whose runs can hold glyphs of a span. Start tags are in source order. */
export function* elementsNear(
  document: SourceDocument,
  span: Span,
): Generator<[ElementAddress, MappedElement]> {
  for (const block of document.blocksIn(span)) {
    const elements = document.elements(block);
    const after = firstIndex(elements, (element) => element.span.start >= span.start);
    for (let element = Math.max(0, after - 1); ; element++) {
      const mapped = elements[element];
      // The first run can begin ahead of its element, with a no-break space that was trimmed.
      if (!mapped || (element > 0 && mapped.span.start >= span.end)) break;
      yield [{ block, element }, mapped];
    }
  }
}
