/**
 * A document as a tree of blocks. Children are built only when asked for, to keep long files fast.
 */
import type { ElementAddress, Span } from "../../../contract/places";
import { layoutOf, type MappedElement, type SourceDocument } from "../../document";
import { elementsNear } from "../../locate";
import { BLOCK_TAGS, tagSet } from "../../markup";
import { contains, firstIndex, slice, trim } from "../../spans";
import { piecesIn, textOf, wordsOf, type Word } from "./words";

/**
 * Elements that show nothing on the page. Each is still a block, so that a change in it is found.
 */
export const UNSEEN_TAGS = tagSet("script style title meta link base template noscript");

/**
 * An element that starts a new line, such as a paragraph or a list. A line with no element of its
 * own is a block too, with no `tag` and no `address`: for example one line of code, or the text of
 * a list item above its sublist.
 */
export class Block implements Span {
  readonly start: number;
  readonly end: number;
  private nested?: Block[];
  private shown?: string;
  private split?: Word[];

  constructor(
    readonly document: SourceDocument,
    { start, end }: Span,
    readonly tag = "",
    readonly parent?: Block,
    readonly address?: ElementAddress,
  ) {
    [this.start, this.end] = [start, end];
  }

  get source(): string {
    return slice(this.document.text, this);
  }

  get element(): MappedElement | undefined {
    return this.address && this.document.elements(this.address.block)[this.address.element];
  }

  get children(): readonly Block[] {
    return (this.nested ??= childrenOf(this));
  }

  /** Its text as the page shows it, with each stretch of white space as one space. */
  get text(): string {
    return (this.shown ??= textOf(piecesIn(this.document, this.part, this)));
  }

  get words(): readonly Word[] {
    return (this.split ??= wordsOf(piecesIn(this.document, this.part, this)));
  }

  /** The index of the top-level block that it is in. Elements are numbered within that. */
  get part(): number | undefined {
    return this.address?.block ?? this.parent?.part;
  }

  /** From 1 to 6 for a heading. */
  get level(): number | undefined {
    const isWrapper = this.address?.element === 0;
    const tag = isWrapper ? this.document.parts[this.address.block]?.tag : this.tag;
    return tag && /^h[1-6]$/.test(tag) ? Number(tag[1]) : undefined;
  }

  /** This block, and then each one around it. */
  get lineage(): Block[] {
    const blocks: Block[] = [this];
    for (let around = this.parent; around; around = around.parent) blocks.push(around);
    return blocks;
  }

  /** The deepest block that holds all of a span. */
  around(span: Span): Block {
    const child = this.children[firstIndex(this.children, ({ end }) => end >= span.end)];
    return child && child.start <= span.start ? child.around(span) : this;
  }
}

const roots = new WeakMap<SourceDocument, Block>();

export function treeOf(document: SourceDocument): Block {
  const root = roots.get(document) ?? new Block(document, { start: 0, end: document.text.length });
  roots.set(document, root);
  return root;
}

/** The largest blocks that lie wholly in a span. */
export function blocksWithin(document: SourceDocument, span: Span): Block[] {
  const holder = treeOf(document).around(span);
  return contains(span, holder)
    ? [holder.lineage.findLast((block) => block.tag && contains(span, block)) ?? holder]
    : holder.children.filter((child) => contains(span, child));
}

/** For a point between two blocks: their parent, and its children on each side, nearest first. */
export function blocksBeside(
  document: SourceDocument,
  offset: number,
): { parent: Block; before: Block[]; after: Block[] } {
  const at = treeOf(document).around({ start: offset, end: offset });
  const around = at.lineage.find(({ start, end }) => start < offset && offset < end);
  const parent = around?.parent ? around : (treeOf(document).children[0] ?? at);
  return {
    parent,
    before: parent.children.filter(({ end }) => end <= offset).reverse(),
    after: parent.children.filter(({ start }) => start >= offset),
  };
}

/**
 * The most that a comment on a span can be about: its block, or for a heading its whole section.
 */
