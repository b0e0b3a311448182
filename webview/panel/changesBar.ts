import type { PageCommand } from "../../src/contract/pageMessages";
import type { ChangesView, ReviewView } from "../../src/contract/panelMessages";
import { button, element, iconButton, plural, setText } from "./dom";
import type { ReviewClient } from "./reviewClient";

/** The Changes toggle, and the bar that steps through what has changed since a round. */
export class ChangesBar {
  readonly toggle: HTMLButtonElement;
  readonly element: HTMLElement;
  private readonly summary = element("span", { class: "hint", "aria-live": "polite" });
  private readonly steps = [
    iconButton("arrowUp", "Previous change", () => this.step(-1)),
    iconButton("arrowDown", "Next change", () => this.step(1)),
  ];
  private readonly diff = button("link", () => this.openDiff(), "Open diff");
  private on = false;
  /** A batch, or null for the last one. */
  private since: string | null = null;
  private changes?: ChangesView;
  private index = -1;

  constructor(
    private readonly client: ReviewClient,
    private readonly command: (command: PageCommand) => void,
    private readonly inEditor: boolean,
    private readonly onShow: () => void,
  ) {
    this.toggle = iconButton("gitCompare", "Changes", () => this.set(!this.on));
    this.toggle.title = "Changes since you last sent";
    this.element = element(
      "section",
      { class: "changes-bar row", "aria-label": "Changes on this page" },
      this.summary,
      this.diff,
      ...this.steps,
    );
    this.render();
  }

  set(on: boolean, since: string | null = null): void {
    if (!on && !this.on) return;
    [this.on, this.since, this.changes, this.index] = [on, since, undefined, -1];
    if (on) this.onShow();
    this.ask();
    this.paint();
    this.render();
  }

  /** Call again when the panel has a new line to its host. */
  ask(): void {
    this.client.ask({ type: "showChanges", on: this.on, since: this.since });
  }

  received(changes: ChangesView): void {
    if (!this.on) return;
    this.changes = changes;
    this.index = Math.min(this.index, changes.marks.length - 1);
    this.paint();
    this.render();
  }

  /** Call again when the page has a new revision. */
  paint(): void {
    const { revision = "", marks = [], file } = this.changes ?? {};
    this.command({
      type: "changes",
      revision,
      marks: file === this.client.view?.page.file ? marks : [],
    });
  }

  render(view: ReviewView | undefined = this.client.view): void {
    const { changes, index } = this;
    this.toggle.hidden = !view?.rounds || view.page.kind === "code";
    this.toggle.setAttribute("aria-pressed", String(this.on));
    this.element.hidden = !this.on;
    this.diff.hidden =
      !this.inEditor || view?.page.kind === "app" || typeof changes?.count !== "number";
    for (const step of this.steps) step.disabled = !changes?.marks.length;
    setText(this.summary, changes ? summaryOf(changes, index) : "Comparing…");
  }

  private step(by: 1 | -1): void {
    const { length } = this.changes?.marks ?? [];
    this.index = (Math.max(this.index, by < 0 ? 0 : -1) + by + length) % length;
    this.command({ type: "showChange", index: this.index });
    this.render();
  }

  private openDiff(): void {
    if (this.changes)
      this.client.ask({ type: "openDiff", file: this.changes.file, since: this.since });
  }
}

function summaryOf({ count, round, marks }: ChangesView, index: number): string {
  if (count === null) return `This page was not open when round ${round} was sent.`;
  if (count === 0) return `No words have changed since round ${round}.`;
  const limit = marks.length < count ? ` (the first ${marks.length} are marked)` : "";
  return `${index < 0 ? "" : `${index + 1} of `}${plural(count, "change")} since round ${round}${limit}`;
}
