import { isPageWrapper } from "../../sourceMap/blocks";
import { isSameLine, lineOf, rangeOf, tidy, type Line, type Point, type Stretch } from "../lines";
import { descendants, hasContent, holdsBlocks, isPlaceholder, placeholder } from "../nodes";
import type { Slots } from "../slots";
import { showSpacesAt } from "./typing";

/** Elements that are removed when their last child is. */
const REMOVED_WHEN_EMPTY = "ul, ol, li, blockquote, dl, table, thead, tbody, tfoot, p, a, picture";
/** Lines that a deletion never joins with a neighbour. */
const NEVER_JOINED = "td, th, caption, summary, legend, pre";

/** Deletes a stretch and joins the lines at its two ends. Returns where the caret goes. */
export function deleteStretch(slots: Slots, stretch: Stretch): Point {
  const { start, end } = stretch;
  if (rangeOf(stretch).collapsed) return start;
  const isOneLine = (): boolean => isSameLine(lineOf(start.node), lineOf(end.node));
  const parts = isOneLine() ? [] : partsBetween(stretch);
  const isRemovable = (part: Node): boolean =>
    holdsBlocks(part) && !part.parentElement?.matches("tr");
  // Clear the lines first, because removing a block merges the lines on its two sides.
  for (const part of parts) if (!isRemovable(part)) clearLine(slots, part);
  for (const part of parts.filter(isRemovable)) removeBlock(slots, part as Element);
  if (isOneLine()) {
    slots.openLine(start.node);
    deleteShown(rangeOf(stretch));
    tidy(start.node);
    return showSpacesAt(start);
  }

  const first = slots.openLine(start.node);
  const last = slots.openLine(end.node);
  const [tail, head] = [rangeOf({ start, end: start }), rangeOf({ start: end, end })];
  tail.setEndAfter(first.nodes.at(-1) ?? start.node);
  head.setStartBefore(last.nodes[0] ?? end.node);
  deleteShown(tail);
  deleteShown(head);
  return join(slots, start, { node: end.node, offset: 0 });
}

function join(slots: Slots, start: Point, end: Point): Point {
  const [first, last] = [lineOf(start.node), lineOf(end.node)];
  const isClosed = ({ block }: Line): boolean => block.matches(NEVER_JOINED);
  const isEmpty = ({ nodes }: Line): boolean => !nodes.some(hasContent);
  if (first.whole && isEmpty(first) && !isEmpty(last) && !isClosed(first)) {
    removeBlock(slots, first.block);
    return end;
  }
  if (!isClosed(last) && (!isClosed(first) || isEmpty(last))) {
    first.nodes.at(-1)?.after(...last.nodes);
    tidy(start.node);
    if (last.whole) removeBlock(slots, last.block);
  } else tidy(end.node);
  tidy(start.node);
  return showSpacesAt(start);
}

export function removeBlock(slots: Slots, block: Element): void {
  let removed = block;
  for (
    let parent = removed.parentElement;
    parent?.matches(REMOVED_WHEN_EMPTY);
    parent = removed.parentElement
  ) {
    if (
      [...parent.childNodes].some(
        (node) =>
          node !== removed && (hasContent(node) || holdsBlocks(node) || isPlaceholder(node)),
      )
    )
      break;
    removed = parent;
  }
  if (holdsBlocks(removed) || !lineOf(removed).nodes.some((node) => node.textContent?.trim()))
    slots.open([removed]);
  else slots.openLine(removed);
  removed.remove();
}

/** Empties a table cell, or a line of text that lies between blocks. */
function clearLine(slots: Slots, node: ChildNode): void {
  if (node instanceof Element && holdsBlocks(node)) {
    slots.open([node]);
    node.replaceChildren(placeholder());
  } else if (node.isConnected) {
    for (const each of slots.openLine(node).nodes) if (isShown(each)) each.remove();
  }
}

/** The largest visible nodes that lie completely between a stretch's first and last lines. */
function partsBetween(stretch: Stretch): ChildNode[] {
  const range = rangeOf(stretch);
  const ends = [lineOf(stretch.start.node), lineOf(stretch.end.node)].flatMap((line) => line.nodes);
  const within = (parent: Node): ChildNode[] =>
    [...parent.childNodes].flatMap((node) => {
      if (!range.intersectsNode(node) || ends.includes(node) || !isShown(node)) return [];
      const isOpen =
        ends.some((end) => node.contains(end)) || (node instanceof Element && isPageWrapper(node));
      return isOpen ? within(node) : hasContent(node) || holdsBlocks(node) ? [node] : [];
    });
  return within(range.commonAncestorContainer);
}

function isShown(node: Node): boolean {
  return node instanceof Element ? node.checkVisibility() : node instanceof Text;
}

/** Deletes a range, but keeps what the reader could not see in it, such as scripts and comments. */
function deleteShown(range: Range): void {
  const hidden = [...descendants(range.commonAncestorContainer.childNodes)].filter(
    (node) =>
      !isShown(node) &&
      range.intersectsNode(node) &&
      !node.contains(range.startContainer) &&
      !node.contains(range.endContainer),
  );
  range.deleteContents();
  for (const node of hidden.reverse())
    if (!hidden.some((other) => other !== node && other.contains(node))) range.insertNode(node);
}
