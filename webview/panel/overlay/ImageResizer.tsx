import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Box } from "../../../src/contract/page/pageLayout";
import { IconButton } from "../ui/Button";
import { translation } from "../ui/floatBeside";
import { BUTTON_PX } from "./buttonPlacement";
import type { PageControls } from "./pageControls";
import { useDrag } from "./useDrag";

const KEY_STEP_PX = 10;

interface ImageResizerProps {
  image: Box | null;
  pageWidth: number;
  controls: PageControls;
}

/** The handle on an image's corner. Without an image it is only hidden, so a drag can go on. */
export function ImageResizer({ image, pageWidth, controls }: ImageResizerProps): VNode {
  const resize = (width: number): void => controls.act({ name: "resize", width });
  const start = useRef({ x: 0, width: 0 });
  const drag = useDrag({
    start: (x) => (start.current = { x, width: image?.width ?? 0 }),
    move: (x) => resize(start.current.width + x - start.current.x),
  });
  const resizeByKey = ({ key }: KeyboardEvent): void => {
    const step = { ArrowLeft: -KEY_STEP_PX, ArrowRight: KEY_STEP_PX }[key];
    if (step && image) resize(image.width + step);
  };
  return (
    <IconButton
      icon="screenFull"
      label="Resize image"
      class="icon floating resizer"
      title="Drag to resize, or press Left or Right"
      hidden={!image}
      style={image ? { translate: onCorner(image, pageWidth) } : {}}
      onKeyDown={resizeByKey}
      {...drag}
    />
  );
}

function onCorner({ x, y, width, height }: Box, pageWidth: number): string {
  return translation(Math.min(x + width, pageWidth) - BUTTON_PX / 2, y + height - BUTTON_PX / 2);
}
