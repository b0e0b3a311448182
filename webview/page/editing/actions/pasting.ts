/** Puts pasted blocks at the caret, in the form that fits there. `clipboard` reads them. */
import type { EditAction } from "../../../../src/contract/page/pageMessages";
import type { Post } from "../../channel";
import { TITLE } from "../../rendered/selectors";
import { identity } from "../../served";
import { readHtml, readText, type Clipping } from "../clipboard/blocks";
import { ownCopy } from "../clipboard/ownCopy";
import { joinedLines, linesOf } from "../clipboard/structures";
import { isAtEdge, lineOf, pointAt, tidy, type Point } from "../lines";
import { checkbox, hasContent, holdsBlocks, loosen, make, splitBefore } from "../nodes";
import type { Slots } from "../slots";
import { boxOf, listItemOf } from "./lists";
import { splitParagraph } from "./paragraphs";
import { insertNodes, insertText, isPreformatted } from "./typing";

type Paste = Extract<EditAction, { name: "paste" }>;

const HEADING = "h1, h2, h3, h4, h5, h6";
/** Elements whose own text may have blocks put into it. */
const HOLDS_ANYTHING =
  "body, main, article, section, aside, header, footer, div, blockquote, li, dd, figure, details, dr-block";

export function paste(slots: Slots, at: Point, pasted: Paste, post: Post): Point {
  if (isPreformatted(at)) {
    if (pasted.html?.includes("<img")) post({ type: "notice", notice: "pasteAsLines" });
    return insertText(slots, at, pasted.text.replace(/\r\n?/g, "\n"));
  }
  const { blocks, hasLoss } = read(pasted);
  if (hasLoss) post({ type: "notice", notice: "pasteLoss" });
  if (blocks.length === 0) return at;
  if (isOnlyWords(blocks, at)) return insertWords(slots, at, joinedLines(blocks));
  if (!takesBlocks(at)) {
    if (!blocks.every(isParagraph)) post({ type: "notice", notice: "pasteAsLines" });
    return insertWords(slots, at, joinedLines(blocks));
  }
  return insertBlocks(slots, at, blocks);
}

function read({ text, html, language }: Paste): Clipping {
  const own = ownCopy(text);
  if (own) return { blocks: own, hasLoss: false };
  const rich = html ? readHtml(html, language) : undefined;
  return rich?.blocks.length ? rich : { ...readText(text), hasLoss: rich?.hasLoss ?? false };
}

const isParagraph = (block?: Element): block is HTMLParagraphElement => block?.localName === "p";

/**
 * A browser copies a few words of a heading or an item with that tag around them. In the middle of
 * a line, or in another heading, only the words are wanted.
 */
function isOnlyWords([block, ...others]: readonly Element[], at: Point): boolean {
  if (!block || others.length > 0) return false;
  if (block.localName === "p") return true;
  const line = lineOf(at.node);
  const isInside = !isAtEdge(at, "before") && !isAtEdge(at, "after");
  const isInHeading = line.block.matches(HEADING) && line.nodes.some(hasContent);
  return (isInside || (isInHeading && block.matches(HEADING))) && linesOf(block).length === 1;
}

function takesBlocks({ node }: Point): boolean {
  const { block } = lineOf(node);
  if (block.matches("td, th")) return !identity.isRendered;
  return block.matches(`p, ${HEADING}, ${TITLE}, ${HOLDS_ANYTHING}`);
}

function insertWords(slots: Slots, at: Point, nodes: Node[]): Point {
  if (nodes.length === 0) return at;
  return nodes.every((node) => node instanceof Text)
    ? insertText(slots, at, nodes.map(({ data }) => data).join(""))
    : insertNodes(slots, at, nodes);
}

