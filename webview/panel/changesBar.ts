import type { PageCommand } from "../../src/contract/page/pageMessages";
import type { ChangedFile, ChangesView, ReviewView } from "../../src/contract/panel/panelMessages";
import { changedFileItem } from "./changedFiles";
import { button, element, iconButton, plural, setText } from "./dom";
import { KeyedList } from "./keyedList";
import type { ReviewClient } from "./connection/reviewClient";

export interface ChangesEvents {
  shown(): void;
  open(file: ChangedFile): void;
}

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
  private readonly roundChoice = element("select", { "aria-label": "Compare with" });
  private readonly rounds = new KeyedList(this.roundChoice);
  private readonly others = new KeyedList(element("ul", { "aria-label": "Other changed files" }));
  private on = false;
  /** A batch, or null for the last one. */
  private since: string | null = null;
  private changes?: ChangesView;
  private index = -1;

  constructor(
    private readonly client: ReviewClient,
    private readonly command: (command: PageCommand) => void,
    private readonly inEditor: boolean,
    private readonly events: ChangesEvents,
  ) {
    this.toggle = iconButton("gitCompare", "Changes", () => this.set(!this.on));
    this.toggle.title = "Changes since you last sent";
    this.element = element(
      "section",
      { class: "changes-bar", "aria-label": "Changes on this page" },
      element("div", { class: "row" }, this.summary, this.roundChoice, this.diff, ...this.steps),
      this.others.element,
    );
    this.roundChoice.addEventListener("change", () => this.set(true, this.roundChoice.value));
    this.render();
  }

  set(on: boolean, since: string | null = null): void {
    if (!on && !this.on) return;
    [this.on, this.since, this.changes, this.index] = [on, since, undefined, -1];
    if (on) this.events.shown();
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
    if (changes.file !== this.changes?.file) this.index = -1;
    this.changes = changes;
    this.since = changes.since;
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
    this.others.show(
      changes?.others.map((file) => changedFileItem(file, (each) => this.events.open(each))) ?? [],
    );
    if (!changes) return;
    this.roundChoice.hidden = changes.rounds.length < 2;
    this.rounds.show(
      changes.rounds.map(({ id, round }) => ({
        key: id,
        data: round,
        render: () => element("option", { value: id }, `vs. round ${round}`),
      })),
    );
    if (this.roundChoice.value !== changes.since) this.roundChoice.value = changes.since;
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

function summaryOf({ count, round, marks, others }: ChangesView, index: number): string {
  if (count === null) return `This page was not part of round ${round}.`;
  if (count === 0)
    return `${others.length > 0 ? "This page has not" : "Nothing has"} changed since round ${round}.`;
  const limit = marks.length < count ? ` (the first ${marks.length} are marked)` : "";
  return `${index < 0 ? "" : `${index + 1} of `}${plural(count, "change")} since round ${round}${limit}`;
}
