/**
 * Helpers for reading the page's text, both as the source map counts it and as the reader sees it.
 */
import { glyphsOf, hasGlyphs, isSpace, OPAQUE, UNMAPPED_TAGS } from "../../../src/documents/glyphs";
import { firstIndex } from "../../../src/documents/spans";
import { caretAt } from "../caretAt";
import { INLINE_MARK, LISTING_PART } from "../rendered/selectors";
import { hostOf, isElement, isText } from "./innerTrees";

/** One UTF-16 unit of a text node. */
export interface Glyph {
  node: Text;
  offset: number;
}

/** Whether a node is an element, such as a formula, that maps to its source only as a whole. */
export function isOpaque(node: Node): node is Element {
  return isElement(node) && node.hasAttribute(OPAQUE);
}

/**
 * Walks elements and text, but skips the content that the source map does not count, such as
 * scripts. It does go into the opaque elements that match `entered`.
 */
export function mappedWalker(root: Node, entered?: string): TreeWalker {
  const isClosed = (element: Element): boolean =>
    UNMAPPED_TAGS.has(element.localName) ||
    (isOpaque(element) && !(entered && element.matches(entered)));
  return document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, (node) => {
    const parent = node.parentElement;
    return parent && isClosed(parent) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT;
  });
}

/** The text nodes under a root that the source map counts, without those that are only white space. */
export function mappedTextIn(root: Node, entered?: string): Text[] {
  const nodes: Text[] = [];
  for (const walker = mappedWalker(root, entered); walker.nextNode();) {
    const node = walker.currentNode;
    if (isText(node) && hasGlyphs(node.data)) nodes.push(node);
  }
  return nodes;
}

/** The text nodes that a range touches. */
export function* textNodesIn(range: Range): Generator<Text> {
  const walker = document.createTreeWalker(range.commonAncestorContainer, NodeFilter.SHOW_TEXT);
  const { startContainer, startOffset } = range;
  walker.currentNode = startContainer.childNodes[startOffset] ?? startContainer;
  let entered = false;
  for (let node: Node | null = walker.currentNode; node; node = walker.nextNode()) {
    if (!isText(node)) continue;
    if (range.intersectsNode(node)) {
      entered = true;
      yield node;
    } else if (entered || range.comparePoint(node, 0) > 0) return;
  }
}

export function isVisible(node: Text): boolean {
  let element = node.parentElement ?? hostOf(node);
  if (!element || UNMAPPED_TAGS.has(element.localName)) return false;
  if (element instanceof HTMLDetailsElement && !element.open) return false;
  // `checkVisibility` is false for `display: contents`, although the text inside is visible.
  while (element.parentElement && getComputedStyle(element).display === "contents") {
    element = element.parentElement;
  }
  return element.checkVisibility({ visibilityProperty: true });
}

function partIn(range: Range, node: Text): { from: number; to: number } {
  return {
    from: node === range.startContainer ? range.startOffset : 0,
    to: node === range.endContainer ? range.endOffset : node.length,
  };
}

/** The first and the last visible glyph of a range. */
export function visibleEnds(range: Range): { first: Glyph; last: Glyph } | undefined {
  const nodes = [...textNodesIn(range)];
  const edge = (candidates: Text[], step: 1 | -1): Glyph | undefined => {
    for (const node of candidates) {
      const { from, to } = partIn(range, node);
      let offset = step > 0 ? from : to - 1;
      while (offset >= from && offset < to && isSpace(node.data.charCodeAt(offset))) offset += step;
      if (offset >= from && offset < to && isVisible(node)) return { node, offset };
    }
    return undefined;
  };
  const first = edge(nodes, 1);
  const last = edge(nodes.reverse(), -1);
  return first && last && { first, last };
}

export function rangeOver(first: Glyph, last: Glyph): Range {
  const range = new Range();
  range.setStart(first.node, first.offset);
  range.setEnd(last.node, last.offset + 1);
  return range;
}

/** The range must start and end in text, as those of `rangeOver` do. */
export function endsOf(range: Range): { first: Glyph; last: Glyph } {
  return {
    first: { node: range.startContainer as Text, offset: range.startOffset },
    last: { node: range.endContainer as Text, offset: range.endOffset - 1 },
  };
}

export function rangeAround(node: Node): Range {
  const range = new Range();
  range.selectNodeContents(node);
  return range;
}

/** Finds the nth glyph (a character that is not white space) in some text nodes. */
export class GlyphList {
  /** Each node, and how many glyphs come before it. */
  private readonly nodes: { node: Text; ahead: number; words?: Word[] }[] = [];
  private length = 0;

