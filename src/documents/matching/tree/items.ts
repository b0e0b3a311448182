/**
 * Splits two versions into the items that will be paired. A block is split into its children
 * ("opened") only if the versions differ in it, so a small change to a long file costs little.
 */
import { tally } from "../../../common/tally";
import { commonEnds } from "../../commonEnds";
import type { SourceDocument } from "../../document";
import { glyphsOf } from "../../glyphs";
import { lengthOf } from "../../spans";
import { Block, treeOf } from "./blocks";

/** A line, a table row, or a larger block whose source is exactly the same in both versions. */
export interface Item {
  block: Block;
  /** Its text without numbering or markup, so "2. **Ship**" and "3. Ship" have the same key. */
  key: string;
  /** It was not split up, because the other version has the same source. That source is its key. */
  whole: boolean;
  /** Its position in the list of its version's items. */
  index: number;
  /** The heading that it is under. */
  section?: Item;
  /** The same item in the other version, once that is known. */
  partner?: Item;
  /** Another item could just as well be its partner. */
  doubtful?: boolean;
}

export interface Versions<Each> {
  old: Each;
  fresh: Each;
}

/**
 * This many unchanged blocks around a change stay separate, as one may be a copy of a changed one.
 */
const CONTEXT_BLOCKS = 24;
/** Only blocks shorter than this are checked for having the same words in different markup. */
const SHORT_BLOCK_LENGTH = 300;

/** The numbering at the start of a line, such as "2.", "3.1", "Phase 2:", "T003" or "FR-002:". */
const COUNTER =
  /^(?:(?:\p{L}+ )?\d{1,3}(?:\.\d{1,3})*[a-z]? ?[.:)–—-]|\d{1,3}(?:\.\d{1,3})+|\[?[A-Z]{1,5}-?\d{1,4}\]?[.:]?) (?=\S)/u;

export function withoutCounter(block: Block): string {
  const { text } = block;
  const isCounted = block.tag === "tr" && /^\d{1,4}\.? ./.test(text);
  return isCounted ? text.slice(text.indexOf(" ") + 1) : text.replace(COUNTER, "");
}

export function isRow({ tag, children }: Block): boolean {
  return tag === "tr" && children.every((cell) => cell.children.length === 0);
}

export function itemsOf(then: SourceDocument, now: SourceDocument): Versions<Item[]> {
  const wholes = new Map<Block, string>();
  const opened = new Map<Block, readonly Block[]>();
  // If a link definition has changed, a block with the same source may render differently.
  const mayKeepWhole = then.definitions === now.definitions;
  const ends = commonEnds(then.text, now.text);
  let level: Versions<Block[]> = { old: [treeOf(then)], fresh: [treeOf(now)] };
  while (level.old.length + level.fresh.length > 0) {
    const surplus = surplusOf(level, ({ source }) => source);
    const toOpen = (blocks: Block[]): Block[] =>
      blocks.filter((block) => {
        const isShared = mayKeepWhole && surplus.get(block.source) === 0;
        if (block.parent && isLine(block)) return false;
        if (isShared) wholes.set(block, block.source);
        return !isShared;
      });
    const [old, fresh] = [toOpen(level.old), toOpen(level.fresh)];
    for (const block of [...old, ...fresh]) opened.set(block, block.children);
    const [a, b] = [old[0], fresh[0]];
    if (mayKeepWhole && a && b && old.length + fresh.length === 2) {
      for (const [block, children] of withEqualEndsJoined(a, b, ends, wholes))
        opened.set(block, children);
    }
    const below = (blocks: Block[]): Block[] =>
      blocks.flatMap((block) => opened.get(block) ?? []).filter((block) => !wholes.has(block));
    level = { old: below(old), fresh: below(fresh) };
  }

  const [old, fresh] = [then, now].map((document) =>
    leavesOf(treeOf(document), (block) => opened.get(block)).filter(
      (block) => block.parent ?? wholes.has(block),
    ),
  ) as [Block[], Block[]];
  const unsafe = wholesToOpen({ old, fresh }, wholes);
  const itemsIn = (blocks: Block[]): Item[] =>
    asItems(
      blocks.flatMap((block) => (unsafe.has(block) ? linesIn(block) : block)),
      wholes,
    );
  for (const block of unsafe) wholes.delete(block);
  return { old: itemsIn(old), fresh: itemsIn(fresh) };
}

function leavesOf(top: Block, childrenOf: (block: Block) => readonly Block[] | undefined): Block[] {
  const blocks: Block[] = [];
  for (let stack = [top], block = stack.pop(); block; block = stack.pop()) {
    const children = childrenOf(block);
    if (children) for (const child of children.toReversed()) stack.push(child);
    else blocks.push(block);
  }
  return blocks;
}

