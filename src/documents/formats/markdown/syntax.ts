/** Syntax that GitHub adds to CommonMark, as rules that keep their source positions. */
import type { MarkdownIt, StateBlock, StateInline } from "markdown-it";
import emojiByName from "markdown-it-emoji/lib/data/full.mjs";
import { textStart } from "./trace";

function lineText(state: StateBlock, line: number): string {
  return state.src.slice(textStart(state, line), state.eMarks[line]).trimEnd();
}

export function frontMatter(parser: MarkdownIt): void {
  parser.block.ruler.before("table", "front_matter", (state, startLine, endLine) => {
    if (startLine > 0 || !/^---[ \t]*\n(?:(?:#.*)?\n)*[^\s:#][^:\n]*:\s/.test(state.src)) {
      return false;
    }
    for (let line = 1; line < endLine; line++) {
      const text = lineText(state, line);
      if (state.tShift[line] !== 0 || /^(#|- |$|[^\s:-][^:]*:(\s|$))/.test(text)) continue;
      // Any other line is prose between two rules, which a table of keys would hide.
      if (text !== "---" && text !== "...") return false;
      const token = state.push("front_matter", "table", 0);
      token.content = state.getLines(1, line, 0, true);
      token.map = [0, (state.line = line + 1)];
      return true;
    }
    return false;
  });
}

/** As on GitHub, prices such as "$5 or $6" are not a formula. */
const INLINE_MATHS =
  /\$`([^`]+)`\$|\$\$((?:\\[^]|[^\\$])+)\$\$|\$(?!\s)((?:\\.|[^\\$`\n])+)(?<!\s)\$(?!\w)/y;

export function maths(parser: MarkdownIt): void {
  parser.inline.ruler.after("escape", "maths", (state, silent) => {
    if (state.src[state.pos] !== "$" || /[\w$]/.test(state.src.charAt(state.pos - 1))) return false;
    const match = matchHere(state, INLINE_MATHS);
    if (!match) return false;
    if (!silent) {
      const token = state.push("maths", "span", 0);
      token.content = match[1] ?? match[2] ?? match[3] ?? "";
      token.info = match[2] ? "display" : "inline";
    }
    state.pos += match[0].length;
    return true;
  });

  const alt = ["paragraph", "reference", "blockquote", "list"];
  parser.block.ruler.after("fence", "maths_block", mathsBlock, { alt });
}

function mathsBlock(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  if (!state.src.startsWith("$$", textStart(state, start)) || lineText(state, start) !== "$$") {
    return false;
  }
  for (let line = start + 1; line < end && !state.isEmpty(line); line++) {
    if (lineText(state, line) !== "$$") continue;
    if (silent) return true;
    const token = state.push("fence", "code", 0);
    token.info = "math";
    token.content = state.getLines(start + 1, line, state.blkIndent, true);
    token.map = [start, (state.line = line + 1)];
    return true;
  }
  return false;
}

const CITATION = /\[\^([^\s[\]]+)\]/y;

/** The plugin's own rule minds a label's case, which GitHub does not, and is quadratic in `[^`. */
export function footnoteCitation(parser: MarkdownIt): void {
  parser.inline.ruler.at("footnote_ref", (state, silent) => {
    const [written, label] = matchHere(state, CITATION) ?? [];
    const { noteLabels } = state.env as { noteLabels?: ReadonlySet<string> };
    if (!written || !label || !noteLabels?.has(label.toLowerCase())) return false;
    if (!silent) state.push("footnote_ref", "", 0).content = label.toLowerCase();
    state.pos += written.length;
    return true;
  });
}

const SHORTCODE = /:([\w+-]{1,60}):/y;

export function emoji(parser: MarkdownIt): void {
  parser.inline.ruler.push("emoji", (state, silent) => {
    const name = matchHere(state, SHORTCODE)?.[1];
    if (!name || !Object.hasOwn(emojiByName, name)) return false;
    if (/[a-z\d]/i.test(state.src.charAt(state.pos - 1))) return false;
    if (!silent) {
      const token = state.push("text_special", "", 0);
      token.content = emojiByName[name] ?? "";
      token.markup = `:${name}:`;
    }
    state.pos += name.length + 2;
    return true;
  });
}

function matchHere(state: StateInline, sticky: RegExp): RegExpExecArray | null {
  sticky.lastIndex = state.pos;
  const match = sticky.exec(state.src);
  return match && sticky.lastIndex <= state.posMax ? match : null;
}
