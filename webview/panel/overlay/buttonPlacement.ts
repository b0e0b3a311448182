import type { Box } from "../../../src/contract/page/pageLayout";

/** The size of an icon button in `controls.css`. */
export const BUTTON_PX = 22;

interface ButtonPlacement {
  x: number;
  y: number;
  /** The margin is narrow, so the buttons form a column. */
  isUpright: boolean;
}

/** Puts a block's buttons outside it where there is room, so that all of it stays clickable. */
export function placeButtons(block: Box, pageWidth: number, count: number): ButtonPlacement {
  const length = count * BUTTON_PX;
  const right = block.x + block.width;
  const top = Math.max(block.y, 2);
  if (right + BUTTON_PX <= pageWidth)
    return { x: right, y: top, isUpright: right + length > pageWidth };
  if (block.x >= BUTTON_PX) return { x: block.x - BUTTON_PX, y: top, isUpright: true };
  const y = block.y >= BUTTON_PX ? block.y - BUTTON_PX : top;
  return { x: Math.min(right, pageWidth) - length, y, isUpright: false };
}
