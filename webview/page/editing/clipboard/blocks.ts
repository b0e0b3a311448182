/**
 * Reads the clipboard as new blocks. They have the shape that rendered Markdown has, so that
 * `doc-review apply` can write them, and nothing of their old styling.
 */
import { BLOCK_TAGS } from "../../../../src/documents/markup";
import { identity } from "../../served";
import { checkbox, holdsBlocks, isAtom, make } from "../nodes";
import { pictureAddress } from "./addresses";
import { hasFixedWidthFont, lineNodes, marksInside, type Marks, type Run } from "./inline";
import { codeBlock, itemOf, joinedLines, listsOf, tableOf, type Item } from "./structures";
import { rewriteWordProcessorMarkup } from "./wordProcessors";

export interface Clipping {
  blocks: Element[];
  /** Whether it had something that cannot be pasted, such as a video. */
  hasLoss: boolean;
}

const UNSEEN =
  "script, style, template, noscript, title, [hidden], [style*='display: none'], [style*='display:none']";
const EMBEDDED = "audio, canvas, embed, iframe, math, object, select, svg, textarea, video, input";
const DECORATION = "[aria-hidden=true], :is(a, button) svg, input[type=hidden]";

export function readText(text: string): Clipping {
  const lines = text.replaceAll("\u00a0", " ").split(/[\r\n]+/);
  return { blocks: lines.filter(Boolean).map((line) => make("p", line)), hasLoss: false };
}

/** `language` is that of the editor that the text was copied from, if it said so. */
export function readHtml(html: string, language?: string): Clipping {
  // A parsed document runs no scripts and loads nothing.
  const page = new DOMParser().parseFromString(html, "text/html");
  rewriteWordProcessorMarkup(page);
  const reader = new Reader(language);
  return { blocks: reader.blocksIn(page.body, {}), hasLoss: reader.hasLoss };
}

class Reader {
  hasLoss = false;

  constructor(private readonly language?: string) {}

  blocksIn(parent: Element, around: Marks): Element[] {
    const blocks: Element[] = [];
    let runs: Run[] = [];
    let items: Item[] = [];
    const add = (...added: Element[]): void => {
      blocks.push(...listsOf(items), ...added);
      items = [];
    };
    const endLine = (): void => {
      const nodes = lineNodes(runs);
      if (nodes.length > 0) add(make("p", ...nodes));
      runs = [];
    };
    const visit = (node: Node, marks: Marks): void => {
      if (node instanceof Text) return void runs.push({ content: node.data, marks });
      if (!(node instanceof Element) || node.matches(UNSEEN)) return;
      if (!(node instanceof HTMLElement) || (isAtom(node) && !node.matches("hr")))
        return void runs.push(...this.atom(node).map((content) => ({ content, marks })));
      const isBlock = BLOCK_TAGS.has(node.localName);
      if (isBlock) endLine();
      if (node.matches("ul, ol, li")) {
        // Word processors write one list as many. Two lists of a web page stay two.
        if (node.matches("ul, ol") && !node.querySelector("li[aria-level]")) add();
        return void items.push(...this.itemsIn(node, marks, 1));
      }
      const structure = this.structure(node, marks);
      if (structure) return add(...structure);
      const inside = marksInside(node, marks);
      for (const child of node.childNodes) visit(child, inside);
      if (isBlock) endLine();
    };
    for (const child of parent.childNodes) visit(child, around);
    endLine();
    add();
    return blocks;
  }

  /** Undefined for an element that only holds other things. */
  private structure(element: HTMLElement, marks: Marks): Element[] | undefined {
    if (element.matches("hr")) return [make("hr")];
    if (element.matches("pre") || isCopiedCode(element)) return this.code(element);
    if (element instanceof HTMLTableElement) return this.table(element, marks);
    if (!element.matches("blockquote, h1, h2, h3, h4, h5, h6")) return undefined;
    const inner = this.blocksIn(element, marks);
    if (inner.length === 0) return [];
    return [
      make(element.localName, ...(element.matches("blockquote") ? inner : joinedLines(inner))),
    ];
  }

  private code(element: HTMLElement): Element[] {
    const classes = [element.querySelector("code"), element, element.parentElement]
      .map((each) => each?.className ?? "")
      .join(" ");
    const named = /\b(?:language|lang|highlight-source)-([\w+#-]+)/.exec(classes)?.[1];
    const own = element.querySelector("code")?.dataset.language;
    const text = codeIn(element).replaceAll("\u00a0", " ").trimEnd();
    return text ? [codeBlock(text, own ?? named ?? this.language)] : [];
  }

  private table(table: HTMLTableElement, marks: Marks): Element[] {
    const rows = [...table.rows].map((row) =>
      [...row.cells].map((cell) => ({ cell, blocks: this.blocksIn(cell, marks) })),
    );
    const cells = rows.flat();
    const caption = table.caption ? this.blocksIn(table.caption, marks) : [];
    // One cell is a box around some text, or a single value from a spreadsheet.
    if (cells.length <= 1) return [...caption, ...cells.flatMap(({ blocks }) => blocks)];
    const isNested = (block: Element): boolean => !block.matches("p");
    if (identity.isRendered && cells.some(({ blocks }) => blocks.some(isNested)))
      this.hasLoss = true;
    return [...caption, tableOf(rows)];
  }

  /** A sublist may be inside its item, beside it, or known only by the level of its items. */
  private itemsIn(element: Element, marks: Marks, depth: number): Item[] {
    if (element.matches("ul, ol"))
      return [...element.children].flatMap((child) =>
        this.itemsIn(child, marks, child.matches("ul, ol") ? depth + 1 : depth),
      );
    const blocks = this.blocksIn(element, marks);
    if (blocks.length === 0) return [];
    const level = Number(element.getAttribute("aria-level")) || depth;
    return [{ element: itemOf(blocks), level, list: element.closest("ul, ol") }];
  }

  private atom(element: Element): (Element | string)[] {
    if (element.matches("br")) return [make("br")];
    if (element.matches("li input[type=checkbox]"))
      return [checkbox(element.hasAttribute("checked")), " "];
    const address = element.matches("img") && pictureAddress(element.getAttribute("src") ?? "");
    if (address) {
      const picture = make("img");
      picture.setAttribute("src", address);
      picture.setAttribute("alt", element.getAttribute("alt") ?? "");
      return [picture];
    }
    if (element.matches(`img, ${EMBEDDED}`) && !element.matches(DECORATION)) this.hasLoss = true;
    return [];
  }
}

/** VS Code and other editors copy code as a `<div>` for each line. */
function isCopiedCode(element: HTMLElement): boolean {
  const { whiteSpace, fontFamily } = element.style;
  const isMonospaced = hasFixedWidthFont(element) || fontFamily.includes("monospace");
  return element.matches("div") && whiteSpace === "pre" && isMonospaced;
}

function codeIn(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.matches(`${UNSEEN}, button`)) return "";
  if (node.matches("br")) return "\n";
  const text = [...node.childNodes].map(codeIn).join("");
  return holdsBlocks(node) && !text.endsWith("\n") ? `${text}\n` : text;
}
