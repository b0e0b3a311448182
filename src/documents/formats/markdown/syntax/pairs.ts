/** `~struck~` as on GitHub and `==marked==` as in Obsidian, and signs that only look like pairs. */
import type { MarkdownIt, StateInline } from "markdown-it";
import { matchHere } from "./scanning";

/** The markers are not characters, so that a single tilde never pairs with a double one. */
const PAIRS = [
  { sign: "~", tag: "s", marker: -1 },
  { sign: "==", tag: "mark", marker: -2 },
];

/** The stars of a glob such as `src/*.ts`, and the underscores of `__init__.py`. */
const IN_FILE_NAME = /(?<=\/)\*+(?=\.\w|\/)|__[a-z]+__(?=\.\w)/y;

export function pairs(parser: MarkdownIt): void {
  parser.inline.ruler.after("strikethrough", "pairs", findSign);
  parser.inline.ruler2.after("strikethrough", "pairs", joinSigns);
  parser.inline.ruler.before("emphasis", "file_name", (state, silent) => {
    const [written] = matchHere(state, IN_FILE_NAME) ?? [];
    if (!written) return false;
    if (!silent) state.pending += written;
    state.pos += written.length;
    return true;
  });
}

/** A pair goes around whole words. So `5~10 or 20~30`, `~/a:~/b` and `a==b` stay as they are. */
function findSign(state: StateInline, silent: boolean): boolean {
  const { src, pos } = state;
  const pair = PAIRS.find(({ sign }) => src.startsWith(sign, pos));
  if (silent || !pair) return false;
  const [before, after] = [src.charAt(pos - 1), src.charAt(pos + pair.sign.length)];
  const startsWord = /[\p{L}\p{N}*_`[]/u.test(after) || src.startsWith(`${pair.sign}![`, pos);
  state.push("text", "", 0).content = pair.sign;
  state.delimiters.push({
    marker: pair.marker,
    length: 0,
    token: state.tokens.length - 1,
    end: -1,
    open: /^[^\p{L}\p{N}=]?$/u.test(before) && startsWord,
    close: /[^\s=]/.test(before) && /^[^\p{L}\p{N}=/]?$/u.test(after),
  });
  state.pos += pair.sign.length;
  return true;
}

function joinSigns({ delimiters: outer, tokens, tokens_meta: inner }: StateInline): void {
  for (const delimiters of [outer, ...inner.map((meta) => meta?.delimiters ?? [])]) {
    for (const { marker, token, end } of delimiters) {
      const tag = PAIRS.find((pair) => pair.marker === marker)?.tag;
      const closer = delimiters[end];
      if (!tag || !closer) continue;
      Object.assign(tokens[token] ?? {}, { type: "pair_open", tag, nesting: 1 });
      Object.assign(tokens[closer.token] ?? {}, { type: "pair_close", tag, nesting: -1 });
    }
  }
}