  /** `glyphs` are those of each node, for a caller that has them already. */
  constructor(nodes: readonly Text[], glyphs = nodes.map(({ data }) => glyphsOf(data))) {
    for (const [index, node] of nodes.entries()) {
      this.nodes.push({ node, ahead: this.length });
      this.length += glyphs[index]?.length ?? 0;
    }
  }

  at(index: number): Glyph | undefined {
    const holder = lastAhead(this.nodes, index);
    if (!holder || index >= this.length) return undefined;
    const word = lastAhead((holder.words ??= wordsIn(holder.node, holder.ahead)), index);
    return word && { node: holder.node, offset: word.offset + index - word.ahead };
  }
}

/** A stretch of text with no white space, and how many glyphs come before it. */
interface Word {
  offset: number;
  ahead: number;
}

function wordsIn({ data }: Text, ahead: number): Word[] {
  return Array.from(data.matchAll(/[^ \t\n\r\f]+/g), ({ 0: { length }, index: offset }) => ({
    offset,
    ahead: (ahead += length) - length,
  }));
}

function lastAhead<Each extends { ahead: number }>(all: Each[], index: number): Each | undefined {
  return all[firstIndex(all, ({ ahead }) => ahead > index) - 1];
}

export function elementOf(node: Node): Element {
  return isElement(node) ? node : (node.parentElement ?? hostOf(node) ?? document.body);
}

/** The nearest element, from this node up, that starts a line of its own. */
export function lineBox(node: Node): Element {
  let element = elementOf(node);
  const isInLine = (each: Element): boolean =>
    /^(inline|contents|ruby.*)$/.test(getComputedStyle(each).display) ||
    each.matches(`${INLINE_MARK}, ${LISTING_PART}`);
  while (element.parentElement && isInLine(element)) element = element.parentElement;
  return element;
}

/**
 * A range's text with white space as it is shown. Unlike `Selection.toString`, this ignores
 * `text-transform`, so the letters are the ones in the source.
 */
export function renderedText(range: Range, limit = Infinity): string {
  let text = "";
  let previous: { box: Element; opaque?: Element | null; node: Text } | undefined;
  // A whole diagram reads as its source, but a part of one as it is drawn.
  const isInDiagram = range.commonAncestorContainer.parentElement?.closest(`.diagram[${OPAQUE}]`);
  for (const node of textNodesIn(range)) {
    if (text.length > limit) break;
    const opaque = isInDiagram ? null : node.parentElement?.closest<HTMLElement>(`[${OPAQUE}]`);
    if ((opaque && opaque === previous?.opaque) || !isVisible(node)) continue;
    const { from, to } = partIn(range, node);
    let part = opaque?.dataset.drSource ?? node.data.slice(from, to);
    const box = lineBox(opaque ?? node);
    const keepsSpace = getComputedStyle(elementOf(node)).whiteSpace.startsWith("pre");
    const breaks = previous && (box !== previous.box || hasLineBreak(previous.node, node));
    if (breaks && !keepsSpace && !hasGlyphs(part)) continue;
    if (breaks) text = `${text.replace(/[ \n]$/, "")}\n`;
    if (!keepsSpace) part = part.replace(/[ \t\n\r\f\u2005]+/g, " ");
    text += !keepsSpace && /(^|[ \n])$/.test(text.slice(-1)) ? part.replace(/^ /, "") : part;
    previous = { box, opaque, node };
  }
  return text.replace(/[ \n]+$/, "");
}

function hasLineBreak(from: Text, to: Text): boolean {
  const walker = document.createTreeWalker(
    from.getRootNode(),
    NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT,
  );
  walker.currentNode = from;
  while (walker.nextNode() && walker.currentNode !== to) {
    if (walker.currentNode.nodeName === "BR") return true;
  }
  return false;
}

/** The word under a pointer, if there is text there. */
export function wordAt({ clientX, clientY }: MouseEvent): Range | undefined {
  const caret = caretAt(clientX, clientY);
  const node = caret?.startContainer;
  if (!caret || !(node instanceof Text)) return undefined;
  const words = new Intl.Segmenter(undefined, { granularity: "word" }).segment(node.data);
  const word = [caret.startOffset, caret.startOffset - 1]
    .map((offset) => words.containing(offset))
    .find((each) => each?.isWordLike);
  if (!word) return undefined;
  const range = rangeOver(
    { node, offset: word.index },
    { node, offset: word.index + word.segment.length - 1 },
  );
  const { top, bottom } = range.getBoundingClientRect();
  return top <= clientY && clientY <= bottom ? range : undefined;
}
