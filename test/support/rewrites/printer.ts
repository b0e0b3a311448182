/** What printing as Markdown and as HTML have in common: the style, offsets and wrapping. */
import type { Passage, Word } from "./model";
import type { Random } from "./random";

export type Kind = "markdown" | "html";
export interface Span {
  start: number;
  end: number;
}

export const styleOptions = {
  width: [Infinity, 60, 80, 100],
  newline: ["\n", "\r\n"],
  bullet: ["-", "*", "+"],
  emphasis: ["*", "_"],
  padTables: [false, true],
  indent: ["", "  ", "    ", "\t"],
  attributeQuote: ['"', "'"],
  classes: [false, true],
  wrapper: ["", "section", "div"],
};
export type Style = { [Name in keyof typeof styleOptions]: (typeof styleOptions)[Name][number] };

export function pickStyle(random: Random): Style {
  const entries = Object.entries(styleOptions).map(([name, options]) => [
    name,
    random.pick<unknown>(options),
  ]);
  return { ...Object.fromEntries(entries), newline: random.chance(0.1) ? "\r\n" : "\n" };
}

/** How a format writes words. */
export interface Syntax {
  escape(word: Word, startsLine: boolean): string;
  marks(word: Word): [open: string, close: string];
}

const sameMarkup = (first?: Word, second?: Word) =>
  first?.markup === second?.markup && first?.href === second?.href && !first?.tail;

export class Printer {
  text = "";
  /** By the id of a passage or row. */
  readonly blockSpans = new Map<number, Span>();
  readonly wordSpans = new Map<Word, Span>();
  private column = 0;

  constructor(
    readonly style: Style,
    private readonly syntax: Syntax,
  ) {}

  write(text: string) {
    const lastBreak = text.lastIndexOf("\n");
    this.column = lastBreak < 0 ? this.column + text.length : text.length - lastBreak - 1;
    this.text += lastBreak < 0 ? text : text.replaceAll("\n", this.style.newline);
  }

  block(id: number, print: () => void) {
    const start = this.text.length;
    print();
    this.blockSpans.set(id, { start, end: this.text.length });
  }

  private word(word: Word, source: string) {
    const start = this.text.length;
    this.write(source);
    this.wordSpans.set(word, { start, end: this.text.length });
  }

  /** Wraps only if it is given `linePrefix`, which then starts each further line. */
  inline({ label, words }: Passage, linePrefix?: string) {
    if (label) this.write(label.text);
    words.forEach((word, index) => {
      const opens = !sameMarkup(words[index - 1], word);
      const closes = !sameMarkup(word, words[index + 1]);
      const isFirst = index === 0 && !label;
      // Nothing can be escaped inside a code span, so a line must not start there.
      const mayWrap = linePrefix !== undefined && (opens || word.markup !== "code");
      const wraps = mayWrap && this.column + word.text.length >= this.style.width;
      if (!isFirst) this.write(wraps ? `\n${linePrefix}` : " ");
      const [open, close] = word.markup ? this.syntax.marks(word) : ["", ""];
      if (opens) this.write(open);
      this.word(word, this.syntax.escape(word, isFirst || wraps));
      if (closes) this.write(close + (word.tail ?? ""));
    });
  }

  code({ words }: Passage, escape = (text: string) => text) {
    for (const word of words) {
      this.write(word.gap ?? " ");
      this.word(word, escape(word.text));
    }
  }
}
