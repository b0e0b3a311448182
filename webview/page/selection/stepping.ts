/** View mode has no caret, so Alt with an arrow key steps through the page by block or by word. */
import { glyphsOf } from "../../../src/documents/glyphs";
import { isTyping } from "../keys";
import { reveal } from "../scrolling/reveal";
import { blockAround, INDIVISIBLE } from "../sourceMap/blocks";
import { elementOf, isVisible, mappedWalker, rangeAround, rangeOver } from "../sourceMap/text";

type Direction = "next" | "previous";
type Step = (from: Range, direction: Direction) => Range | undefined;

const STEPS: Record<string, [Step, Direction]> = {
  ArrowDown: [toBlock, "next"],
  ArrowUp: [toBlock, "previous"],
  ArrowRight: [toWord, "next"],
  ArrowLeft: [toWord, "previous"],
};

/**
 * Each step sets the browser's selection, so that Tab, or Shift with an arrow, continues from
 * there.
 */
export function stepByKeys(arrived: (element: Element) => void): void {
  addEventListener("keydown", (event) => {
    const [step, direction] = STEPS[event.key] ?? [];
    const isAltAlone = event.altKey && !event.ctrlKey && !event.metaKey && !event.shiftKey;
    if (!step || !direction || !isAltAlone || event.defaultPrevented || isTyping(event)) return;
    event.preventDefault();
    const from = placeInView();
    const to = from ? step(from, direction) : firstInView();
    const element = to && elementOf(to.startContainer);
    if (!element) return;
    getSelection()?.removeAllRanges();
    getSelection()?.addRange(to);
    const text = to.collapsed ? rangeAround(to.startContainer) : to;
    reveal(to.startContainer instanceof Text ? text : element, element);
    arrived(element);
  });
}

function toBlock(from: Range, direction: Direction): Range | undefined {
  const here = blockAround(elementOf(from.startContainer));
  let found: Node | undefined;
  for (const node of shownAfter(from.startContainer, direction)) {
    const block = blockAround(elementOf(node));
    // Going backwards, we reach a block's end first, and must keep going to its start.
    if (found && (direction === "next" || block !== blockAround(elementOf(found)))) break;
    if (block !== here) found = node;
  }
  return found && startOf(found);
}

function toWord(from: Range, direction: Direction): Range | undefined {
  const isNext = direction === "next";
  const edge = from.cloneRange();
  edge.collapse(!isNext);
  const wordIn = (node: Node): Range | undefined => {
    const words = node instanceof Text ? wordsOf(node) : [];
    return isNext
      ? words.find((word) => word.compareBoundaryPoints(Range.START_TO_START, edge) >= 0)
      : words.findLast((word) => word.compareBoundaryPoints(Range.END_TO_END, edge) <= 0);
  };
  let word = wordIn(edge.startContainer);
  for (const node of shownAfter(edge.startContainer, direction)) if ((word ??= wordIn(node))) break;
  return word;
}

function wordsOf(node: Text): Range[] {
  return [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(node.data)]
    .filter(({ isWordLike }) => isWordLike)
    .map(({ index, segment }) =>
      rangeOver({ node, offset: index }, { node, offset: index + segment.length - 1 }),
    );
}

/** The texts, pictures and controls that a reader can see, from a node on. */
function* shownAfter(from: Node, direction: Direction): Generator<Node> {
  const walker = mappedWalker(document.body);
  walker.currentNode = from;
  for (let node; (node = walker[`${direction}Node`]());) {
    const isShown =
      node instanceof Text
        ? glyphsOf(node.data) && isVisible(node)
        : node instanceof Element && node.matches(INDIVISIBLE) && node.checkVisibility();
    if (isShown) yield node;
  }
}

/**
 * The selection, unless the reader has scrolled away from it. Stepping then starts from what is in
 * view.
 */
function placeInView(): Range | undefined {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  const box = range && elementOf(range.endContainer).getBoundingClientRect();
  return box && box.bottom > 0 && box.top < innerHeight ? range : undefined;
}

function firstInView(): Range | undefined {
  const nearTop = scrollY > 0 ? document.elementFromPoint(innerWidth / 2, 1) : null;
  for (const node of shownAfter(nearTop ?? document.body, "next"))
    if (elementOf(node).getBoundingClientRect().bottom > 0) return startOf(node);
  return undefined;
}

function startOf(node: Node): Range {
  const range = rangeAround(node);
  range.collapse(true);
  return range;
}