function isLine(block: Block): boolean {
  // Asking a top-level Markdown block for its children builds its source map, which is slow.
  return block.address?.element !== 0 && (block.children.length === 0 || isRow(block));
}

function linesIn(top: Block): Block[] {
  return leavesOf(top, (block) => (isLine(block) ? undefined : block.children));
}

/**
 * The blocks that seemed unchanged but must be split up after all. Either a copy of the block was
 * split up, or another block has the same words in different markup.
 */
function wholesToOpen(blocks: Versions<Block[]>, wholes: ReadonlyMap<Block, string>): Set<Block> {
  const roughly = (text: string): string =>
    text
      .replace(/<[^<>]*>|^\W+|[*_`]/g, "")
      .trim()
      .replace(COUNTER, "")
      .replace(/\s/g, "");
  const all = [...blocks.old, ...blocks.fresh];
  const sources = new Map<string, Set<string | undefined>>();
  const rough = new Map<Block, string>();
  for (const block of all.filter((each) => lengthOf(each) < SHORT_BLOCK_LENGTH)) {
    const words = roughly(wholes.get(block) ?? block.text);
    rough.set(block, words);
    sources.set(
      words,
      (sources.get(words) ?? new Set<string | undefined>()).add(wholes.get(block)),
    );
  }
  const surplus = surplusOf(blocks, (block) => wholes.get(block));
  return new Set(
    all.filter((block) => {
      const source = wholes.get(block);
      if (source === undefined || !block.address) return false;
      return surplus.get(source) !== 0 || (sources.get(rough.get(block) ?? "\0")?.size ?? 0) > 1;
    }),
  );
}

/** By key, how many more blocks the old version has than the new. */
function surplusOf<Key>(blocks: Versions<Block[]>, keyOf: (block: Block) => Key): Map<Key, number> {
  const surplus = tally(blocks.old.map(keyOf));
  for (const key of blocks.fresh.map(keyOf)) surplus.set(key, (surplus.get(key) ?? 0) - 1);
  return surplus;
}

export function itemOf(block: Block, index: number, source?: string): Item {
  if (source !== undefined) return { block, index, whole: true, key: source };
  // An item with no words, such as a rule or a bar of a chart, can be known only by its markup.
  const key = withoutCounter(block) || (/^t[dh]$/.test(block.tag) ? "" : block.source);
  return { block, index, whole: false, key: ` ${glyphsOf(key)}` };
}

function asItems(blocks: readonly Block[], wholes: ReadonlyMap<Block, string>): Item[] {
  const headings: Item[] = [];
  return blocks.map((block, index) => {
    const item = itemOf(block, index, wholes.get(block));
    const { level } = block;
    while (level && (headings.at(-1)?.block.level ?? 0) >= level) headings.pop();
    item.section = headings.at(-1);
    if (level) headings.push(item);
    return item;
  });
}

/**
 * The children of two blocks, with the unchanged ones far before the change joined into one block,
 * and likewise those far after it.
 */
function withEqualEndsJoined(
  a: Block,
  b: Block,
  { head, tail }: { head: number; tail: number },
  wholes: Map<Block, string>,
): [Block, Block[]][] {
  const growth = b.document.text.length - a.document.text.length;
  const isSame = (at: number, shift: number): boolean => {
    const [old, fresh] = [a.children.at(at), b.children.at(at)];
    if (!old || !fresh || fresh.start !== old.start + shift || lengthOf(old) !== lengthOf(fresh))
      return false;
    return at < 0 ? old.start >= a.document.text.length - tail : old.end <= head;
  };
  let [first, last] = [0, 0];
  while (isSame(first, 0)) first++;
  while (isSame(-1 - last, growth)) last++;
  [first, last] = [Math.max(0, first - CONTEXT_BLOCKS), Math.max(0, last - CONTEXT_BLOCKS)];
  return [a, b].map((parent) => {
    const { children, document } = parent;
    const asOne = (name: string, blocks: readonly Block[]): Block[] => {
      const [start, end] = [blocks[0]?.start, blocks.at(-1)?.end];
      if (start === undefined || end === undefined) return [];
      const block = new Block(document, { start, end }, "", parent);
      wholes.set(block, `\0the ${name} of ${a.start} to ${a.end}, ${end - start} long`);
      return [block];
    };
    const cut = children.length - last;
    const [top, bottom] = [children.slice(0, first), children.slice(cut)];
    return [parent, asOne("top", top).concat(children.slice(first, cut), asOne("bottom", bottom))];
  });
}

export function isProse({ block }: Item): boolean {
  return block.parent?.tag !== "pre" && !/^t[dhr]$/.test(block.tag);
}
