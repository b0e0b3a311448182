/** Decides which block to move, and where it can go. */
import { blockAround } from "../../sourceMap/blocks";
import { lineOf } from "../lines";
import { hasContent, holdsBlocks } from "../nodes";
import type { Side } from "../slots";

/**
 * What moves when an element is moved: the row for a cell, the box for its title, the code block
 * for its title or its code, or the parent if it holds nothing else.
 */
export function movableAround(element: Element): Element {
  if (element.matches("td, th")) return element.closest("tr") ?? element;
  const parent = element.parentElement;
  if (parent && element.matches("dr-block :is(summary, .alert-title, pre > :is(code, .caption))"))
    return parent;
  const isAlone =
    parent && ![...parent.childNodes].some((node) => node !== element && hasContent(node));
  return isAlone && parent.matches("li, p, a, picture, blockquote")
    ? movableAround(parent)
    : element;
}

/**
 * Whether an element is inline, like a picture in a sentence. It then moves in text, not between
 * blocks.
 */
export function isInText(element: Element): boolean {
  if (holdsBlocks(element)) return false;
  const { whole, nodes } = lineOf(element);
  return whole || nodes.some((node) => node !== element && node.textContent?.trim());
}

/** The block that is shown next to a node. Markdown's wrappers do not count. */
export function neighbourOf(node: ChildNode, side: Side): Element | undefined {
  const [step, edge] =
    side === "after"
      ? (["nextSibling", "firstChild"] as const)
      : (["previousSibling", "lastChild"] as const);
  const isWrapper = (each: Node | null): boolean =>
    each instanceof Element && each.matches("dr-block, dr-section");
  for (let at: Node = node; ;) {
    const next: Node | null = at[step];
    if (!next && !isWrapper(at.parentNode)) return undefined;
    at = next ?? (at.parentNode as Node);
    while (next && isWrapper(at) && at[edge]) at = at[edge];
    if (at instanceof Element && !isWrapper(at) && at.checkVisibility()) return at;
  }
}

export interface Drop {
  reference: Element;
  side: Side;
}

/** Where a dragged block would land. Items and rows can go only among their own kind. */
export function dropAt(moving: Element, x: number, y: number): Drop | undefined {
  const kind = (element: Element): string =>
    element.matches("li, tr, dd, dt, td, th, thead, tbody, tfoot, summary, caption")
      ? element.localName
      : "flow";
  const own = moving.getBoundingClientRect();
  for (const [probeX, probeY] of [0, -10, 10].flatMap(
    (shift) =>
      [
        [x, y + shift],
        [own.x + Math.min(own.width / 2, 40), y + shift],
      ] as const,
  )) {
    const hit = document.elementFromPoint(probeX, probeY);
    if (!hit || moving.contains(hit) || hit.contains(moving)) continue;
    let reference = blockAround(hit);
    while (reference && (kind(reference) !== kind(moving) || isInText(reference))) {
      reference = reference.parentElement ? blockAround(reference.parentElement) : undefined;
    }
    if (!reference || reference.contains(moving)) continue;
    const { top, height } = reference.getBoundingClientRect();
    return { reference, side: y < top + height / 2 ? "before" : "after" };
  }
  return undefined;
}
