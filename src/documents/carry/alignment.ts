import { glyphsOf } from "../../contract/glyphs";
import type { Span } from "../../contract/places";
import { commonEnds } from "../commonEnds";
import { firstIndex, lengthOf, slice, trim } from "../spans";
import { matchTokens, type Token } from "./matchTokens";
import { pairBlocks } from "./pairBlocks";
import { SameLines } from "./sameLines";

/** A stretch of the old text and the stretch of the new text that stands in its place. */
export interface Pair {
  old: Span;
  new: Span;
}

/**
 * Lines, then (within blocks that are alike) sentences, then words. Each level compares only what the one before left unmatched,
 * so that a deleted sentence cannot lend its words to a similar one that stayed. White space is
 * never a token, which makes reflowing and changes of line end invisible.
 */
const TOKENS = [
  /\S(?:.*\S)?/g,
  /\S(?:[^.!?。\n\r]*[^\s.!?。])?[.!?。]?/gu,
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}])+|\S/gu,
];

/** Equal lines this near a change are still told apart, since they may be twins of changed ones. */
const MARGIN = 4000;

/** Which characters of one text are still there in another. */
export class Alignment {
  /** Equal stretches, in order. */
  readonly kept: Pair[] = [];
  /** The stretches of whole lines that differ. */
  readonly hunks: Pair[] = [];
  sameLines?: SameLines;

  constructor(
    readonly oldText: string,
    readonly newText: string,
    within: Pair = {
      old: { start: 0, end: oldText.length },
      new: { start: 0, end: newText.length },
    },
  ) {
    this.align(within, 0);
  }

  /** The equal stretches that overlap a span of one of the texts. */
  keptIn(side: keyof Pair, span: Span): Pair[] {
    return this.kept.slice(
      firstIndex(this.kept, (pair) => pair[side].end > span.start),
      firstIndex(this.kept, (pair) => pair[side].start >= span.end),
    );
  }

  /** The unmatched stretch around an offset of the old text that was not kept. */
  gapAt(offset: number): Pair {
    const index = firstIndex(this.kept, (pair) => pair.old.start > offset);
    const before = this.kept[index - 1];
    const after = this.kept[index];
    return {
      old: { start: before?.old.end ?? 0, end: after?.old.start ?? this.oldText.length },
      new: { start: before?.new.end ?? 0, end: after?.new.start ?? this.newText.length },
    };
  }

  /** A span of the old text, widened until text that stayed is on both sides, and what is there now. */
  around(span: Span): Pair {
    const before = this.kept[firstIndex(this.kept, ({ old }) => old.start >= span.start) - 1];
    const after = this.kept[firstIndex(this.kept, ({ old }) => old.end > span.end)];
    const start = before ? Math.min(before.old.end, span.start) : 0;
    const end = after ? Math.max(after.old.start, span.end) : this.oldText.length;
    return {
      old: { start, end },
      new: {
        start: before ? start + before.new.start - before.old.start : 0,
        end: after ? end + after.new.start - after.old.start : this.newText.length,
      },
    };
  }

  /** Whether anything but white space came or went inside a span of the new text, or on its line beside it. */
  differsIn(span: Span): boolean {
    const kept = this.keptIn("new", span);
    const [first, last] = [kept[0], kept.at(-1)];
    if (!first || !last || first.new.start > span.start || last.new.end < span.end) return true;
    const start = span.start + first.old.start - first.new.start;
    const end = span.end + last.old.start - last.new.start;
    // With the next sign on each side, so that a word which was cut off at one end counts.
    const wide = (text: string, from: number, to: number): string =>
      glyphsOf(
        (/\S?[ \t]*$/.exec(text.slice(Math.max(0, from - 4), from))?.[0] ?? "") +
          text.slice(from, to) +
          (/^[ \t]*\S?/.exec(text.slice(to, to + 4))?.[0] ?? ""),
      );
    return wide(this.oldText, start, end) !== wide(this.newText, span.start, span.end);
  }

  /** What the two texts share at each end counts as one line, so a small change costs little. */
  private linesIn(within: Pair, pattern: RegExp): [old: Token[], fresh: Token[]] {
    const old = slice(this.oldText, within.old);
    const shared = commonEnds(old, slice(this.newText, within.new));
    const head = old.lastIndexOf("\n", shared.head - MARGIN) + 1;
    const tailStart = old.indexOf("\n", old.length - shared.tail + MARGIN);
    const tail = tailStart < 0 ? 0 : old.length - tailStart;
    const tokensOf = (text: string, { start, end }: Span): Token[] => {
      const middle = { start: shared.head > MARGIN ? start + head : start, end: end - tail };
      return [
        ...asOneToken(text, { start, end: middle.start }),
        ...tokenize(text, middle, pattern),
        ...asOneToken(text, { start: middle.end, end }),
      ];
    };
    return [tokensOf(this.oldText, within.old), tokensOf(this.newText, within.new)];
  }

  private alignHunk(hunk: Pair): void {
    this.hunks.push(hunk);
    let [old, fresh] = [hunk.old.start, hunk.new.start];
    const alignUpTo = (oldEnd: number, newEnd: number): void => {
      this.align({ old: { start: old, end: oldEnd }, new: { start: fresh, end: newEnd } }, 1);
      [old, fresh] = [oldEnd, newEnd];
    };
    for (const [a, b] of pairBlocks(this.oldText, hunk.old, this.newText, hunk.new)) {
      alignUpTo(a.start, b.start);
      alignUpTo(a.end, b.end);
    }
    alignUpTo(hunk.old.end, hunk.new.end);
  }

  private align(within: Pair, level: number): void {
    const pattern = TOKENS[level];
    if (!pattern || lengthOf(within.old) + lengthOf(within.new) === 0) return;
    const [oldTokens, newTokens] =
      level === 0
        ? this.linesIn(within, pattern)
        : [
            tokenize(this.oldText, within.old, pattern),
            tokenize(this.newText, within.new, pattern),
          ];
    if (level === 0) this.sameLines = new SameLines(oldTokens, newTokens);
    let old = within.old.start;
    let fresh = within.new.start;

    const settleGap = (oldEnd: number, newEnd: number): boolean => {
      const gap = { old: { start: old, end: oldEnd }, new: { start: fresh, end: newEnd } };
      const oldGap = slice(this.oldText, gap.old);
      const newGap = slice(this.newText, gap.new);
      if (oldGap === newGap && !oldGap.trim()) return true;
      if (oldGap.trim() || newGap.trim()) {
        if (level === 0) this.alignHunk(gap);
        else this.align(gap, level + 1);
      }
      return false;
    };

    let matched = false;
    for (const [oldToken, newToken] of matchTokens(oldTokens, newTokens)) {
      const continues = settleGap(oldToken.start, newToken.start) && matched;
      old = oldToken.start + oldToken.text.length;
      fresh = newToken.start + newToken.text.length;
      const previous = this.kept.at(-1);
      if (continues && previous) [previous.old.end, previous.new.end] = [old, fresh];
      else {
        this.kept.push({
          old: { start: oldToken.start, end: old },
          new: { start: newToken.start, end: fresh },
        });
      }
      matched = true;
    }
    settleGap(within.old.end, within.new.end);
  }
}

function tokenize(text: string, span: Span, pattern: RegExp): Token[] {
  return Array.from(slice(text, span).matchAll(pattern), (match) => ({
    text: match[0],
    start: span.start + match.index,
  }));
}

function asOneToken(text: string, span: Span): Token[] {
  const content = trim(text, span);
  return lengthOf(content) > 0 ? [{ text: slice(text, content), start: content.start }] : [];
}
