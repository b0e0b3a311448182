import type { Span } from "../../../../../contract/places";
import { slice } from "../../../../spans";

/**
 * A prefix is the quote marks and indent that keep a new line in the same container. A block that
 * has moved has one prefix in the file, and another in the output.
 */
export interface Shift {
  from: string;
  to: string;
}

export const LINE_END = /\r\n?|\n/;
const CONTAINER_MARKS = /^(?:[ \t>]|(?:[-*+]|\d+[.)])(?=[ \t]))*/;
const FOOTNOTE_LABEL = /^\[\^[^\]]+\]: */;

/** The new text of a file, made of parts of the old one and of new text. */
export class Output {
  readonly lineEnd: string;
  private done = "";
  private line = "";

  constructor(readonly source: string) {
    this.lineEnd = LINE_END.exec(source)?.[0] ?? "\n";
  }

  get text(): string {
    return this.done + this.line;
  }

  /** The prefix for a block that begins here. */
  get prefix(): string {
    return prefixAfter(this.line);
  }

  write(text: string): void {
    const end = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;
    if (end > 0) [this.done, this.line] = [this.text + text.slice(0, end), ""];
    this.line += text.slice(end);
  }

  newLine(prefix: string, afterBlank = false): void {
    this.write((afterBlank ? this.lineEnd + prefix.trimEnd() : "") + this.lineEnd + prefix);
  }

  /** Changes the indent of a line that has nothing else yet. */
  indent(prefix: string): void {
    if (/^[ \t>]*$/.test(this.line)) this.line = prefix;
  }

  copy(span: Span, shift: Shift): void {
    this.write(shifted(slice(this.source, span), shift));
  }

  /** For a block that began at an offset of the file, and begins here now. */
  shiftFrom(offset: number): Shift {
    return { from: this.prefixAt(offset), to: this.prefix };
  }

  prefixAt(offset: number): string {
    return prefixAfter(this.aheadOf(offset));
  }

  /** What the file has on a line before an offset. */
  aheadOf(offset: number): string {
    let start = offset;
    while (start > 0 && !"\r\n".includes(this.source.charAt(start - 1))) start--;
    return this.source.slice(start, offset);
  }
}

export function shifted(text: string, shift: Shift): string {
  if (shift.from === shift.to) return text;
  return text.replace(/(?<=\n|\r(?!\n))[^\r\n]*/g, (line, at: number) => {
    const moved = withPrefix(line, shift);
    const isBlank = moved.trimEnd() === shift.to.trimEnd() && at + line.length < text.length;
    return isBlank ? moved.trimEnd() : moved;
  });
}

/** A line may have less than the whole prefix, as the lazy lines of a paragraph do. */
export function withPrefix(line: string, { from, to }: Shift): string {
  if (line.startsWith(from)) return to + line.slice(from.length);
  const width = widthOf(from);
  let [at, quotes] = [0, from.split(">").length - 1];
  while (at < line.length && widthOf(line.slice(0, at)) < width) {
    if (line[at] === ">" ? quotes-- <= 0 : !" \t".includes(line.charAt(at))) break;
    at++;
  }
  return to + " ".repeat(Math.max(0, widthOf(line.slice(0, at)) - width)) + line.slice(at);
}

export function widthOf(prefix: string): number {
  let width = 0;
  for (const each of prefix) width += each === "\t" ? 4 - (width % 4) : 1;
  return width;
}

function prefixAfter(line: string): string {
  const marks = CONTAINER_MARKS.exec(line)?.[0] ?? "";
  const inFootnote = FOOTNOTE_LABEL.test(line.slice(marks.length));
  return marks.replace(/[^>\t]/g, " ") + (inFootnote ? "    " : "");
}
