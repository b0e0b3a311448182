/**
 * Remembers what was copied from this page, so that pasting it gives the same markup. The browser's
 * own copy has inline styles and our server's URLs in it.
 */
import { STAMP } from "../../../../src/documents/glyphs";
import { isAtEdge, lineOf, tidy, type Point } from "../lines";
import { descendants, hasContent, holdsBlocks, isPlaceholder, make, unwrap } from "../nodes";
import type { Slots } from "../slots";
import { splitParagraph } from "./paragraphs";
import { insertNodes } from "./typing";

let copied: { words: string; content: Element } | undefined;

const wordsOf = (text: string): string => text.replace(/\s+/g, "");

export function rememberCopy(): void {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return;
  const range = selection.getRangeAt(0);
  let content: Node = range.cloneContents();
  // Items and rows need their list or table around them.
  for (
    let around: Node | null = range.commonAncestorContainer;
    around instanceof Element;
    around = around.parentElement
  ) {
    if (!around.matches("ul, ol, tr, tbody, thead, table")) break;
    content = make(around.localName, content);
  }
  copied = { words: wordsOf(selection.toString()), content: make("div", content) };
  for (const node of descendants(copied.content.childNodes)) {
    if (node instanceof Comment || isPlaceholder(node)) (node as ChildNode).remove();
    if (!(node instanceof Element)) continue;
    for (const name of ["id", STAMP]) node.removeAttribute(name);
    if (node.matches("dr-block, dr-section")) unwrap(node);
    if (node.matches("script, style, [hidden]")) node.remove();
  }
}

/**
 * Returns undefined if the clipboard holds something else, or if the blocks do not fit at the
 * caret.
 */
export function pasteOwnCopy(slots: Slots, start: Point, text: string): Point | undefined {
  if (copied?.words !== wordsOf(text)) return undefined;
  const nodes = [...copied.content.cloneNode(true).childNodes];
  if (!nodes.some(holdsBlocks)) return insertNodes(slots, start, nodes);
  const { block, whole } = lineOf(start.node);
  const blocks = nodes.filter(hasContent);
  const fits = whole && block.matches("p:not(li > *), h1, h2, h3, h4, h5, h6");
  if (!fits || !blocks.every((node) => node instanceof Element)) return undefined;

  // The first and last paragraphs may be parts of longer ones, so they join the text at the caret.
  const inline = (node?: Element): ChildNode[] | undefined =>
    node?.matches("p") ? [...node.childNodes] : undefined;
  const head = inline(blocks[0]);
  const tail = blocks.length > 1 ? inline(blocks.at(-1)) : undefined;
  const at = insertNodes(slots, start, head ?? []);
  const middle = blocks.slice(head ? 1 : 0, tail ? -1 : undefined);
  if (middle.length === 0 && !tail) return at;
  const rest = isAtEdge(at, "before") ? at : splitParagraph(slots, at);
  for (const each of middle) slots.insert(each, lineOf(rest.node).block, "before");
  tidy(rest.node);
  return insertNodes(slots, rest, tail ?? []);
}
