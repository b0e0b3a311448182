/**
 * Remembers what was copied from this page, so that pasting it gives the same markup. The browser's
 * own copy has inline styles and our server's URLs in it.
 */
import { STAMP } from "../../../../src/documents/glyphs";
import { descendants, hasContent, holdsBlocks, isPlaceholder, make, unwrap } from "../nodes";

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

/** Undefined if the clipboard holds something else, or loose text between blocks. */
export function ownCopy(text: string): Element[] | undefined {
  if (copied?.words !== wordsOf(text)) return undefined;
  const nodes = [...copied.content.cloneNode(true).childNodes];
  if (!nodes.some(holdsBlocks)) return [make("p", ...nodes)];
  const blocks = nodes.filter((node) => hasContent(node));
  return blocks.every(holdsBlocks) ? (blocks as Element[]) : undefined;
}
