/** Pasted text keeps its emphasis, links, headings and lists, and loses all its styling. */
import { isSafeLink } from "../../../../src/documents/links";
import { BLOCK_TAGS } from "../../../../src/documents/markup";
import { lineOf, tidy, type Point } from "../lines";
import { hasContent, isAtom, make } from "../nodes";
import type { Slots } from "../slots";
import { listItemOf, toggleList } from "./lists";
import { pasteOwnCopy } from "./ownClipboard";
import { splitParagraph } from "./paragraphs";
import { insertNodes, insertText, isPreformatted } from "./typing";

interface PastedLine {
  /** `ul` or `ol` for an item of such a list. */
  kind: string;
  nodes: Node[];
}

export function paste(
  slots: Slots,
  start: Point,
  { text, html }: { text: string; html?: string },
): Point {
  if (isPreformatted(start)) return insertText(slots, start, text.replace(/\r\n?/g, "\n"));
  const own = pasteOwnCopy(slots, start, text);
  if (own) return own;
  const lines = html ? linesOfHtml(html) : linesOfText(text);
  let at = start;
  let inPastedList = false;
  for (const [index, { kind, nodes }] of lines.entries()) {
    if (index > 0) at = splitParagraph(slots, at);
    const isFresh = index > 0 || (lines.length > 1 && !lineOf(at.node).nodes.some(hasContent));
    const [only] = nodes;
    at =
      nodes.length === 1 && only instanceof Text
        ? insertText(slots, at, only.data)
        : insertNodes(slots, at, nodes);
    const list = listItemOf(at.node)?.parentElement?.localName;
    // Inside the document's own list, every pasted line is simply one more item.
    if (!isFresh || (list && !inPastedList)) continue;
    inPastedList = kind === "ul" || kind === "ol";
    const toggled = inPastedList ? kind !== list && kind : list;
    if (toggled === "ul" || toggled === "ol") toggleList(slots, [at.node], toggled);
    const { block, whole } = lineOf(at.node);
    if (/^h\d$/.test(kind) && whole && block.matches("p"))
      block.replaceWith(make(kind, ...block.childNodes));
    tidy(at.node);
  }
  return at;
}

function linesOfText(text: string): PastedLine[] {
  return text
    .replaceAll("\u00a0", " ")
    .split(/[\r\n]+/)
    .filter(Boolean)
    .map((line) => ({ kind: "p", nodes: [new Text(line)] }));
}

function linesOfHtml(html: string): PastedLine[] {
  const lines: PastedLine[] = [];
  let current: PastedLine | undefined;
  const visit = (node: Node, kind: string, format: (inner: Node) => Node): void => {
    if (node instanceof Text) {
      const text = node.data.replace(/\s+/g, " ");
      if (!current && !text.trim()) return;
      if (!current) lines.push((current = { kind, nodes: [] }));
      current.nodes.push(format(new Text(text)));
    } else if (node instanceof HTMLPreElement) {
      for (const line of node.textContent.split(/\r?\n/).filter(Boolean))
        lines.push({ kind, nodes: [make("code", line)] });
      current = undefined;
    } else if (node instanceof HTMLElement) {
      const breaks = BLOCK_TAGS.has(node.localName) || node.localName === "br";
      const own =
        node.localName === "li"
          ? (node.parentElement?.localName ?? "ul")
          : /^h\d$/.test(node.localName)
            ? node.localName
            : kind;
      if (breaks) current = undefined;
      if (!isAtom(node))
        for (const child of node.childNodes)
          visit(child, own, (inner) => format(withFormatOf(node, inner)));
      if (breaks) current = undefined;
    }
  };
  // A parsed document runs no scripts and loads nothing.
  visit(new DOMParser().parseFromString(html, "text/html").body, "p", (inner) => inner);
  return lines;
}

/**
 * Wraps text in the emphasis or link that an element gives it. Styles are checked before tags,
 * because word processors use styles, and wrap everything in a `<b>` that is styled as not bold.
 */
function withFormatOf(element: HTMLElement, inner: Node): Node {
  const { fontWeight, fontStyle } = element.style;
  let node = inner;
  if (element.matches("code, kbd")) node = make("code", node);
  if (fontStyle ? fontStyle === "italic" : element.matches("i, em")) node = make("em", node);
  const isBold = fontWeight ? /bold|[6-9]00/.test(fontWeight) : element.matches("b, strong");
  if (isBold && !BLOCK_TAGS.has(element.localName)) node = make("strong", node);
  const href = element.matches("a") ? element.getAttribute("href") : null;
  if (!href || !isSafeLink(href)) return node;
  const link = make("a", node);
  link.setAttribute("href", relativeLink(href));
  return link;
}

/**
 * Makes a link to another page of the review relative again. The browser copied it with our token
 * in it.
 */
function relativeLink(href: string): string {
  if (!href.startsWith(`${location.origin}/`)) return href;
  const [from, to] = [location.pathname, href.slice(location.origin.length)].map((path) =>
    path.split("/"),
  ) as [string[], string[]];
  let shared = 0;
  while (shared < Math.min(from.length, to.length) - 1 && from[shared] === to[shared]) shared++;
  return "../".repeat(from.length - 1 - shared) + to.slice(shared).join("/");
}
