import type { VNode } from "preact";
import { IconButton, keepFocus } from "../ui/Button";
import type { PageControls, PickTarget } from "./pageControls";

export function RevealButton({
  what,
  controls,
}: {
  what: PickTarget;
  controls: PageControls;
}): VNode | null {
  if (!controls.canRevealSource) return null;
  return (
    <IconButton
      icon="code"
      label="Reveal in source"
      title="Reveal in source (or Alt+click any word)"
      onMouseDown={keepFocus}
      onClick={() => controls.revealSource(what)}
    />
  );
}
