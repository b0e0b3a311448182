/** Finds the top-level blocks of a file. After a change, only those around it are parsed again. */
import type { Env, Token } from "markdown-it";
import { MAX_MARKDOWN_NESTING, tooDeep } from "../../../common/limits";
import type { Span } from "../../../contract/places";
import { commonEnds } from "../../commonEnds";
import { Lines } from "../../lines";
import { firstIndex, slice } from "../../spans";
import { LongTable, MIN_LONG_ROWS } from "./longTable";
import { parser } from "./parser";
import { trackOpenTags } from "./rawHtml";

/** One top-level block, or several that HTML such as `<details>` holds together. */
export interface ParsedBlock {
  tokens: Token[];
  /** The line of the file that its tokens count from. */
  firstLine: number;
  /** Whole lines, since an indent changes how a block is parsed. */
  span: Span;
  /** The rows of a long table, whose `tokens` then end before its first row. */
  table?: LongTable;
}

export interface Outline {
  lines: Lines;
  env: Env;
  blocks: ParsedBlock[];
  /** Footnotes, by label. */
  notes: Map<string, ParsedBlock>;
}

export function outlineOf(text: string, previous?: Outline): Outline {
  const lines = new Lines(text);
  const revised = previous && (reviseRows(previous, lines) ?? reparseChange(previous, lines));
  if (revised) return { ...previous, lines, blocks: revised };
  const env: Env = {};
  const { body, notes } = extractFootnotes(parse(text, env));
  env.noteLabels = new Set(notes.keys());
  const blocks = groupBlocks(body).map((tokens) => placed(tokens, lines, 0));
  return {
    lines,
    env,
    // Footnotes are numbered as they are cited, which takes all the rows in order.
    blocks: notes.size > 0 ? blocks : blocks.map((block) => sliced(block, lines, env)),
    notes: new Map([...notes].map(([label, tokens]) => [label, placed(tokens, lines, 0)])),
  };
}

/**
 * No rule looks past an empty line to decide where a block starts. So parsing can start at an
 * unchanged block that follows one, and stop at another if that still starts where it did.
 * Undefined when the change may reach further: to front matter, definitions or footnotes.
 */
function reparseChange(previous: Outline, lines: Lines): ParsedBlock[] | undefined {
  const { blocks, lines: old } = previous;
  const { head, tail } = commonEnds(old.text, lines.text);
  const lineOf = (block: ParsedBlock): number => old.lineAt(block.span.start);
  const followsGap = (block: ParsedBlock, after = 0): boolean => gapBefore(block, old) > after;
  const unchanged = firstIndex(blocks, ({ span }) => span.end >= head);
  const from = blocks.slice(0, unchanged).findLastIndex((block) => followsGap(block));
  const to = blocks.findIndex(
    (block, index) => index >= unchanged && followsGap(block, old.text.length - tail),
  );
  const [first, last] = [blocks[from], blocks[to]];
  if (previous.notes.size > 0 || mayOpenFrontMatter(lines, first && blocks[0])) return undefined;

  const growth = lines.text.length - old.text.length;
  // From the empty line, so that a rule at the top is not taken for front matter.
  const firstLine = first ? lineOf(first) - 1 : 0;
  const start = old.span(firstLine).start;
  const end = last?.span.end ?? old.text.length;
  const stretch = lines.text.slice(start, end + growth);
  if (stretch.includes("]:") || old.text.slice(start, end).includes("]:")) return undefined;
  // A copy, since tokens that pointed into the text would keep every revision of it in memory.
  const parsed = groupBlocks(parse(structuredClone(stretch), {})).map((tokens) =>
    sliced(placed(tokens, lines, firstLine), lines, previous.env),
  );
  const kept = blocks.slice(0, Math.max(0, from));
  if (!last) return kept.concat(parsed);
  if (parsed.pop()?.span.start !== last.span.start + growth) return undefined;

  const newLines = lines.lineAt(last.span.start + growth) - lineOf(last);
  return kept.concat(parsed, moved(blocks.slice(to), newLines, growth));
}

/** The blocks after a change that is all within the rows of one long table. */
function reviseRows({ blocks, lines: old }: Outline, lines: Lines): ParsedBlock[] | undefined {
  if (!blocks.some(({ table }) => table)) return undefined;
  const { head, tail } = commonEnds(old.text, lines.text);
  const index = firstIndex(blocks, ({ span }) => span.end >= head);
  const block = blocks[index];
  if (!block?.table || (block.span.start > 0 && gapBefore(block, old) < 0)) return undefined;
  const { start, end } = block.span;
  const changed = { start: head - start, end: old.text.length - tail - start };
  if (start + changed.end > end || mayOpenFrontMatter(lines, blocks[0])) return undefined;
  const growth = lines.text.length - old.text.length;
  const span = { start, end: end + growth };
  const table = block.table.revised(withLineEnd(lines, span), changed);
  if (!table) return undefined;
  const newLines = lines.lineAt(span.end) - old.lineAt(end);
  return blocks
    .slice(0, index)
    .concat({ ...block, span, table, tokens: table.tokens })
    .concat(moved(blocks.slice(index + 1), newLines, growth));
}

