import { isPageWrapper } from "../../sourceMap/blocks";
import {
  beside,
  isSameLine,
  lineOf,
  rangeOf,
  tidy,
  type Line,
  type Point,
  type Stretch,
} from "../lines";
import { descendants, hasContent, holdsBlocks, placeholder } from "../nodes";
import type { Slots } from "../slots";
import { boxOf, dissolveItem, joinLists, listItemOf, nextBlock } from "./lists";
import { removeBlock } from "./removing";
import { isPreformatted, showSpacesAt } from "./typing";

/** Lines that a deletion never joins with a neighbour. */
const NEVER_JOINED = "td, th, caption, summary, legend, pre";

/** Deletes a stretch and joins the lines at its two ends. Returns where the caret goes. */
export function deleteStretch(slots: Slots, stretch: Stretch): Point {
  const { start, end } = stretch;
  if (rangeOf(stretch).collapsed) return start;
  const isOneLine = (): boolean => isSameLine(lineOf(start.node), lineOf(end.node));
  const item = isOneLine() ? undefined : listItemOf(end.node);
  // What the item holds under its first line will move within the list.
  if (
    item?.parentElement &&
    [...item.children].some((child) => holdsBlocks(child) && !child.contains(end.node))
  )
    slots.open([item.parentElement]);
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
  const startsLine = !beside(end, "before").some(
    (leaf) => leaf instanceof Text && hasContent(leaf),
  );
  deleteShown(tail);
  deleteShown(head);
  // The white space that lays out the markup is not shown, and must not show between the two lines.
  start.node.data = start.node.data.replace(/[ \t]*\n[ \t\n]*$/, (space) =>
    isPreformatted(start) ? space : "",
  );
  if (startsLine && !isPreformatted(end)) trimStart(lineOf(end.node));
  return join(
    slots,
    { node: start.node, offset: start.node.length },
    { node: end.node, offset: 0 },
  );
}

function trimStart({ nodes }: Line): void {
  for (const node of descendants(nodes)) {
    if (!(node instanceof Text)) continue;
    node.data = node.data.replace(/^[ \t\n]+/, "");
    if (node.data) return;
  }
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
    const item = listItemOf(end.node);
    const [above, below] = [
      nextBlock(last.block, "previousSibling"),
      nextBlock(last.block, "nextSibling"),
    ];
    const box = item && boxOf(item);
    first.nodes.at(-1)?.after(...last.nodes);
    box?.remove();
    tidy(start.node);
    if (last.whole) removeBlock(slots, last.block);
    if (item?.isConnected) dissolveItem(item);
    else if (last.whole && !item) joinLists(above, below);
  } else tidy(end.node);
  tidy(start.node);
  return showSpacesAt(start);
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
