import type { Span } from "../contract/places";

export function lengthOf(span: Span): number {
  return span.end - span.start;
}

export function overlap(a: Span, b: Span): number {
  return Math.max(0, Math.min(a.end, b.end) - Math.max(a.start, b.start));
}

/** Whether two spans overlap, or one is a point strictly inside the other. */
export function intersect(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function pointAt(offset: number): Span {
  return { start: offset, end: offset };
}

/** The smallest span that holds all of these. */
export function hullOf(spans: readonly Span[]): Span {
  return {
    start: spans.reduce((least, { start }) => Math.min(least, start), Infinity),
    end: spans.reduce((most, { end }) => Math.max(most, end), 0),
  };
}

export function slice(text: string, span: Span): string {
  return text.slice(span.start, span.end);
}

export function trim(text: string, span: Span): Span {
  const content = slice(text, span);
  const start = span.end - content.trimStart().length;
  return { start, end: start + content.trim().length };
}

/** The first index whose item passes, in a list where all that fail come first. */
export function firstIndex<Item>(
  items: ArrayLike<Item>,
  passes: (item: Item, index: number) => boolean,
): number {
  return firstNumber(items.length, (index) => passes(items[index] as Item, index));
}

/** The first number below `limit` that passes, where all that fail come first. Otherwise `limit`. */
export function firstNumber(limit: number, passes: (number: number) => boolean): number {
  let low = 0;
  let high = limit;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
