import { computePosition, flip, offset, shift, type Placement } from "@floating-ui/dom";
import type { Box } from "../../../src/contract/page/pageLayout";

const EDGE_PX = 8;

/** Puts an element next to a box on the page, and keeps it inside the stage. */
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
  const within = { boundary: stage, padding: EDGE_PX };
  const { x, y } = await computePosition(reference, floating, {
    placement,
    middleware: [
      offset(6),
      flip({ ...within, crossAxis: false }),
      shift({ ...within, crossAxis: true }),
    ],
  });
  floating.style.translate = translation(x, y);
}

/** A value for CSS `translate`, in whole pixels so that text stays sharp. */
export function translation(x: number, y: number): string {
  return `${Math.round(x)}px ${Math.round(y)}px`;
}
