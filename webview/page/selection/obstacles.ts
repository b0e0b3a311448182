/** Finds what the buttons beside a block must not cover: lines of text, and controls. */
import { MAX_OBSTACLES } from "../../../src/common/limits";
import type { Box } from "../../../src/contract/page/pageLayout";
import { hasGlyphs } from "../../../src/documents/glyphs";
import { firstIndex } from "../../../src/documents/spans";
import { CONTROLS } from "../sourceMap/blocks";
import { innerTreeOf, isElement, isText } from "../sourceMap/innerTrees";
import { rangeAround } from "../sourceMap/text";

/** How far from the block's top its buttons can be. */
const REACH_PX = { above: 48, below: 180 };
/** More children than this are taken to run down the page, so that most need no measuring. */
const MANY_CHILDREN = 64;

export function obstaclesNear(block: Element): Box[] {
  const top = Math.max(block.getBoundingClientRect().top, 0);
  const band = new DOMRect(0, top - REACH_PX.above, innerWidth, REACH_PX.above + REACH_PX.below);
  const found: Box[] = [];
  const add = (boxes: Iterable<DOMRect>, within: DOMRect): void => {
    for (const box of boxes) {
      const { x, y, width, height } = shared(box, within) ?? new DOMRect();
      if (width > 0) found.push({ x, y, width, height });
    }
  };
  const visit = (node: Node, within: DOMRect): void => {
    if (isText(node) && hasGlyphs(node.data)) add(rangeAround(node).getClientRects(), within);
    if (!isElement(node)) return;
    // A chart may have thousands of shapes, and none of them is in the way.
    if (node instanceof SVGSVGElement) {
      const shown = shared(node.getBoundingClientRect(), within);
      for (const label of shown ? node.querySelectorAll("text, foreignObject") : [])
        add([label.getBoundingClientRect()], within);
      return;
    }
    const { display, overflowX, opacity } = getComputedStyle(node);
    const isAround = node.contains(block);
    if (opacity === "0" || !(display === "contents" || node.checkVisibility())) return;
    const box = node.getBoundingClientRect();
    const shown = shared(box, within);
    if (!shown && box.height > 0 && !isAround) return;
    const isControl = node.matches(CONTROLS) && !node.matches("summary, a, label");
    if (isControl || node.matches("iframe")) return add([box], within);
    const clip = overflowX === "visible" || node === document.body ? within : shown;
    if (!clip) return;
    for (const parent of [node, innerTreeOf(node) ?? []].flat())
      for (const child of childrenNear(parent, clip)) visit(child, clip);
  };
  visit(document.body, band);
  const { right } = block.getBoundingClientRect();
  const distance = ({ x, y }: Box): number => Math.hypot(x - right, y - top);
  return found.sort((a, b) => distance(a) - distance(b)).slice(0, MAX_OBSTACLES);
}

function* childrenNear(parent: ParentNode, { top, bottom }: DOMRect): Generator<Node> {
  if (parent.childElementCount <= MANY_CHILDREN) return yield* parent.childNodes;
  const children = parent.children as unknown as Element[];
  const first = firstIndex(children, (child) => child.getBoundingClientRect().bottom > top);
  let node = children[first - 1]?.nextSibling ?? parent.firstChild;
  for (; node; node = node.nextSibling) {
    if (isElement(node) && node.getBoundingClientRect().top > bottom) return;
    yield node;
  }
}

function shared(a: DOMRect, b: DOMRect): DOMRect | undefined {
  const [x, y] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const [width, height] = [Math.min(a.right, b.right) - x, Math.min(a.bottom, b.bottom) - y];
  return width > 0 && height > 0 ? new DOMRect(x, y, width, height) : undefined;
}
