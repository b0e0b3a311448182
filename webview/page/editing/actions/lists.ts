import { lineOf } from "../lines";
import { emptyCopy, hasContent, holdsBlocks, make, siblingsFrom } from "../nodes";
import type { Slots } from "../slots";
import { removeBlock } from "./deleting";

/**
 * The list item whose first line a node is in. A second paragraph or a quote in the item does not
 * count.
 */
export function listItemOf(node: ChildNode): Element | undefined {
  const { block } = lineOf(node);
  const item = block.matches("li > p:first-child") ? block.parentElement : block;
  return item?.matches(":is(ul, ol) > li") ? item : undefined;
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
    list.replaceWith(make(tag, ...list.childNodes));
  }
}

function makeList(slots: Slots, lines: readonly Text[], tag: "ul" | "ol"): void {
  const list = make(tag);
  for (const text of lines) slots.openLine(text);
  for (const text of lines) {
    const { block, whole, nodes } = slots.openLine(text);
    const isParagraph = whole && block.matches("p, h1, h2, h3, h4, h5, h6");
    if (!list.isConnected) (isParagraph ? block : nodes[0])?.before(list);
    list.append(make("li", ...nodes));
    if (isParagraph) removeBlock(slots, block);
  }
}

export function indent(slots: Slots, item: Element): void {
  const previous = item.previousElementSibling;
  const list = item.parentElement;
  if (!previous || !list) return;
  slots.open([list]);
  sublistOf(previous, list).append(item);
}

/** Takes an item one level out: into the list around its own, or else out of lists altogether. */
export function outdent(slots: Slots, item: Element): void {
  const list = item.parentElement;
  if (!list) return;
  const outer = list.parentElement?.matches(":is(ul, ol) > li") ? list.parentElement : undefined;
  slots.open([outer?.parentElement ?? list]);
  const later = siblingsFrom(item.nextSibling).filter((node) => node instanceof Element);
  if (outer) {
    if (later.length > 0) sublistOf(item, list).append(...later);
    outer.after(item);
  } else {
    const rest = emptyCopy(list);
    rest.removeAttribute("start");
    rest.append(...later);
    list.after(...asBlocks(item), ...(later.length > 0 ? [rest] : []));
    item.remove();
  }
  if (!list.firstElementChild) list.remove();
}

function sublistOf(item: Element, like: Element): Element {
  const last = item.lastElementChild;
  return last?.matches("ul, ol") ? last : item.appendChild(make(like.localName));
}

/** An item's content, with its bare text put into paragraphs. */
function asBlocks(item: Element): Node[] {
  item.querySelector(":scope > input[type=checkbox], :scope > p > input[type=checkbox]")?.remove();
  const blocks: Node[] = [];
  let paragraph: Element | undefined;
  for (const node of [...item.childNodes]) {
    const isIndent =
      node instanceof Text && node.data !== "" && !hasContent(node) && item.firstElementChild;
    if (holdsBlocks(node)) {
      blocks.push(node);
      paragraph = undefined;
    } else if (paragraph) paragraph.append(node);
    else if (!isIndent) blocks.push((paragraph = make("p", node)));
  }
  return blocks;
}
