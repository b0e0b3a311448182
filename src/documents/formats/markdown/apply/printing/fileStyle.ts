import { tally } from "../../../../../common/tally";

/** How a file writes the things that Markdown has several ways to write. */
export interface FileStyle {
  bullet: string;
  /** The first marker of a numbered list, with the space after it. */
  number: string;
  /** Every item of a numbered list has the same number. */
  repeatsNumbers: boolean;
  /** How much further in a sublist is than its item, if the file has one. */
  nesting?: string;
  strong: string;
  em: string;
  fence: string;
  rule: string;
  /** What ends a line that is broken. */
  lineBreak: string;
  /** How a tag such as `<br>` ends. */
  voidEnd: string;
  underlinesHeadings: boolean;
  padsTables: boolean;
  /** Braces and `<` are code in MDX, although they render here as text. */
  isMdx: boolean;
}

const FENCED = /^[ \t>]*(`{3,}|~{3,})[^]*?^[ \t>]*\1/gm;
const ITEM_AND_SUBITEM = /^(?:[-*+]|\d+[.)])[ \t].*\n+( {2,}|\t)(?:[-*+]|\d+[.)])[ \t]/gm;

export function fileStyleOf(source: string, isMdx: boolean): FileStyle {
  const text = source.replace(/\r\n?/g, "\n");
  const prose = text
    .replace(FENCED, "")
    .replace(/`[^`\n]+`/g, "code")
    .replace(/^---\n[^]*?\n---\n/, "");
  const [, header = "", dashes = ""] = /^(.*\|.*)\n([ |:]*-[-|: ]*)$/m.exec(prose) ?? [];
  const second = commonest(prose, /^ *1[.)][ \t].*\n+ *(\d)[.)][ \t]/gm);
  const headings = commonest(prose, /^(#)#? |(?<=^\w.*\n)(?:=|-){3,}$/gm, "underlined");
  return {
    bullet: commonest(prose, /^[ \t>]*([-*+](?: {1,3}|\t))(?![-* ]*$)/gm) ?? "- ",
    number: `1${commonest(prose, /^[ \t>]*\d([.)](?: {1,2}|\t))\S/gm) ?? ". "}`,
    repeatsNumbers: second === "1",
    nesting: commonest(prose, ITEM_AND_SUBITEM),
    strong: commonest(prose, /(?<![\w*\\])(\*\*|__)[^\s*_].*?\1(?!\w)/g) ?? "**",
    em: commonest(prose, /(?<![\w*\\/])([*_])[^\s*_][^*_\n]*\1(?![\w*])/g) ?? "*",
    fence: commonest(text, /^[ \t>]*(```|~~~)/gm) ?? "```",
    rule: commonest(prose, /(?<=\n\n)(([-*_])(?: ?\2){2,})$/gm) ?? "---",
    lineBreak: commonest(prose, /(?<=\w[.,:!?]?)( {2}|\\|<br ?\/?>)\n *[\p{L}*[]/gu) ?? "\\",
    voidEnd: isMdx ? " />" : (commonest(prose, /<(?:br|img\b[^<>]*?)( ?\/>|>)/g) ?? ">"),
    underlinesHeadings: headings === "underlined",
    padsTables: header.length === dashes.length,
    isMdx,
  };
}

/** What the pattern's first group holds most often. A match without that group counts as `other`. */
function commonest(text: string, pattern: RegExp, other = ""): string | undefined {
  const counts = tally(Array.from(text.matchAll(pattern), ([, each = other]) => each));
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}
