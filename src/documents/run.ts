import type { Span } from "../contract/places";
import { glyphsOf, isSpace } from "./glyphs";
import { Rows } from "./rows";
import { firstNumber } from "./spans";

/** What separates a glyph from the one before it. */
export type Gap = "" | " " | "\n";
const GAPS: readonly Gap[] = ["", " ", "\n"];

/** For each of some glyphs, its span in the source and the gap before it. */
interface Listed {
  starts: number[];
  ends: number[];
  gaps: Gap[];
}

/** A word that is written character for character, or else a single glyph. */
enum Word {
  Glyph,
  Start,
  End,
  Gap,
}

/** The glyphs from one stamped start tag to the next, each with the source that produced it. */
export class Run {
  /** The glyphs of each text node. */
  readonly nodes: string[] = [];
  /** The gap after the last glyph. */
  lastGap: Gap = "";
  /** How many glyphs it has. */
  length = 0;
  private words = new Rows<Word>(4);
  /** Added to each offset of `words`, which a moved copy shares. */
  private shift = 0;
  private node = "";
  private joined?: string;

  /** Ask only once the run is complete. */
  get glyphs(): string {
    return (this.joined ??= this.nodes.join(""));
  }

  /** It has an entry for each glyph, which is costly for all of a long run. */
  list(from = 0, to = this.length): Listed {
    const { starts, ends, gaps }: Listed = { starts: [], ends: [], gaps: [] };
    for (let word = this.wordAt(from), glyph = from; glyph < to; glyph++) {
      if (glyph === this.glyphOf(word + 1)) word++;
      const { start, end } = this.inWord(word, glyph);
      starts.push(start);
      ends.push(end);
      gaps.push(glyph === this.glyphOf(word) ? (GAPS[this.words.get(word, Word.Gap)] ?? "") : "");
    }
    return { starts, ends, gaps };
  }

  sourceOf(glyph: number): Span | undefined {
    return glyph >= 0 && glyph < this.length ? this.inWord(this.wordAt(glyph), glyph) : undefined;
  }

  /** The glyphs that a span of the source has a part in. */
  glyphsIn({ start, end }: Span): { from: number; to: number } {
    return {
      from: this.firstGlyph((source) => source.end > start),
      to: this.firstGlyph((source) => source.start >= end),
    };
  }

  /** Some of its glyphs, with a space for each gap before one of them. */
  textOf(from: number, to: number): string {
    if (from >= to) return "";
    let text = "";
    for (let word = this.wordAt(from); this.glyphOf(word) < to; word++) {
      const glyph = this.glyphOf(word);
      if (glyph >= from && this.words.get(word, Word.Gap)) text += " ";
      text += this.glyphs.slice(Math.max(from, glyph), Math.min(to, this.glyphOf(word + 1)));
    }
    return text;
  }

  /** Adds text in which each character has a source span of its own. */
  add(text: string, spanAt: (index: number) => Span): void {
    for (let start = 0, end = 0; end < text.length; start = end) {
      while (end < text.length && !isSpace(text.charCodeAt(end))) end++;
      if (end > start) this.addWord(start, end, spanAt);
      else {
        this.lastGap ||= " ";
        end++;
      }
    }
    this.node += glyphsOf(text);
  }

  endNode(): void {
    if (this.node) this.nodes.push(this.node);
    this.node = "";
  }

  /** A copy for when its source has moved `by` characters. */
  shifted(by: number): Run {
    return Object.assign(new Run(), this, { shift: this.shift + by });
  }

  /** A copy with another place in the source for each glyph. */
  relocated(moved: (span: Span) => Span): Run {
    const copy = Object.assign(new Run(), { nodes: this.nodes });
    for (let word = 0; word < this.words.length; word++) {
      copy.lastGap = GAPS[this.words.get(word, Word.Gap)] ?? "";
      copy.addWord(this.glyphOf(word), this.glyphOf(word + 1), (glyph) =>
        moved(this.inWord(word, glyph)),
      );
    }
    copy.lastGap = this.lastGap;
    return copy;
  }

  /** An escape or an entity is longer than its glyph, so the two ends tell whether a word has one. */
  private addWord(from: number, to: number, spanAt: (index: number) => Span): void {
    const [first, last] = [spanAt(from), spanAt(to - 1)];
    const isLiteral = first.end === first.start + 1 && last.end === first.start + to - from;
    if (isLiteral && last.start === last.end - 1)
      return this.addRow(first.start, last.end, to - from);
    for (let index = from; index < to; index++) {
      const { start, end } = spanAt(index);
      this.addRow(start, end, 1);
    }
  }

  private addRow(start: number, end: number, glyphs: number): void {
    this.words.add(this.length, start, end, GAPS.indexOf(this.lastGap));
    this.length += glyphs;
    this.lastGap = "";
  }

  private glyphOf(word: number): number {
    return word < this.words.length ? this.words.get(word, Word.Glyph) : this.length;
  }

  private wordAt(glyph: number): number {
    return firstNumber(this.words.length, (word) => this.glyphOf(word) > glyph) - 1;
  }

  private inWord(word: number, glyph: number): Span {
    const start = this.words.get(word, Word.Start) + this.shift + glyph - this.glyphOf(word);
    const isLast = glyph === this.glyphOf(word + 1) - 1;
    return { start, end: isLast ? this.words.get(word, Word.End) + this.shift : start + 1 };
  }

  private firstGlyph(passes: (source: Span) => boolean): number {
    const passesAt = (word: number, glyph: number): boolean => passes(this.inWord(word, glyph));
    const word = firstNumber(this.words.length, (each) =>
      passesAt(each, this.glyphOf(each + 1) - 1),
    );
    const first = this.glyphOf(word);
    const length = this.glyphOf(word + 1) - first;
    return first + firstNumber(length, (index) => passesAt(word, first + index));
  }
}
