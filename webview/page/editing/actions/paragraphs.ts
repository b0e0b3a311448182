/** Enter and Shift+Enter. */
import { TITLE } from "../../rendered/selectors";
import { isAtEdge, lineOf, tidy, type Point } from "../lines";
import { checkbox, emptyCopy, make, splitBefore } from "../nodes";
import type { Slots } from "../slots";
import { boxOf, listItemOf, outdent } from "./lists";
import { insertNodes, insertText, isPreformatted } from "./typing";

const SPLITTABLE = "p, div, dd, dt, h1, h2, h3, h4, h5, h6";

export function breakLine(slots: Slots, at: Point): Point {
  if (!isPreformatted(at)) return insertNodes(slots, at, [make("br")]);
  // A line break at the very end is not shown unless another one follows it.
  const isLast = !at.node.data.slice(at.offset) && isAtEdge(at, "after");
  const { node, offset } = insertText(slots, at, isLast ? "\n\n" : "\n");
  return { node, offset: isLast ? offset - 1 : offset };
}

export function splitParagraph(slots: Slots, at: Point): Point {
  const title = at.node.parentElement?.closest(TITLE);
  if (title) return lineUnder(slots, title) ?? at;
  const line = lineOf(at.node);
  const item = listItemOf(at.node);
  const block = item ?? (line.whole && line.block.matches(SPLITTABLE) ? line.block : undefined);
  if (!block || isPreformatted(at)) return breakLine(slots, at);
  if (item && !item.textContent.trim() && !item.querySelector("img"))
    return leaveList(slots, item, at);

  if (isAtEdge(at, "after", block)) return addLine(slots, block, "after");
  if (isAtEdge(at, "before", block)) {
    addLine(slots, block, "before");
    return at;
  }
  slots.open([block]);
  const rest = at.node.splitText(at.offset);
  splitBefore(rest, block.parentNode as Node);
  if (boxOf(block)) lineOf(rest).nodes[0]?.before(checkbox(), " ");
  for (const text of [at.node, rest]) tidy(text);
  // The space that the split left at the start of the line would not show.
  rest.deleteData(0, rest.length - rest.data.replace(/^[ \t\n]+/, "").length);
  return { node: rest, offset: 0 };
}

/** Adds a paragraph to type in, on a page that has no text at all. */
export function firstParagraph(slots: Slots, { node: near }: Point): Point {
  const node = new Text();
  const deleted = [...slots.live].at(-1);
  const slot = slots.addInsertion();
  slot.moveTo(deleted?.end ?? document.querySelector("dr-section") ?? near, "after");
  slot.fill([make("p", node)]);
  tidy(node);
  return { node, offset: 0 };
}

/** A title is one line in the file, so Enter starts a paragraph under it. Code has no room for one. */
function lineUnder(slots: Slots, title: Element): Point | undefined {
  if (title.closest("pre")) return undefined;
  if (title.parentElement instanceof HTMLDetailsElement) title.parentElement.open = true;
  return addLine(slots, title, "after");
}

/** Adds an empty line of the same kind, or a paragraph beside a heading or a title. */
function addLine(slots: Slots, block: Element, side: "before" | "after"): Point {
  const added = block.matches(`:is(p, div, li, dd, dt):not(${TITLE})`)
    ? emptyCopy(block)
    : make("p");
  const inner = block.matches("li:has(> p)") ? added.appendChild(make("p")) : added;
  const node = new Text();
  inner.append(...(boxOf(block) ? [checkbox(), " "] : []), node);
  slots.insert(added, block, side);
  tidy(node);
  return { node, offset: 0 };
}

function leaveList(slots: Slots, item: Element, at: Point): Point {
  const list = item.parentElement;
  if (!list || item.nextElementSibling || !item.previousElementSibling || list.closest("li")) {
    outdent(slots, item);
    return at;
  }
  slots.open([item]);
  item.remove();
  return addLine(slots, list, "after");
}
