import { lineOf } from "../lines";
import { emptyCopy, hasContent, holdsBlocks, loosen, make, siblingsFrom } from "../nodes";
import type { Slots } from "../slots";
import { removeBlock } from "./removing";
import { restoreBlocks, withAttributesOf } from "./restoring";

/** The sublist that an item was last taken out of, so that indenting it again gives the same one. */
const formerLists = new WeakMap<Element, Element>();

/**
 * The list item whose first line a node is in. A second paragraph or a quote in the item does not
 * count.
 */
export function listItemOf(node: ChildNode): Element | undefined {
  const { block } = lineOf(node);
  const item = block.matches("li > p:first-child") ? block.parentElement : block;
  return item?.matches(":is(ul, ol) > li") ? item : undefined;
}

/** The checkbox of a task. */
export function boxOf(item: Element): Element | null {
  return item.matches("li")
    ? item.querySelector(":is(:scope, :scope > p) > [type=checkbox]")
    : null;
}

/** `lines` has one text node from each selected line. */
export function toggleList(slots: Slots, lines: readonly Text[], tag: "ul" | "ol"): void {
  const items = lines.flatMap((text) => listItemOf(text) ?? []);
  if (items.length === 0) return makeList(slots, lines, tag);
  if (items.every((item) => item.parentElement?.localName === tag)) {
    for (const item of items) outdent(slots, item);
    return;
  }
  for (const list of new Set(items.flatMap((item) => item.parentElement ?? []))) {
    if (list.localName === tag) continue;
    slots.open([list]);
    const changed = withAttributesOf(list, make(tag, ...list.childNodes));
    list.replaceWith(changed);
    restoreBlocks(slots, changed);
  }
}

function makeList(slots: Slots, lines: readonly Text[], tag: "ul" | "ol"): void {
  const list = make(tag);
  for (const text of lines) slots.openLine(text);
  for (const text of lines) {
    const { block, whole, nodes } = slots.openLine(text);
    const isParagraph = whole && block.matches("p, h1, h2, h3, h4, h5, h6");
    if (!list.isConnected) (isParagraph ? block : nodes[0])?.before(list);
    const item = list.appendChild(make("li", ...nodes));
    if (!isParagraph) continue;
    withAttributesOf(block, item);
    removeBlock(slots, block);
  }
  joinLists(list, nextBlock(list, "nextSibling"));
  const previous = nextBlock(list, "previousSibling");
  if (!joinLists(previous, list)) restoreBlocks(slots, list);
}

/** The element right beside a node, unless it belongs to another edit or to none. */
export function nextBlock(
  node: Node,
  step: "nextSibling" | "previousSibling",
): Element | undefined {
  let next = node[step];
  while (next instanceof Text && !hasContent(next)) next = next[step];
  return next instanceof Element ? next : undefined;
}

/** Makes one list of two that have come to touch, as Markdown would. Says whether it did. */
export function joinLists(first?: Element, second?: Element): boolean {
  if (!first?.matches("ul, ol") || first.localName !== second?.localName) return false;
  first.append(...second.childNodes);
  second.remove();
  if (first.querySelector(":scope > li > p")) for (const item of first.children) loosen(item);
  return true;
}

/**
 * Removes an item whose first line was joined to the line above. What else it held goes to the item
 * before it, or else takes its place.
 */
export function dissolveItem(item: Element): void {
  const [list, previous] = [item.parentElement, item.previousElementSibling];
  for (const block of [...item.children].filter(holdsBlocks)) {
    if (previous) {
      previous.append(block);
      joinLists(nextBlock(block, "previousSibling"), block);
    } else if (block.matches("ul, ol")) item.before(...block.children);
    else if (item.previousElementSibling) item.previousElementSibling.append(block);
    else list?.before(block);
  }
  item.remove();
  if (!list?.firstElementChild) list?.remove();
}

export function indent(slots: Slots, item: Element): void {
  const previous = item.previousElementSibling;
  const list = item.parentElement;
  if (!previous || !list) return;
  slots.open([list]);
  sublistOf(previous, emptyCopy(formerLists.get(item) ?? make(list.localName))).append(item);
}

/** Takes an item one level out: into the list around its own, or else out of lists altogether. */
export function outdent(slots: Slots, item: Element): void {
  const list = item.parentElement;
  if (!list) return;
  const outer = list.parentElement?.matches(":is(ul, ol) > li") ? list.parentElement : undefined;
  slots.open([outer?.parentElement ?? list]);
  const later = siblingsFrom(item.nextSibling).filter((node) => node instanceof Element);
  let blocks: Element[] = [];
  if (outer) {
    if (later.length > 0) sublistOf(item, make(list.localName)).append(...later);
    if (!item.previousElementSibling) formerLists.set(item, list);
    outer.after(item);
  } else {
    const rest = emptyCopy(list);
    rest.removeAttribute("start");
    rest.append(...later);
    blocks = asBlocks(item);
    list.after(...blocks, ...(later.length > 0 ? [rest] : []));
    if (later.length > 0) joinLists(blocks.at(-1), rest);
    item.remove();
  }
  if (!list.firstElementChild) list.remove();
  if (blocks[0]) restoreBlocks(slots, blocks[0]);
}

function sublistOf(item: Element, empty: Element): Element {
  const last = item.lastElementChild;
  return last?.matches("ul, ol") ? last : item.appendChild(empty);
}

/** An item's content, with its bare text put into paragraphs. */
function asBlocks(item: Element): Element[] {
  boxOf(item)?.remove();
  const blocks: Element[] = [];
  let paragraph: Element | undefined;
  for (const node of [...item.childNodes]) {
    const isIndent =
      node instanceof Text && node.data !== "" && !hasContent(node) && item.firstElementChild;
    if (holdsBlocks(node)) {
      blocks.push(node as Element);
      paragraph = undefined;
    } else if (paragraph) paragraph.append(node);
    else if (!isIndent) blocks.push((paragraph = make("p", node)));
  }
  if (blocks[0]?.matches("p")) withAttributesOf(item, blocks[0]);
  return blocks;
}
