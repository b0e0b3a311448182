import type { Box, Layout } from "../../src/contract/pageMessages";
import { button, element, icon, iconButton, MODIFIER } from "./dom";
import { floatBeside, moveTo } from "./float";

const BUTTON_SIZE = 22;

/** The buttons that offer a comment. They lie over the page, so its DOM and its modals ignore them. */
export class Offers {
  private readonly onSelection: HTMLButtonElement;
  private readonly onBlock: HTMLButtonElement;
  private readonly blockOutline = element("div", { class: "block-outline floating", hidden: "" });

  constructor(pick: (what: "selection" | "block") => void) {
    this.onSelection = button(
      "primary floating",
      () => pick("selection"),
      icon("comment"),
      "Add comment",
    );
    this.onSelection.title = `Add comment (${MODIFIER}+Alt+M)`;
    this.onBlock = iconButton("comment", "Comment on block", () => pick("block"));
    this.onBlock.classList.add("floating", "block-offer");
    for (const offer of [this.onSelection, this.onBlock]) {
      offer.hidden = true;
      // Taking the focus would make the page's selection fade, and close its menus.
      offer.addEventListener("mousedown", (event) => event.preventDefault());
    }
  }

  get elements(): HTMLElement[] {
    return [this.onSelection, this.onBlock, this.blockOutline];
  }

  show(layout?: Layout): void {
    const { selection, block, width = 0 } = layout ?? {};
    this.onSelection.hidden = !selection;
    if (selection) void floatBeside(this.onSelection, selection, "bottom");
    const inView = block && block.y < innerHeight && block.y + block.height > 0;
    this.onBlock.hidden = this.blockOutline.hidden = !inView;
    if (inView) this.placeBy(block, width);
  }

  /** Outside the block wherever there is room, so that no part of it becomes unclickable. */
  private placeBy(block: Box, pageWidth: number): void {
    const right = block.x + block.width;
    const top = Math.max(block.y, 2);
    if (right + BUTTON_SIZE <= pageWidth) moveTo(this.onBlock, right, top);
    else if (block.x >= BUTTON_SIZE) moveTo(this.onBlock, block.x - BUTTON_SIZE, top);
    else {
      const above = block.y >= BUTTON_SIZE ? block.y - BUTTON_SIZE : top;
      moveTo(this.onBlock, Math.min(right, pageWidth) - BUTTON_SIZE, above);
    }
    moveTo(this.blockOutline, block.x, block.y);
    Object.assign(this.blockOutline.style, {
      width: `${block.width}px`,
      height: `${block.height}px`,
    });
  }
}