function moved(blocks: ParsedBlock[], newLines: number, growth: number): ParsedBlock[] {
  return blocks.map(({ tokens, firstLine, span, table }) => ({
    tokens,
    firstLine: firstLine + newLines,
    span: { start: span.start + growth, end: span.end + growth },
    table,
  }));
}

function sliced(block: ParsedBlock, lines: Lines, env: Env): ParsedBlock {
  const { tokens, span } = block;
  const [first = 0, next = 0] = (tokens[0]?.type === "table_open" && tokens[0].map) || [];
  const table = next - first >= MIN_LONG_ROWS && LongTable.of(withLineEnd(lines, span), env);
  return table ? { tokens: table.tokens, firstLine: lines.lineAt(span.start), span, table } : block;
}

function withLineEnd(lines: Lines, { start, end }: Span): string {
  return lines.text.slice(start, lines.span(lines.lineAt(end) + 1).start);
}

/** Any bracket but that of a plain inline link may be a reference or a footnote. */
const MAY_REFER = /\[\^|\](?!\((?:https?:)?[\w/#.%?=+~-]*\))/;

/** How many of the first blocks would show the same, whatever text were added at the end. */
export function settledBlocks({ blocks, lines }: Outline): number {
  if (mayOpenFrontMatter(lines, blocks[0])) return 0;
  const unsettled = blocks.findLastIndex((block) => gapBefore(block, lines) > 0);
  const referring = blocks.findIndex(({ span }) => MAY_REFER.test(slice(lines.text, span)));
  return Math.max(0, referring < 0 ? unsettled : Math.min(referring, unsettled));
}

/** The offset of the empty line before a block, or -1. */
function gapBefore({ span }: ParsedBlock, lines: Lines): number {
  const { start, end } = lines.span(lines.lineAt(span.start) - 1);
  return start === end ? start : -1;
}

function mayOpenFrontMatter({ text }: Lines, first?: ParsedBlock): boolean {
  return text.startsWith("---") && first?.tokens[0]?.type !== "front_matter";
}

const MARKER = String.raw`(?:>|(?:[-*+]|\d{1,9}[.)])(?!\S)|\[\^[^\]\s]+\]:)`;
/** Each level puts a marker or an indent before the next, and a tab can be the indent of two. */
const LONG_PREFIX = new RegExp(
  String.raw`^(?:[ \t]|${MARKER}){${MAX_MARKDOWN_NESTING / 2}}[ \t]*${MARKER}`,
  "m",
);

export function mayNestTooDeep(text: string): boolean {
  return LONG_PREFIX.test(text);
}

/** The parser would silently drop text that is nested too deeply. */
function parse(text: string, env: Env): Token[] {
  const tokens = parser.parse(text, env);
  let depth = 0;
  for (const { type, nesting } of tokens) {
    if (/^(blockquote|list_item|footnote_reference)_/.test(type)) depth += nesting;
    if (depth > MAX_MARKDOWN_NESTING) throw tooDeep(`${MAX_MARKDOWN_NESTING} lists and quotes`);
  }
  return tokens;
}

function placed(tokens: Token[], lines: Lines, firstLine: number): ParsedBlock {
  const first = tokens.find((token) => token.map)?.map?.[0];
  if (first === undefined) return { tokens, firstLine, span: { start: 0, end: 0 } };
  const next = tokens.reduce((line, token) => Math.max(line, token.map?.[1] ?? 0), 0);
  const span = {
    start: lines.span(firstLine + first).start,
    end: lines.span(firstLine + next - 1).end,
  };
  return { tokens, firstLine, span };
}

function extractFootnotes(tokens: Token[]): { body: Token[]; notes: Map<string, Token[]> } {
  const body: Token[] = [];
  const notes = new Map<string, Token[]>();
  const open = [body];
  for (const token of tokens) {
    if (token.type === "footnote_reference_open") {
      const note: Token[] = [];
      const label = String(token.meta?.label).toLowerCase();
      // No citation can name a label with a space, so a second note with one label is unused.
      notes.set(notes.has(label) ? `${label} (${notes.size + 1})` : label, note);
      open.push(note);
    } else if (token.type === "footnote_reference_close") open.pop();
    else open.at(-1)?.push(token);
  }
  return { body, notes };
}

function groupBlocks(tokens: Token[]): Token[][] {
  const groups: Token[][] = [];
  const openTags: string[] = [];
  let start = 0;
  for (const [index, token] of tokens.entries()) {
    if (token.level > 0 || token.nesting === 1) continue;
    if (token.type === "html_block") trackOpenTags(token.content, openTags);
    if (openTags.length > 0 && index < tokens.length - 1) continue;
    groups.push(tokens.slice(start, index + 1));
    start = index + 1;
  }
  return groups;
}
