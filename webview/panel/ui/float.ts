import { computePosition, flip, offset, shift, type Placement } from "@floating-ui/dom";
import type { Box } from "../../../src/contract/page/pageLayout";

const EDGE = 8;

/** Puts an element of the stage beside a box of the page, and keeps it within the stage. */
export async function floatBeside(
  floating: HTMLElement,
  box: Box,
  placement: Placement,
): Promise<void> {
  const stage = floating.offsetParent;
  if (!stage) return;
  const { left, top } = stage.getBoundingClientRect();
  const reference = {
    getBoundingClientRect: () => new DOMRect(left + box.x, top + box.y, box.width, box.height),
  };
  const within = { boundary: stage, padding: EDGE };
  const { x, y } = await computePosition(reference, floating, {
    placement,
    middleware: [
      offset(6),
      flip({ ...within, crossAxis: false }),
      shift({ ...within, crossAxis: true }),
    ],
  });
  moveTo(floating, x, y);
}

export function moveTo(floating: HTMLElement, x: number, y: number): void {
  floating.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
}

export function cover(floating: HTMLElement, { x, y, width, height }: Box): void {
  moveTo(floating, x, y);
  Object.assign(floating.style, { width: `${width}px`, height: `${height}px` });
}
