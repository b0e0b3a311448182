/** Reads real READMEs into the model. Raw HTML, images and rules are left out. */
import MarkdownIt from "markdown-it";
import { readmes } from "../corpus";
import { heading, ofKind, passage, row, shown, tidied, wording } from "./model";
import type { Block, Item, List, Spelling, Table } from "./model";
import type { Random } from "./random";

const parser = new MarkdownIt({ html: true });
type Token = ReturnType<typeof parser.parse>[number];

/** Leaves room for the plan that is mixed in. */
const longestSource = 22_000;

/** A word may be written in pieces with different markup, as in "**bold**,". */
function wordFrom(pieces: Spelling[]): Spelling {
  const [first, ...rest] = pieces;
  const tail = rest.map(shown).join("");
  const awkwardCode = first.markup === "code" && /[`|\\]/.test(first.text);
  if (first.markup && !awkwardCode && /^[.,;:)]*$/.test(tail)) return { ...first, tail };
  return { text: first.text + tail };
}

function inlineWords(inline: Token): Spelling[] {
  const words: Spelling[][] = [[]];
  const open: Omit<Spelling, "text">[] = [];
  for (const token of inline.children ?? []) {
    if (token.nesting === -1) open.pop();
    else if (token.type === "link_open") {
      const href = String(token.attrGet("href"));
      open.push(/^[\w:/.#?=%@-]+$/.test(href) ? { markup: "a", href } : {});
    } else if (token.nesting === 1) {
      open.push(token.tag === "strong" || token.tag === "em" ? { markup: token.tag } : {});
    } else if (token.type === "text" || token.type === "code_inline") {
      const style = token.type === "text" ? open.at(-1) : { markup: "code" as const };
      token.content.split(/\s+/).forEach((text, index) => {
        if (index > 0) words.push([]);
        if (text) words.at(-1)!.push({ text, ...style });
      });
    } else words.push([]);
  }
  return words.filter((pieces) => pieces.length).map(wordFrom);
}

function codeWords(source: string): Spelling[] {
  const trimmed = source.replace(/[^\S\n]+$/gm, "").replace(/^\n+/, "");
  return [...trimmed.matchAll(/(\s*)(\S+)/g)].map(([, gap, text]) => ({ text, gap }));
}

function itemFrom(words: Spelling[]): Item {
  const tickBox = /^\[[ x]\](?= )/i.exec(wording(words))?.[0];
  if (!tickBox) return passage(words);
  return { ...passage(words.slice(tickBox.split(" ").length)), ticked: tickBox !== "[ ]" };
}

/** Lists nested more than once are flattened into the first nested one. */
function listFrom(tokens: Token[]): List {
  const emptyList = (open: Token): List => ({
    kind: "list",
    numbered: open.tag === "ol",
    items: [],
  });
  const list = emptyList(tokens[0]);
  const openLists: Token[] = [];
  for (const token of tokens) {
    if (token.type.endsWith("list_open")) openLists.push(token);
    if (token.type.endsWith("list_close")) openLists.pop();
    const words = token.type === "inline" ? inlineWords(token) : [];
    if (!words.length) continue;
    const parent = openLists.length > 1 ? list.items.at(-1) : undefined;
    const owner = parent ? (parent.sublist ??= emptyList(openLists[1])) : list;
    owner.items.push(itemFrom(words));
  }
  return list;
}

function tableFrom(tokens: Token[]): Table {
  const table: Table = { kind: "table", rows: [] };
  for (const token of tokens) {
    if (token.type === "tr_open") table.rows.push(row([]));
    if (token.type === "inline") table.rows.at(-1)!.cells.push(passage(inlineWords(token)));
  }
  return table;
}

/** `tokens` are those of one top-level block. */
function blockFrom(tokens: Token[]): Block | undefined {
  const [{ type, tag, info, content }] = tokens;
  if (type.endsWith("list_open")) return listFrom(tokens);
  if (type === "table_open") return tableFrom(tokens);
  const isCode = type === "fence" || type === "code_block";
  const words = isCode
    ? codeWords(content)
    : tokens.filter((token) => token.type === "inline").flatMap(inlineWords);
  if (!words.length) return undefined;
  if (isCode) return { kind: "code", language: /^\w*/.exec(info)![0], ...passage(words) };
  if (type === "heading_open") return heading(Number(tag[1]), words);
  return { kind: type === "blockquote_open" ? "quote" : "paragraph", ...passage(words) };
}

function parse(markdown: string): Block[] {
  const cut =
    markdown.length > longestSource ? markdown.lastIndexOf("\n", longestSource) : Infinity;
  const groups: Token[][] = [];
  for (const token of parser.parse(markdown.slice(0, cut), {})) {
    if (token.level === 0 && token.nesting !== -1) groups.push([]);
    groups.at(-1)!.push(token);
  }
  return tidied(groups.flatMap((tokens) => blockFrom(tokens) ?? []));
}

let sources: { name: string; markdown: string; blocks?: Block[] }[] | undefined;

/** The blocks are shared between cases: copy them before editing. */
export function pickReadme(random: Random): { name: string; blocks: Block[] } {
  sources ??= readmes().filter(({ markdown }) => markdown.length >= 2000);
  for (;;) {
    const source = random.pick(sources);
    const blocks = (source.blocks ??= parse(source.markdown));
    if (ofKind(blocks, "heading").length >= 3 && ofKind(blocks, "paragraph").length >= 6) {
      return { name: source.name, blocks };
    }
  }
}
