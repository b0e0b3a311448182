/**
 * Reports the page's text to the host, which checks edits against it when there is no source map.
 * In an app, the person's own edits are left out.
 */
import { MAX_PAGE_TEXT } from "../../../src/common/limits";
import { glyphsOf } from "../../../src/documents/glyphs";
import { BLOCK_TAGS } from "../../../src/documents/markup";
import type { Post } from "../channel";
import { slotOfMarker } from "../editing/slot";
import { identity } from "../served";
import { mappedWalker } from "./text";

const REPORT_AFTER_MS = 300;

export class TextReporter {
  private wanted = false;
  private reported?: string;
  private timer?: number;

  constructor(private readonly post: Post) {}

  start(): void {
    this.wanted = true;
    this.forget();
  }

  forget(): void {
    this.reported = undefined;
    this.changed();
  }

  changed(): void {
    if (!this.wanted) return;
    this.timer ??= setTimeout(
      () => this.report(),
      this.reported === undefined ? 0 : REPORT_AFTER_MS,
    );
  }

  private report(): void {
    this.timer = undefined;
    const text = pageText().slice(0, MAX_PAGE_TEXT);
    if (text !== this.reported) this.post({ type: "pageText", text });
    this.reported = text;
  }
}

export function pageTextNodes(): Text[] {
  const nodes: Text[] = [];
  const edited = identity.isLive ? editedNodes() : new Set();
  const isEdited = (node: Node | null): boolean =>
    node !== null && (edited.has(node) || isEdited(node.parentNode));
  for (const walker = mappedWalker(document.body); walker.nextNode();) {
    const node = walker.currentNode;
    if (node instanceof Text && !isEdited(node)) nodes.push(node);
  }
  return nodes;
}

function pageText(): string {
  const lines: string[] = [];
  let previous: Element | null = null;
  for (const node of pageTextNodes()) {
    let block = node.parentElement;
    while (block && !BLOCK_TAGS.has(block.localName)) block = block.parentElement;
    const isNewLine = block !== previous || node.previousSibling?.nodeName === "BR";
    lines.push((isNewLine ? "" : (lines.pop() ?? "")) + node.data);
    previous = block;
  }
  return lines
    .filter(glyphsOf)
    .map((line) => line.replace(/[ \t\n\r\f]+/g, " "))
    .join("\n");
}

function editedNodes(): Set<Node> {
  const nodes = new Set<Node>();
  const markers = document.createTreeWalker(document.body, NodeFilter.SHOW_COMMENT);
  while (markers.nextNode())
    for (const node of slotOfMarker(markers.currentNode)?.nodes ?? []) nodes.add(node);
  return nodes;
}
