import type { LineRange } from "../contract/agent/batch";
import type { Span } from "../contract/places";
import { firstIndex } from "./spans";

export type LineSpans = Pick<Lines, "text" | "span">;

/** The lines of a text, which end in LF, CRLF or CR. */
export class Lines {
  private readonly starts = [0];

  constructor(readonly text: string) {
    const lineEnd = /\r\n?|\n/g;
    while (lineEnd.test(text)) this.starts.push(lineEnd.lastIndex);
  }

  /** A line by its 0-based number, without its line end. */
  span(line: number): Span {
    const start = this.starts[line] ?? this.text.length;
    let end = this.starts[line + 1] ?? this.text.length;
    while (end > start && "\r\n".includes(this.text.charAt(end - 1))) end--;
    return { start, end };
  }

  /** The same lines, counted from another first one. */
  from(first: number): LineSpans {
    return { text: this.text, span: (line) => this.span(first + line) };
  }

  lineAt(offset: number): number {
    return firstIndex(this.starts, (start) => start > offset) - 1;
  }

  range({ start, end }: Span): LineRange {
    const first = this.lineAt(start);
    const last = this.lineAt(end);
    return {
      line: first + 1,
      column: start - this.span(first).start + 1,
      end_line: last + 1,
      end_column: end - this.span(last).start + 1,
    };
  }
}
