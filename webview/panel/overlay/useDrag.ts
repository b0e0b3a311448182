import type { DOMAttributes, TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";

interface DragEvents {
  start?(x: number): void;
  move(x: number, y: number, dropped: boolean): void;
}

/** The props of a drag handle. Positions are in the stage. A click that never moves is not a drag. */
export function useDrag(events: DragEvents): DOMAttributes<HTMLButtonElement> {
  const hasMoved = useRef(false);
  const report = (event: TargetedPointerEvent<HTMLButtonElement>, dropped: boolean): void => {
    const handle = event.currentTarget;
    if (!handle.hasPointerCapture(event.pointerId) || (dropped && !hasMoved.current)) return;
    hasMoved.current = true;
    const stageTop = handle.closest(".stage")?.getBoundingClientRect().top ?? 0;
    events.move(event.clientX, event.clientY - stageTop, dropped);
  };
  return {
    onPointerDown({ currentTarget, pointerId, clientX }) {
      hasMoved.current = false;
      events.start?.(clientX);
      currentTarget.setPointerCapture(pointerId);
      // An iframe in another process takes the pointer even when it is captured. This class stops that.
      document.body.classList.add("dragging");
      // On the document, since the handle may be removed during the drag.
      document.addEventListener("lostpointercapture", endDrag, { once: true });
    },
    onPointerMove: (event) => report(event, false),
    onPointerUp: (event) => report(event, true),
  };
}

function endDrag(): void {
  document.body.classList.remove("dragging");
}
