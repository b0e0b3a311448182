/** Small tests and changes of DOM nodes that the editing actions share. */
import { STAMP } from "../../../src/documents/glyphs";
import { BLOCK_TAGS, isAtomTag, tagSet } from "../../../src/documents/markup";
import { isOpaque } from "../sourceMap/text";

/**
 * Used for a typed space that HTML would collapse, at the end of a line or beside another space. It
 * is as wide as a normal space. Browsers use a no-break space for this, but we could not tell that
 * apart from one that the author wrote.
 */
export const SOFT_SPACE = "\u2005";

const BLOCKS = [...BLOCK_TAGS].join();
const VANISH_WHEN_EMPTY = tagSet(
  "p h1 h2 h3 h4 h5 h6 li ul ol pre blockquote a b strong i em s code span",
);

const made = new WeakSet<Node>();
const placeholders = new WeakSet<Node>();
/** Elements that were empty before any edit, such as icons and anchors. They count as content. */
const emptyFromStart = new WeakSet<Node>();

export function make(tag: string, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(tag);
  element.append(...children);
  made.add(element);
  return element;
}

export function checkbox(checked = false): Element {
  const box = make("input");
  box.setAttribute("type", "checkbox");
  box.toggleAttribute("checked", checked);
  return box;
}

export function emptyCopy(element: Element): Element {
  const copy = element.cloneNode(false) as Element;
  for (const name of ["id", STAMP, "data-dr-slug"]) copy.removeAttribute(name);
  made.add(copy);
  return copy;
}

/** Whether a node is edited only as a whole, like an image or a formula. */
export function isAtom(node: Node): boolean {
  return node instanceof Element && (isAtomTag(node.localName) || isOpaque(node));
}

export function holdsBlocks(node: Node): boolean {
  if (!(node instanceof Element)) return false;
  return BLOCK_TAGS.has(node.localName) || (!isAtom(node) && hasBlockInside(node));
}

export function hasBlockInside(element: Element): boolean {
  return element.querySelector(BLOCKS) !== null;
}

export function isPlaceholder(node: Node): boolean {
  return placeholders.has(node);
}

export function hasContent(node: Node): boolean {
  if (node instanceof Text) return /[^ \t\n\r\f\u2005]/.test(node.data);
  if (!(node instanceof Element) || isPlaceholder(node)) return false;
  return isAtom(node) || emptyFromStart.has(node) || [...node.childNodes].some(hasContent);
}

export function noteIfEmpty(element: Element): void {
  if (!made.has(element) && !hasContent(element)) emptyFromStart.add(element);
}

/**
 * Whether editing left an element empty. It stays on the page for the caret, but is not part of an
 * edit.
 */
export function isLeftEmpty(element: Element): boolean {
  return (made.has(element) || VANISH_WHEN_EMPTY.has(element.localName)) && !hasContent(element);
}

/** A `<br>` for an empty line, which would otherwise have no height and no room for a caret. */
export function placeholder(): Element {
  const lineBreak = make("br");
  placeholders.add(lineBreak);
  return lineBreak;
}

export function siblingsFrom(node: ChildNode | null, stop?: Node): ChildNode[] {
  const nodes: ChildNode[] = [];
  for (let next = node; next && next !== stop; next = next.nextSibling) nodes.push(next);
  return nodes;
}

export function* descendants(nodes: Iterable<Node>): Generator<Node> {
  for (const node of nodes) {
    yield node;
    if (!isAtom(node)) yield* descendants([...node.childNodes]);
  }
}

/**
 * Splits a node's ancestors below `top`, so that the node is at the start of a child of `top`.
 * Returns that child.
 */
export function splitBefore(node: ChildNode, top: Node): ChildNode {
  let child = node;
  for (let parent = child.parentElement; parent && parent !== top; parent = child.parentElement) {
    if (child.previousSibling) {
      const rest = emptyCopy(parent);
      rest.append(...siblingsFrom(child));
      parent.after(rest);
      child = rest;
    } else child = parent;
  }
  return child;
}

/** The same, so that the node is at the end of a child of `top`. */
export function splitAfter(node: ChildNode, top: Node): ChildNode {
  let child = node;
  for (let parent = child.parentElement; parent && parent !== top; parent = child.parentElement) {
    if (child.nextSibling && parent.parentNode) splitBefore(child.nextSibling, parent.parentNode);
    child = parent;
  }
  return child;
}

/** Puts an item's first line into a paragraph, as in a list with space between its items. */
export function loosen(item: Element): void {
  const line = siblingsFrom(item.firstChild, [...item.children].find(holdsBlocks));
  if (line.some(hasContent)) item.prepend(make("p", ...line));
}

export function unwrap(element: Element): void {
  element.replaceWith(...element.childNodes);
}
