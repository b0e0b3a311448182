/** Bold, italic, code and links. */
import { isVisible, rangeOver, textNodesIn, visibleEnds } from "../../sourceMap/text";
import { isSameLine, lineOf, rangeOf, type Stretch } from "../lines";
import { hasContent, isAtom, make, siblingsFrom, splitAfter, splitBefore, unwrap } from "../nodes";
import type { Slots } from "../slots";

export type Style = "bold" | "italic" | "code" | "link";

const STYLES: Record<Style, { tag: string; selector: string }> = {
  bold: { tag: "strong", selector: "strong, b" },
  italic: { tag: "em", selector: "em, i" },
  code: { tag: "code", selector: "code:not(pre > code)" },
  link: { tag: "a", selector: "a" },
};

/** The inline element that gives a text a style. */
export function styleOn(text: ChildNode, style: Style): Element | undefined {
  const element = text.parentElement?.closest(STYLES[style].selector);
  const { block } = lineOf(text);
  return element && element !== block && block.contains(element) ? element : undefined;
}

export function hasStyle(stretch: Stretch, style: Style): boolean {
  const ends = visibleEnds(rangeOf(stretch));
  const texts = ends
    ? [...textNodesIn(rangeOver(ends.first, ends.last))].filter(hasContent)
    : [stretch.start.node];
  return texts.every((text) => styleOn(text, style));
}

/** Adds a style to a stretch or removes it. Returns the stretch as it is afterwards. */
export function setStyle(
  slots: Slots,
  stretch: Stretch,
  style: Style,
  on: boolean,
  href?: string,
): Stretch {
  const lines = cutIntoLines(slots, stretch);
  for (const texts of lines) {
    for (const text of texts) {
      for (let styled = styleOn(text, style); styled?.parentNode; styled = styleOn(text, style)) {
        const top = styled.parentNode;
        splitAfter(text, top);
        unwrap(splitBefore(text, top) as Element);
      }
    }
    if (on) wrap(texts, STYLES[style].tag, href);
  }
  const [first, last] = [lines[0]?.[0], lines.at(-1)?.at(-1)];
  return first && last
    ? { start: { node: first, offset: 0 }, end: { node: last, offset: last.length } }
    : stretch;
}

/**
 * Splits text nodes at a stretch's ends, without outer white space. Returns its text nodes by line.
 */
function cutIntoLines(slots: Slots, stretch: Stretch): Text[][] {
  const ends = visibleEnds(rangeOf(stretch));
  if (!ends) return [];
  const { first, last } = ends;
  const lines: Text[][] = [];
  for (const text of [...textNodesIn(rangeOver(first, last))]) {
    if (!isVisible(text) || isInAtom(text)) continue;
    const previous = lines.at(-1)?.at(-1);
    const continues = previous && isSameLine(lineOf(previous), lineOf(text));
    if (!continues && !hasContent(text)) continue;
    slots.openLine(text);
    if (text === last.node && last.offset + 1 < text.length) text.splitText(last.offset + 1);
    const part = text === first.node && first.offset > 0 ? text.splitText(first.offset) : text;
    if (continues) lines.at(-1)?.push(part);
    else lines.push([part]);
  }
  return lines;
}

function isInAtom(node: Node): boolean {
  return node.parentNode !== null && (isAtom(node.parentNode) || isInAtom(node.parentNode));
}

function wrap(texts: readonly Text[], tag: string, href?: string): void {
  const [first, last] = [texts[0], texts.at(-1)];
  let top = first?.parentNode;
  while (top && last && !top.contains(last)) top = top.parentNode;
  if (!first || !last || !top) return;
  const end = splitAfter(last, top);
  const start = splitBefore(first, top);
  const nodes = siblingsFrom(start, end.nextSibling ?? undefined);
  const wrapper = make(tag);
  if (href !== undefined) wrapper.setAttribute("href", href);
  start.before(wrapper);
  wrapper.append(...nodes);
}