/** The first and last paragraphs may be parts of longer ones, so they join the text at the caret. */
function insertBlocks(slots: Slots, start: Point, pasted: readonly Element[]): Point {
  const blocks = [...pasted];
  const item = listItemOf(start.node);
  const wordsOf = (block?: Element): Node[] => [...(block?.childNodes ?? [])];
  // An app's action starts again whenever it opens something, so that must come before any change.
  if (identity.isLive && item) slots.open([item]);
  if (identity.isLive) slots.openLine(start.node);
  let at = isParagraph(blocks[0]) ? insertWords(slots, start, wordsOf(blocks.shift())) : start;
  if (lineOf(at.node).block.matches(TITLE)) at = splitParagraph(slots, at);
  const tail = !isAtEdge(at, "after") && isParagraph(blocks.at(-1)) ? blocks.pop() : undefined;

  const { block, whole } = lineOf(at.node);
  const line = item ?? (whole && block.matches(`p, ${HEADING}`) ? block : undefined);
  const added = item ? asItems(slots, at, item, blocks) : blocks;
  const rest = line ? insertBeside(slots, at, line, added) : insertWithin(slots, at, added);
  if (tail && rest) return insertWords(slots, rest, wordsOf(tail));
  const last = added.at(-1) ?? blocks.at(-1);
  return last && !last.matches("hr") ? endOf(last) : (rest ?? at);
}

/** Splits `line` at the caret if need be. Returns the start of what follows the caret, if anything. */
function insertBeside(
  slots: Slots,
  at: Point,
  line: Element,
  blocks: readonly Element[],
): Point | undefined {
  const isBlank = isEmpty(line);
  const [atStart, atEnd] = [isAtEdge(at, "before"), isAtEdge(at, "after")];
  const rest = atEnd ? undefined : atStart ? at : splitParagraph(slots, at);
  let previous: Element | undefined;
  for (const block of blocks) {
    slots.insert(block, previous ?? line, previous || rest !== at ? "after" : "before");
    previous = block;
  }
  if (isBlank && previous && !previous.matches("hr")) {
    slots.open([line]);
    line.remove();
  }
  return rest;
}

function isEmpty(line: Element): boolean {
  return !line.textContent.trim() && !line.querySelector("img, svg, video, hr, table");
}

/** For text that has no block of its own, as in a cell or directly in a `<div>`. */
function insertWithin(slots: Slots, at: Point, blocks: readonly Element[]): Point {
  const { block } = slots.openLine(at.node);
  const rest = at.node.splitText(at.offset);
  const next = splitBefore(rest, block);
  next.before(...(blocks.length > 0 ? blocks : [make("br")]));
  if (lineOf(rest).nodes.some(hasContent)) tidy(rest);
  return { node: rest, offset: 0 };
}

/**
 * In a list, each pasted item or paragraph is one more item. Any other block goes into the item
 * before it.
 */
function asItems(slots: Slots, at: Point, item: Element, blocks: readonly Element[]): Element[] {
  const items: Element[] = [];
  const own: Element[] = [];
  for (const block of blocks) {
    if (block.matches("ul, ol")) items.push(...block.children);
    else if (block.localName === "p")
      items.push(make("li", ...(boxOf(item) ? [checkbox(), " "] : []), ...block.childNodes));
    else if (items.length > 0) items.at(-1)?.append(block);
    else own.push(block);
  }
  if (item.querySelector(":scope > p")) items.forEach(loosen);
  if (own.length > 0) {
    slots.open([item]);
    const next = [...item.children].find((child) => holdsBlocks(child) && !child.contains(at.node));
    for (const block of own) item.insertBefore(block, next ?? null);
  }
  return items;
}

function endOf(block: Element): Point {
  const last = [...block.childNodes].findLast((node) => hasContent(node) || holdsBlocks(node));
  if (last instanceof Element && !last.matches("hr") && (holdsBlocks(last) || block.matches("pre")))
    return endOf(last);
  const end = pointAt(block, block.childNodes.length);
  // A caret after the line end that closes some code would be on no line.
  return end.node.data.endsWith("\n") ? { ...end, offset: end.offset - 1 } : end;
}
