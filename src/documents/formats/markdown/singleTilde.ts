import type { MarkdownIt } from "markdown-it";

/** Not a character, so that a single tilde never pairs with a double one. */
const MARKER = -0x7e;

/** GitHub strikes through `~this~` as well as `~~this~~`. */
export function singleTilde(parser: MarkdownIt): void {
  parser.inline.ruler.after("strikethrough", "single_tilde", (state, silent) => {
    if (silent || state.src[state.pos] !== "~") return false;
    const { can_open: open, can_close: close } = state.scanDelims(state.pos, true);
    state.push("text", "", 0).content = "~";
    state.delimiters.push({
      marker: MARKER,
      length: 0,
      token: state.tokens.length - 1,
      end: -1,
      open,
      close,
    });
    state.pos++;
    return true;
  });

  parser.inline.ruler2.after("strikethrough", "single_tilde", (state) => {
    const lists = [state.delimiters, ...state.tokens_meta.map((meta) => meta?.delimiters ?? [])];
    for (const delimiters of lists) {
      for (const { marker, token, end } of delimiters) {
        const closer = marker === MARKER ? delimiters[end] : undefined;
        if (!closer) continue;
        Object.assign(state.tokens[token] ?? {}, {
          type: "s_open",
          tag: "s",
          nesting: 1,
          content: "",
        });
        Object.assign(state.tokens[closer.token] ?? {}, {
          type: "s_close",
          tag: "s",
          nesting: -1,
          content: "",
        });
      }
    }
  });
}
