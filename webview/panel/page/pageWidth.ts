import type { Box, Layout } from "../../../src/contract/page/pageLayout";
import type { PageCommand } from "../../../src/contract/page/pageMessages";
import type { Subject } from "../../../src/contract/places";
import { element } from "../dom";

const WIDTHS = { phone: 390, tablet: 820 };

/** Shows the page at a device's width: centred when that fits, and scaled down when it does not. */
export class Viewport {
  readonly control = element(
    "select",
    { "aria-label": "Page width", title: "Page width" },
    ...["Full", "Tablet", "Phone"].map((name) =>
      element("option", { value: name.toLowerCase() }, name),
    ),
  );
  private left = 0;
  private scale = 1;

  constructor(
    private readonly frame: HTMLElement,
    private readonly stage: HTMLElement,
  ) {
    this.control.addEventListener("change", () => this.fit());
    new ResizeObserver(() => this.fit()).observe(stage);
  }

  /** What a comment that is made now should record. */
  get chosen(): Subject["viewport"] {
    const preset = this.control.value;
    return preset === "phone" || preset === "tablet"
      ? { preset, width: WIDTHS[preset] }
      : undefined;
  }

  /** A layout in the stage's coordinates. */
  onStage(layout: Layout): Layout {
    const { left, scale } = this;
    const box = (inPage: Box | null): Box | null =>
      inPage && {
        x: left + inPage.x * scale,
        y: inPage.y * scale,
        width: inPage.width * scale,
        height: inPage.height * scale,
      };
    const { selection, block, activeMark, dropLine, width } = layout;
    return {
      ...layout,
      selection: box(selection),
      block: box(block),
      activeMark: box(activeMark),
      dropLine: box(dropLine),
      width: left * 2 + width * scale,
    };
  }

  /** A command whose positions and lengths are the stage's, in the page's. */
  inPage(command: PageCommand): PageCommand {
    const { left, scale } = this;
    if (command.type === "drag")
      return { ...command, x: (command.x - left) / scale, y: command.y / scale };
    if (command.type !== "act" || command.action.name !== "resize") return command;
    return { ...command, action: { name: "resize", width: command.action.width / scale } };
  }

  private fit(): void {
    const width = this.chosen?.width;
    const room = this.stage.clientWidth;
    this.scale = width ? Math.min(1, room / width) : 1;
    this.left = width ? Math.max(0, (room - width) / 2) : 0;
    this.frame.classList.toggle("device", width !== undefined);
    Object.assign(this.frame.style, {
      width: width ? `${width}px` : "",
      height: `${100 / this.scale}%`,
      marginLeft: `${this.left}px`,
      scale: this.scale === 1 ? "" : String(this.scale),
    });
  }
}
