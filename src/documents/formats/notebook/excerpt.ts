import type { Span } from "../../../contract/places";
import { firstIndex, pointAt } from "../../spans";
import { applySplices, withResults, type Splice } from "../../splice/splice";
import { originAt, sourceOf, type ContentOrigin } from "../blockWriter";

/** A text that was made from part of a file, and still knows where each character is written. */
export class Excerpt {
  private constructor(
    readonly text: string,
    private readonly origin: ContentOrigin,
  ) {}

  static of(source: string, { start, end }: Span): Excerpt {
    return new Excerpt(source.slice(start, end), originAt(start));
  }

  sourceOf(span: Span): Span {
    if (span.end > span.start) return sourceOf(this.origin, span);
    const isAtEnd = span.start > 0 && span.start >= this.text.length;
    return pointAt(isAtEnd ? this.origin(span.start - 1).end : this.origin(span.start).start);
  }

  /** The first character that is written at an offset of the source, or after it. */
  indexAt(offset: number): number {
    return firstIndex(this.text, (_character, index) => this.origin(index).start >= offset);
  }

  /** Each new character stands for all that its splice replaced. */
  spliced(splices: readonly Splice[]): Excerpt {
    const results = withResults(splices);
    // Most characters that are asked for lie between the same two splices as the one before.
    let next = 0;
    // Half of a surrogate pair could not be sent to the page as it is.
    return new Excerpt(applySplices(this.text, splices).toWellFormed(), (index) => {
      if (
        index >= (results[next]?.[1].start ?? Infinity) ||
        index < (results[next - 1]?.[1].start ?? 0)
      )
        next = firstIndex(results, (each) => each[1].start > index);
      const last = results[next - 1];
      if (!last) return this.origin(index);
      const { 0: splice, 1: result } = last;
      const { end } = result;
      return index < end ? this.sourceOf(splice) : this.origin(splice.end + index - end);
    });
  }

  replacing(pattern: RegExp, replace: (found: string) => string): Excerpt {
    return this.spliced(
      Array.from(this.text.matchAll(pattern), ({ 0: found, index }) => ({
        start: index,
        end: index + found.length,
        text: replace(found),
      })),
    );
  }

  between(before: string, after: string): Excerpt {
    return this.spliced([
      { ...pointAt(0), text: before },
      { ...pointAt(this.text.length), text: after },
    ]);
  }
}
