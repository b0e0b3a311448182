import type { Box, Layout } from "../../src/contract/page/pageLayout";
import type { PageCommand } from "../../src/contract/page/pageMessages";
import { button, element, icon, iconButton, keepFocus, MODIFIER } from "./dom";
import { cover, floatBeside, moveTo } from "./ui/float";

const BUTTON_SIZE = 22;
const RESIZE_STEP = 10;

/** The buttons beside a selection or a block. They lie over the page, whose DOM and modals ignore them. */
export class Offers {
  private readonly onSelection: HTMLElement;
  private readonly onBlock: HTMLElement;
  private readonly editControls: HTMLElement[];
  private readonly resizer = iconButton("screenFull", "Resize image", () => undefined);
  private readonly blockOutline = element("div", { class: "block-outline floating", hidden: "" });
  private readonly dropLine = element("div", { class: "drop-line floating", hidden: "" });
  private block?: Box | null;

  constructor(
    private readonly command: (command: PageCommand) => void,
    private readonly hasSource: boolean,
  ) {
    const pick = (what: "selection" | "block", purpose: "comment" | "reveal") => (): void =>
      command({ type: "pick", what, purpose });
    const reveal = (what: "selection" | "block"): HTMLElement | false => {
      const made = keepFocus(iconButton("code", "Reveal in source", pick(what, "reveal")));
      made.title = "Reveal in source (or Alt+click any word)";
      return hasSource && made;
    };
    const addComment = keepFocus(
      button("primary", pick("selection", "comment"), icon("comment"), "Add comment"),
    );
    addComment.title = `Add comment (${MODIFIER}+Alt+M)`;
    this.onSelection = element(
      "div",
      { class: "selection-offer floating" },
      addComment,
      reveal("selection"),
    );
    const comment = iconButton("comment", "Comment on block", pick("block", "comment"));
    const remove = iconButton("trash", "Delete block", () =>
      command({ type: "act", action: { name: "deleteBlock" } }),
    );
    this.editControls = [this.mover(), keepFocus(remove)];
    this.onBlock = element(
      "div",
      { class: "block-offer floating" },
      keepFocus(comment),
      reveal("block"),
      ...this.editControls,
    );
    this.setUpResizer();
    this.show(false);
  }

  get elements(): HTMLElement[] {
    return [this.onSelection, this.onBlock, this.resizer, this.blockOutline, this.dropLine];
  }

  show(editing: boolean, layout?: Layout): void {
    const { selection, block, dropLine, isImage, width = 0 } = layout ?? {};
    this.block = block;
    this.onSelection.hidden = !selection;
    if (selection) void floatBeside(this.onSelection, selection, "bottom");
    this.dropLine.hidden = !dropLine;
    if (dropLine) cover(this.dropLine, dropLine);
    // A button that is being dragged must stay, also when its block scrolls away.
    const inView = block && (dropLine || (block.y < innerHeight && block.y + block.height > 0));
    this.onBlock.hidden = this.blockOutline.hidden = !inView;
    this.resizer.hidden = !(inView && editing && isImage);
    for (const control of this.editControls) control.hidden = !editing;
    if (!inView) return;
    this.placeBy(block, width, BUTTON_SIZE * ((editing ? 3 : 1) + Number(this.hasSource)));
    cover(this.blockOutline, block);
    this.blockOutline.classList.toggle("stepped", layout?.stepped);
    moveTo(
      this.resizer,
      Math.min(block.x + block.width, width) - BUTTON_SIZE / 2,
      block.y + block.height - BUTTON_SIZE / 2,
    );
  }

  /** Outside the block wherever there is room, so that no part of it becomes unclickable. */
  private placeBy(block: Box, pageWidth: number, length: number): void {
    const right = block.x + block.width;
    const top = Math.max(block.y, 2);
    const [inRight, inLeft] = [right + BUTTON_SIZE <= pageWidth, block.x >= BUTTON_SIZE];
    // In a narrow margin the buttons stand one above the other.
    this.onBlock.classList.toggle("upright", right + length > pageWidth && (inRight || inLeft));
    if (inRight || inLeft) moveTo(this.onBlock, inRight ? right : block.x - BUTTON_SIZE, top);
    else
      moveTo(
        this.onBlock,
        Math.min(right, pageWidth) - length,
        block.y >= BUTTON_SIZE ? block.y - BUTTON_SIZE : top,
      );
  }

  private mover(): HTMLElement {
    const handle = iconButton("gripper", "Move block", () => undefined);
    handle.title = "Drag to move, or press Alt+Up or Alt+Down";
    handle.classList.add("grab");
    onDrag(handle, (x, y, dropped) => this.command({ type: "drag", x, y, dropped }));
    handle.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      this.command({
        type: "act",
        action: { name: "moveBlock", side: event.key === "ArrowUp" ? "before" : "after" },
      });
    });
    return handle;
  }

  private setUpResizer(): void {
    const resize = (width: number): void =>
      this.command({ type: "act", action: { name: "resize", width } });
    this.resizer.classList.add("floating", "resizer");
    this.resizer.title = "Drag to resize, or press Left or Right";
    let start = { x: 0, width: 0 };
    this.resizer.addEventListener(
      "pointerdown",
      ({ clientX }) => (start = { x: clientX, width: this.block?.width ?? 0 }),
    );
    onDrag(this.resizer, (x) => resize(start.width + x - start.x));
    this.resizer.addEventListener("keydown", ({ key }) => {
      const step = { ArrowLeft: -RESIZE_STEP, ArrowRight: RESIZE_STEP }[key];
      if (step && this.block) resize(this.block.width + step);
    });
  }
}

/** Reports a drag in the page's coordinates. A click that does not move is no drag. */
function onDrag(
  handle: HTMLElement,
  report: (x: number, y: number, dropped: boolean) => void,
): void {
  let moved = false;
  const track = (event: PointerEvent, dropped: boolean): void => {
    if (!handle.hasPointerCapture(event.pointerId) || (dropped && !moved)) return;
    moved = true;
    report(
      event.clientX,
      event.clientY - (handle.closest(".stage")?.getBoundingClientRect().top ?? 0),
      dropped,
    );
  };
  handle.addEventListener("pointerdown", ({ pointerId }) => {
    moved = false;
    handle.setPointerCapture(pointerId);
    // A frame in another process would take the pointer although it is captured.
    document.body.classList.add("dragging");
  });
  handle.addEventListener("pointermove", (event) => track(event, false));
  handle.addEventListener("pointerup", (event) => track(event, true));
  handle.addEventListener("lostpointercapture", () => document.body.classList.remove("dragging"));
}
