/** markdown-it gives lines for blocks and nothing for inline tokens. This adds the rest. */
import type { MarkdownIt, StateBlock, StateInline, Token } from "markdown-it";
import type { Span } from "../../../contract/places";

/** Where an inline token is in the text that was parsed. */
export function inlineSpan(token: Token): Span {
  return { start: token.map?.[0] ?? 0, end: token.map?.[1] ?? 0 };
}

/** The column at which a block begins. Unknown for the inner parts of lists and tables. */
export function startColumn(token: Token): number | undefined {
  return (token as PlacedToken).column;
}

type PlacedToken = Token & { column?: number };

export function tracePositions(parser: MarkdownIt): void {
  class TracedBlock extends parser.block.State {
    column?: number;

    override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
      const token: PlacedToken = super.push(type, tag, nesting);
      token.column = this.column;
      this.column = undefined;
      return token;
    }
  }

  class TracedInline extends parser.inline.State {
    private ruleStart = 0;
    private pendingStart = 0;
    /** The last token that the running rule pushed. Its end is known when the next rule starts. */
    private unfinished?: Token;

    startRule(): void {
      this.finishToken();
      this.ruleStart = this.pos;
      if (!this.pending) this.pendingStart = this.pos;
    }

    finishToken(): void {
      if (this.unfinished?.map) this.unfinished.map[1] = this.pos;
      this.unfinished = undefined;
    }

    override pushPending(): Token {
      const token = super.pushPending();
      token.map = [this.pendingStart, this.pendingStart + token.content.length];
      return token;
    }

    override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
      // One rule pushes a token for each marker of `***`, before it moves on.
      if (this.unfinished?.type === "text") this.ruleStart += this.unfinished.content.length;
      this.finishToken();
      const token = super.push(type, tag, nesting);
      token.map = [this.ruleStart, this.ruleStart];
      return (this.unfinished = token);
    }
  }

  parser.block.State = TracedBlock;
  parser.inline.State = TracedInline;
  parser.block.ruler.before("front_matter", "trace", (state: StateBlock, line: number) => {
    const lineStart = line === 0 ? 0 : (state.eMarks[line - 1] ?? 0) + 1;
    (state as TracedBlock).column = textStart(state, line) - lineStart;
    return false;
  });
  parser.inline.ruler.before("text", "trace", (state: StateInline, silent: boolean) => {
    if (!silent) (state as TracedInline).startRule();
    return false;
  });
  parser.inline.ruler2.before("balance_pairs", "trace", (state: StateInline) => {
    (state as TracedInline).finishToken();
  });
}

/** The offset of a line's text, after its indent and the markers of its containers. */
export function textStart(state: StateBlock, line: number): number {
  return (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
}
