import type { VNode } from "preact";
import type { Box } from "../../../src/contract/page/pageLayout";
import { IconButton, keepFocus } from "../ui/Button";
import { translation } from "../ui/floatBeside";
import { placeButtons } from "./buttonPlacement";
import type { PageControls } from "./pageControls";
import { RevealButton } from "./RevealButton";
import { useDrag } from "./useDrag";

interface BlockButtonsProps {
  block: Box | null;
  pageWidth: number;
  isEditing: boolean;
  controls: PageControls;
}

export function BlockButtons({ block, pageWidth, isEditing, controls }: BlockButtonsProps): VNode {
  const count = (isEditing ? 3 : 1) + Number(controls.canRevealSource);
  const place = block && placeButtons(block, pageWidth, count);
  return (
    <div
      class={`block-offer floating${place?.isUpright ? " upright" : ""}`}
      hidden={!place}
      style={place ? { translate: translation(place.x, place.y) } : {}}
    >
      <IconButton
        icon="comment"
        label="Comment on block"
        onMouseDown={keepFocus}
        onClick={() => controls.comment("block")}
      />
      <RevealButton what="block" controls={controls} />
      {isEditing && (
        <>
          <MoveHandle controls={controls} />
          <IconButton
            icon="trash"
            label="Delete block"
            onMouseDown={keepFocus}
            onClick={() => controls.act({ name: "deleteBlock" })}
          />
        </>
      )}
    </div>
  );
}

function MoveHandle({ controls }: { controls: PageControls }): VNode {
  const drag = useDrag({ move: (x, y, dropped) => controls.dragBlock(x, y, dropped) });
  const moveByKey = (event: KeyboardEvent): void => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    controls.act({ name: "moveBlock", side: event.key === "ArrowUp" ? "before" : "after" });
  };
  return (
    <IconButton
      icon="gripper"
      label="Move block"
      class="icon grab"
      title="Drag to move, or press Alt+Up or Alt+Down"
      onKeyDown={moveByKey}
      {...drag}
    />
  );
}
