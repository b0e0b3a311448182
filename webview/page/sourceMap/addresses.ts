/**
 * The page's half of the source map. The host numbers each element in the page that it serves, and
 * knows where each is in the file. An address is that number (the "stamp") and the index of its
 * top-level block; for a character, it also has a count of glyphs. `src/documents/glyphs.ts`
 * defines stamps, glyphs and runs.
 */
import type { ElementAddress, GlyphPlace, SelectionEnd } from "../../../src/contract/places";
import { glyphsOf, hasGlyphs, OPAQUE, RunIndex, STAMP } from "../../../src/documents/glyphs";
import { isElement, isText } from "./innerTrees";
import { GlyphList, mappedWalker, type Glyph } from "./text";

/**
 * Each rendered block's stamps are read only once, because an edit may move in elements with other
 * stamps.
 */
const ofRenderedBlocks = new WeakMap<Element, Map<number, Element>>();

/** The addresses that text nodes had before an edit changed the start of their run. */
let remembered = new WeakMap<Text, { data: string; start: SelectionEnd }>();

/** Call when a patch has replaced some stamped elements of a block, while no edit is on the page. */
export function noteReplaced(block: Element, old: Element[], fresh: Element[]): void {
  remembered = new WeakMap();
  const stamps = ofRenderedBlocks.get(block);
  if (old.length !== fresh.length) return void ofRenderedBlocks.delete(block);
  for (const each of fresh.toReversed()) stamps?.set(Number(each.getAttribute(STAMP)), each);
}

/**
 * Converts between DOM nodes and addresses. An instance is valid only until the DOM next changes.
 */
export class Addresses {
  private readonly ofPage = new WeakMap<Element, Map<number, Element>>();
  private readonly runs = new Map<Element, { index: RunIndex; glyphs: GlyphList }>();

  /** `blocks` are the elements with stamp 0: the root of an HTML page, or the blocks that we render. */
  constructor(private readonly blocks: readonly Element[]) {}

  /** Undefined for an element that a script or the parser made. */
  ofElement(element: Element): ElementAddress | undefined {
    const root = this.blockOf(element);
    const stamp = root && this.stampOf(element, root);
    if (!root || stamp === undefined) return undefined;
    return { block: this.blocks.indexOf(root), element: stamp };
  }

  ofGlyph({ node, offset }: Glyph): SelectionEnd | undefined {
    const { data, start: known } = remembered.get(node) ?? {};
    if (known && data === node.data) {
      const block = this.blocks.indexOf(this.blockOf(node) as Element);
      return { ...known, block, glyph: known.glyph + glyphsOf(data.slice(0, offset)).length };
    }
    const root = this.blockOf(node);
    if (!root) return undefined;
    const block = this.blocks.indexOf(root);
    let around = node.parentElement?.closest(`[${OPAQUE}]`) ?? node.parentElement;
    while (around && this.stampOf(around, root) === undefined) around = around.parentElement;
    const within = (around && this.stampOf(around, root)) ?? 0;
    if (around?.hasAttribute(OPAQUE)) return { block, element: within, within, glyph: 0, run: [] };

    const start = this.runStart(node, root);
    const nodes = this.runNodes(start, root);
    const run = nodes.map(({ data }) => glyphsOf(data));
    const before =
      run.slice(0, nodes.indexOf(node)).join("") + glyphsOf(node.data.slice(0, offset));
    return { block, element: this.stampOf(start, root) ?? 0, within, glyph: before.length, run };
  }

  /**
   * Call this before a node is edited or moved. The address of the text after it depends on that
   * node.
   */
  rememberTextAfter(node: Node): void {
    const root = this.blockOf(node);
    let last = node;
    while (last.lastChild) last = last.lastChild;
    for (const text of root ? this.runNodes(last, root) : []) {
      const start = this.ofGlyph({ node: text, offset: 0 });
      if (start) remembered.set(text, { data: text.data, start });
    }
  }

  element({ block, element }: ElementAddress): Element | undefined {
    const root = this.blocks[block];
    return root && element > 0 ? this.stampsIn(root).get(element) : root;
  }

  glyph(address: GlyphPlace): Glyph | undefined {
    const start = this.element(address);
    const root = this.blocks[address.block];
    if (!start || !root) return undefined;
    let run = this.runs.get(start);
    if (!run) {
      const nodes = this.runNodes(start, root);
      const own = nodes.map(({ data }) => glyphsOf(data));
      run = { index: new RunIndex(own), glyphs: new GlyphList(nodes, own) };
      this.runs.set(start, run);
    }
    return run.glyphs.at(run.index.find(address) ?? -1);
  }

  private blockOf(node: Node): Element | undefined {
    const [first] = this.blocks;
    if (first?.localName === "html") return first;
    return (isElement(node) ? node : node.parentElement)?.closest("dr-block") ?? undefined;
  }

  /**
   * A stamp can occur twice, as when the parser reopens an unclosed `<b>`. The first element
   * counts.
   */
  private stampsIn(root: Element): Map<number, Element> {
    const known = root.localName === "dr-block" ? ofRenderedBlocks : this.ofPage;
    let stamps = known.get(root);
    if (!stamps) {
      known.set(root, (stamps = new Map([[0, root]])));
      for (const element of root.querySelectorAll(`[${STAMP}]`)) {
        const stamp = Number(element.getAttribute(STAMP));
        if (!stamps.has(stamp)) stamps.set(stamp, element);
      }
    }
    return stamps;
  }

  private stampOf(node: Node, root: Element): number | undefined {
    if (node === root) return 0;
    if (!isElement(node) || !node.hasAttribute(STAMP)) return undefined;
    const stamp = Number(node.getAttribute(STAMP));
    return this.stampsIn(root).get(stamp) === node ? stamp : undefined;
  }

  private runStart(node: Text, root: Element): Node {
    const walker = mappedWalker(root);
    walker.currentNode = node;
    while (this.stampOf(walker.currentNode, root) === undefined && walker.previousNode());
    return walker.currentNode;
  }

  private runNodes(start: Node, root: Element): Text[] {
    const walker = mappedWalker(root);
    walker.currentNode = start;
    const nodes: Text[] = [];
    while (walker.nextNode() && this.stampOf(walker.currentNode, root) === undefined) {
      const node = walker.currentNode;
      if (isText(node) && hasGlyphs(node.data)) nodes.push(node);
    }
    return nodes;
  }
}
