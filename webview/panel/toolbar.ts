import { AGENT_STATE_NAMES } from "../../src/contract/agentApi";
import { isUnsent } from "../../src/contract/drafts";
import type { ReviewView } from "../../src/contract/panelMessages";
import { ageOf } from "./agentNotice";
import { button, element, icon, iconButton, setText } from "./dom";

export interface ToolbarActions {
  backToTarget(): void;
  toggleDrawer(): void;
}

export class Toolbar {
  readonly element: HTMLElement;
  readonly drawerButton: HTMLButtonElement;
  private readonly back: HTMLButtonElement;
  private readonly name = element("span", { class: "name" });
  private readonly state = element(
    "span",
    { role: "status", class: "agent" },
    AGENT_STATE_NAMES["not-listening"],
  );
  private readonly age = element("span", { class: "age" });
  private readonly count = element("span", { class: "badge", hidden: "" });

  constructor(actions: ToolbarActions) {
    this.back = iconButton("arrow-left", "Back to the reviewed file", () => actions.backToTarget());
    this.back.hidden = true;
    this.drawerButton = button(
      "quiet",
      () => actions.toggleDrawer(),
      icon("comment-discussion"),
      "Comments",
      this.count,
    );
    this.drawerButton.setAttribute("aria-controls", "drawer");
    this.element = element(
      "header",
      { class: "toolbar" },
      this.back,
      this.name,
      this.state,
      this.age,
      this.drawerButton,
    );
  }

  show(view: ReviewView, awayFromTarget: boolean): void {
    const { agent, page } = view;
    this.back.hidden = !awayFromTarget;
    setText(this.name, view.files[page.file]?.name ?? "");
    this.name.title = page.file;
    setText(this.state, AGENT_STATE_NAMES[agent.state]);
    this.state.dataset.state = agent.state;
    setText(this.age, agent.state === "working" ? `for ${ageOf(agent.since)}` : "");
    const unsent = view.comments.filter(isUnsent).length;
    setText(this.count, String(unsent));
    this.count.hidden = unsent === 0;
  }
}
