import { AGENT_STATE_NAMES } from "../../src/feedback/labels";
import { unsentCount } from "../../src/feedback/draftList";
import type { ReviewView } from "../../src/contract/panel/panelMessages";
import { ageOf } from "./agentNotice";
import { button, element, icon, iconButton, keepFocus, plural, setText } from "./dom";
import type { PageHistory } from "./page/pageHistory";

export interface ToolbarActions {
  go(step: -1 | 1): void;
  toggleDrawer(): void;
  setEditing(editing: boolean): void;
}

export class Toolbar {
  readonly element: HTMLElement;
  readonly drawerButton: HTMLButtonElement;
  private readonly back: HTMLButtonElement;
  private readonly forward: HTMLButtonElement;
  private readonly modes: HTMLButtonElement[];
  private readonly name = element("h1", { class: "name" }, "Doc Review");
  private readonly state = element(
    "span",
    { role: "status", class: "agent" },
    AGENT_STATE_NAMES["not-listening"],
  );
  private readonly age = element("span", { class: "age" });
  private readonly count = element("span", { class: "badge", hidden: "" });
  private readonly missed = icon("warning");

  constructor(actions: ToolbarActions, ...tools: HTMLElement[]) {
    this.back = iconButton("chevronLeft", "Back", () => actions.go(-1));
    this.forward = iconButton("chevronRight", "Forward", () => actions.go(1));
    this.back.hidden = this.forward.hidden = true;
    this.modes = ["View", "Edit"].map((name) =>
      keepFocus(button("quiet", () => actions.setEditing(name === "Edit"), name)),
    );
    this.showMode(false);
    this.missed.hidden = true;
    this.drawerButton = button(
      "quiet",
      () => actions.toggleDrawer(),
      icon("commentDiscussion"),
      "Comments",
      this.count,
      this.missed,
    );
    this.drawerButton.setAttribute("aria-controls", "drawer");
    this.element = element(
      "div",
      { class: "toolbar" },
      element("div", { class: "modes", role: "group", "aria-label": "Mode" }, ...this.modes),
      this.back,
      this.forward,
      this.name,
      ...tools,
      this.state,
      this.age,
      this.drawerButton,
    );
  }

  /** On the mode that is not chosen, so that Enter switches. */
  focus(): void {
    (
      this.modes.find((mode) => !mode.hidden && mode.ariaPressed === "false") ?? this.drawerButton
    ).focus();
  }

  showMode(editing: boolean): void {
    for (const [index, mode] of this.modes.entries())
      mode.setAttribute("aria-pressed", String(editing === (index === 1)));
  }

  show(view: ReviewView, trail: PageHistory, missed: number): void {
    const { agent, page } = view;
    this.back.disabled = !trail.canGo(-1);
    this.forward.disabled = !trail.canGo(1);
    this.back.hidden = this.forward.hidden = this.back.disabled && this.forward.disabled;
    setText(this.name, view.files[page.file]?.name ?? "");
    this.name.title = page.file;
    setText(this.state, AGENT_STATE_NAMES[agent.state]);
    this.state.dataset.state = agent.state;
    setText(this.age, agent.state === "working" ? `for ${ageOf(agent.since)}` : "");
    const unsent = unsentCount(view);
    setText(this.count, String(unsent));
    this.count.hidden = unsent === 0;
    this.missed.hidden = missed === 0;
    this.drawerButton.title =
      missed > 0 ? `${plural(missed, "edit is", "edits are")} not in the file as you typed` : "";
    for (const mode of this.modes) mode.hidden = page.kind === "code";
  }
}
