/** Earlier rounds in the drawer: what was sent, and what became of each item. */
import { isMissed } from "../../src/feedback/verdicts";
import { OUTCOMES, VERDICTS } from "../../src/feedback/labels";
import type { PastComment, PastEdit, RoundView } from "../../src/contract/panel/rounds";
import { sourceLink, tag, type ItemActions } from "./card";
import { button, element, plural } from "./dom";
import { changedWords } from "./editCard";
import type { Item } from "./keyedList";

export interface RoundActions extends ItemActions {
  resend(from: string, id: string): void;
  dismiss(from: string, id: string): void;
  showChanges(since: string): void;
}

export function missedEdits(rounds: readonly RoundView[]): number {
  return rounds.flatMap(({ edits }) => edits).filter(needsAttention).length;
}

export class PastRounds {
  /** The person's own choice, which outranks ours. */
  private readonly opened = new Map<string, boolean>();

  constructor(private readonly actions: RoundActions) {}

  items(rounds: readonly RoundView[]): Item[] {
    return rounds.map((round, index) => ({
      key: round.id,
      data: [round, index === 0],
      render: () => this.round(round, index === 0),
    }));
  }

  private round(round: RoundView, isLast: boolean): HTMLElement {
    const { id, comments, edits, note } = round;
    const missed = missedEdits([round]);
    const sent = new Date(round.sentAt).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const summary = element(
      "summary",
      {},
      element("strong", {}, `Round ${round.round}`),
      element("span", { class: "hint" }, sent),
      missed > 0 && tag(`${plural(missed, "edit")} missed`, "", "warning"),
    );
    const details = element(
      "details",
      {},
      summary,
      note && element("p", { class: "past" }, note),
      ...comments.map((comment) => this.comment(round, comment)),
      ...edits.map((edit) => this.edit(round, edit)),
      element(
        "p",
        { class: "past" },
        button(
          "link",
          () => this.actions.showChanges(id),
          `Show changes since round ${round.round}`,
        ),
      ),
    );
    details.open = this.opened.get(id) ?? (isLast || missed > 0);
    summary.addEventListener("click", () => this.opened.set(id, !details.open));
    return element("li", { class: "round" }, details);
  }

  private comment(round: RoundView, comment: PastComment): HTMLElement {
    const { id, feedback, then, now, outcome, settled } = comment;
    const isIgnored = outcome === "unchanged" && !settled;
    return element(
      "div",
      { class: "past" },
      element("p", {}, feedback),
      versions(["Then", then], now !== null && ["Now", now]),
      this.footer(
        round,
        comment,
        tag(OUTCOMES[outcome], "", isIgnored ? "warning" : ""),
        !settled && this.again(round.id, id),
      ),
    );
  }

  private edit(round: RoundView, edit: PastEdit): HTMLElement {
    const { id, verdict, instead } = edit;
    const isOpen = needsAttention(edit);
    return element(
      "div",
      { class: "past" },
      element("p", { class: "change" }, ...changedWords(edit)),
      instead !== undefined && versions(["Now", instead]),
      this.footer(
        round,
        edit,
        tag(VERDICTS[verdict], "", isOpen ? "warning" : verdict === "applied" ? "good" : ""),
        isOpen && button("link", () => this.actions.dismiss(round.id, id), "Dismiss"),
        (isOpen || (verdict === "unchecked" && !edit.settled)) && this.again(round.id, id),
      ),
    );
  }

  private again(from: string, id: string): HTMLElement {
    return button("link", () => this.actions.resend(from, id), "Send again");
  }

  private footer(
    { files }: RoundView,
    item: PastComment | PastEdit,
    state: HTMLElement,
    ...buttons: (HTMLElement | false)[]
  ): HTMLElement {
    const settled = item.settled && tag(item.settled === "resent" ? "Sent again" : "Dismissed");
    const { name = "", url } = files[item.file] ?? {};
    const page = url
      ? button("link file", () => this.actions.showOnPage(item.id), name)
      : element("span", { class: "file" }, name);
    page.title = url ? "Show on the page" : "";
    return element(
      "div",
      { class: "row tags" },
      state,
      settled,
      page,
      sourceLink(item, this.actions),
      element("span", { class: "hint" }),
      ...buttons,
    );
  }
}

function needsAttention({ verdict, settled }: PastEdit): boolean {
  return isMissed(verdict) && !settled;
}

function versions(...rows: ([name: string, text: string] | false)[]): HTMLElement {
  const terms = rows.flatMap((row) =>
    row ? [element("dt", {}, row[0]), element("dd", {}, row[1])] : [],
  );
  return element("dl", {}, ...terms);
}
