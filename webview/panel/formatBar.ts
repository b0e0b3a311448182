import { isSafeLink } from "../../src/documents/links";
import type { Formats } from "../../src/contract/page/pageLayout";
import type { EditAction } from "../../src/contract/page/pageMessages";
import { button, element, iconButton, keepFocus, MODIFIER } from "./dom";
import type { IconName } from "./ui/icons";
import type { UndoHistory } from "./edits/undoHistory";

export interface FormatActions {
  act(action: EditAction): void;
  step(direction: "undo" | "redo"): void;
  focusPage(): void;
}

const TOGGLES = [
  ["bold", "bold", "Bold", "B"],
  ["italic", "italic", "Italic", "I"],
  ["code", "code", "Code", "E"],
  ["bullets", "listUnordered", "Bulleted list", "Shift+8"],
  ["numbers", "listOrdered", "Numbered list", "Shift+7"],
] as const;

/** The tools of Edit mode. */
export class FormatBar {
  readonly element: HTMLElement;
  private readonly tools: HTMLElement;
  private readonly linkForm: HTMLElement;
  private readonly address = element("input", {
    "aria-label": "Link address",
    placeholder: "Address, or empty to remove the link",
  });
  private readonly toggles = new Map<(typeof TOGGLES)[number][0], HTMLElement>();
  private readonly undo: HTMLButtonElement;
  private readonly redo: HTMLButtonElement;
  private formats: Formats | null = null;

  constructor(private readonly actions: FormatActions) {
    const tool = (
      icon: IconName,
      label: string,
      keys: string,
      onClick: () => void,
    ): HTMLButtonElement => {
      const made = keepFocus(iconButton(icon, label, onClick));
      made.title = `${label} (${keys})`;
      return made;
    };
    this.undo = tool("discard", "Undo", `${MODIFIER}+Z`, () => actions.step("undo"));
    this.redo = tool("redo", "Redo", `${MODIFIER}+Shift+Z`, () => actions.step("redo"));
    for (const [name, icon, label, key] of TOGGLES) {
      this.toggles.set(
        name,
        tool(icon, label, `${MODIFIER}+${key}`, () => actions.act({ name })),
      );
    }
    const toggles = [...this.toggles.values()];
    const gap = (): HTMLElement => element("span", { class: "separator" });
    this.tools = element(
      "div",
      { class: "row" },
      ...[this.undo, this.redo, gap(), ...toggles.slice(0, 3)],
      tool("link", "Link", `${MODIFIER}+K`, () => this.askForLink()),
      ...[gap(), ...toggles.slice(3)],
      tool("arrowLeft", "Outdent", "Shift+Tab", () => actions.act({ name: "outdent" })),
      tool("arrowRight", "Indent", "Tab", () => actions.act({ name: "indent" })),
    );
    this.linkForm = element(
      "div",
      { class: "row", hidden: "" },
      this.address,
      button("quiet", () => this.applyLink(), "Apply"),
    );
    this.address.addEventListener("input", () => this.address.setCustomValidity(""));
    this.address.addEventListener("keydown", (event) => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.key === "Enter") this.applyLink();
      else this.closeLink();
    });
    this.element = element(
      "div",
      { class: "format-bar", role: "group", "aria-label": "Formatting", hidden: "" },
      this.tools,
      this.linkForm,
    );
  }

  show(editing: boolean, history: UndoHistory): void {
    this.element.hidden = !editing;
    this.undo.disabled = !history.canUndo;
    this.redo.disabled = !history.canRedo;
  }

  showFormats(formats: Formats | null): void {
    this.formats = formats;
    for (const [name, toggle] of this.toggles)
      toggle.setAttribute("aria-pressed", String(formats?.[name] ?? false));
  }

  askForLink(): void {
    this.tools.hidden = true;
    this.linkForm.hidden = false;
    this.address.value = this.formats?.href ?? "";
    this.address.focus();
    this.address.select();
  }

  private applyLink(): void {
    const href = this.address.value.trim();
    this.address.setCustomValidity(
      isSafeLink(href) ? "" : "A link cannot be a script or a data address.",
    );
    if (!this.address.reportValidity()) return;
    this.actions.act({ name: "link", href });
    this.closeLink();
  }

  private closeLink(): void {
    this.tools.hidden = false;
    this.linkForm.hidden = true;
    this.actions.focusPage();
  }
}