export function reachOf(document: SourceDocument, span: Span): Span {
  const { lineage } = treeOf(document).around(span);
  const [block = span] = lineage.filter(({ parent }) => parent);
  const heading = lineage.findLast(({ level }) => level);
  const next = heading?.parent?.children.find(
    ({ start, level }) => start > heading.start && (level ?? Infinity) <= (heading.level ?? 0),
  );
  return { start: block.start, end: next?.start ?? heading?.parent?.end ?? block.end };
}

function childrenOf(block: Block): Block[] {
  const { document, address, parent, tag } = block;
  if (!parent) {
    if (document.isPlainText) return linesOf(block);
    return document.parts
      .map(({ span }, index) => new Block(document, span, "", block, { block: index, element: 0 }))
      .filter(({ start, end }) => end > start)
      .sort((a, b) => a.start - b.start);
  }
  if (!address || block.element?.opaque) return [];
  // A comment or a list of link definitions may be wrapped anew, as prose may.
  if (parent.element?.attributes.class === "aside") return [];
  if (tag === "pre") return linesOf(block).filter(showsText);

  const elements = document.elements(address.block);
  const { next, isBlock } = nestingOf(elements);
  const children: Block[] = [];
  const content = block.element?.inner ?? block;
  let [lineStart, hasInline] = [content.start, false];
  const endLine = (end: number): void => {
    const line = new Block(
      document,
      trim(document.text, { start: lineStart, end: Math.max(lineStart, end) }),
      "",
      block,
    );
    if (line.end > line.start && (hasInline || line.text)) children.push(line);
  };
  const last = next[address.element] ?? 0;
  for (let index = address.element + 1; index < last; index = next[index] ?? last) {
    const { span, tag: own } = elements[index] as MappedElement;
    hasInline ||= !isBlock[index];
    if (!isBlock[index]) continue;
    endLine(span.start);
    children.push(new Block(document, span, own, block, { ...address, element: index }));
    [lineStart, hasInline] = [span.end, false];
  }
  if (children.length > 0 || !tag) endLine(content.end);
  return children;
}

/** Says whether a line has a `text`, without making that for each line of a long listing. */
function showsText(line: Block): boolean {
  for (const [, { run }] of elementsNear(line.document, line)) {
    const { from, to } = run.glyphsIn(line);
    if (run.glyphs.slice(from, to).trim()) return true;
  }
  return line.text !== "";
}

function linesOf(block: Block): Block[] {
  const text = slice(layoutOf(block.document), block);
  return Array.from(text.matchAll(/\S(?:.*\S)?/g), ({ 0: line, index }) => {
    const start = block.start + index;
    return new Block(block.document, { start, end: start + line.length }, "", block);
  });
}

interface Nesting {
  /** For each element, the first one after it that is not inside it. */
  next: Int32Array;
  /** For each element, whether it starts a line or contains something that does. */
  isBlock: Uint8Array;
}

const nestings = new WeakMap<readonly MappedElement[], Nesting>();

function nestingOf(elements: readonly MappedElement[]): Nesting {
  let nesting = nestings.get(elements);
  if (nesting) return nesting;
  const { length } = elements;
  nesting = { next: new Int32Array(length).fill(length), isBlock: new Uint8Array(length) };
  const open: number[] = [];
  for (const [index, { tag, span }] of elements.entries()) {
    // The first element is the part itself, which holds all the others.
    while (open.length > 1 && (elements[open.at(-1) ?? 0]?.span.end ?? 0) <= span.start)
      nesting.next[open.pop() ?? 0] = index;
    open.push(index);
    if (!BLOCK_TAGS.has(tag) && !UNSEEN_TAGS.has(tag)) continue;
    for (let depth = open.length - 1; depth >= 0 && !nesting.isBlock[open[depth] ?? 0]; depth--)
      nesting.isBlock[open[depth] ?? 0] = 1;
  }
  nestings.set(elements, nesting);
  return nesting;
}
