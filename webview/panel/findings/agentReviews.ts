/** Agent-run reviews in the drawer. Their decisions come first, and their findings stay apart from comments. */
import { randomId } from "../../../src/common/ids";
import { verdictName } from "../../../src/feedback/labels";
import type { Decision, FindingView, LedgerView } from "../../../src/contract/panel/ledgerViews";
import type { Mark } from "../../../src/contract/page/pageMessages";
import { titleOf } from "../../../src/common/urls";
import { tag } from "../card";
import { decisionCard } from "../decisionCard";
import { button, element, icon, plural } from "../dom";
import { KeyedList, type Item } from "../keyedList";
import type { SavedState } from "../connection/savedState";
import type { ReviewClient } from "../connection/reviewClient";

const ICONS = { error: "error", warning: "warning", note: "info" } as const;

/** A finding's name among the marks of the page. */
function markOf(ledger: LedgerView, finding: FindingView): string {
  return `${ledger.id}/${finding.id}`;
}

export class AgentReviews {
  readonly decisions = new KeyedList(element("ul", { "aria-label": "Decisions" }));
  readonly reviews = new KeyedList(element("ul", { "aria-label": "Agent-run reviews" }));
  private readonly chosen = new Map<string, string | undefined>();
  private readonly announced = new Set<string>();
  private readonly showsClosed = new Set<string>();

  constructor(
    private readonly client: ReviewClient,
    private readonly saved: SavedState,
    private readonly actions: { showOnPage(mark: string, file: string): void; inEditor: boolean },
  ) {}

  /** The names of the decisions that hold a review up. */
  get waiting(): string[] {
    return this.client.ledgers.flatMap(({ id, decisions }) =>
      decisions.flatMap((each) => (each.waiting ? `${id}/${each.id}` : [])),
    );
  }

  /** Whether a decision has begun to wait since this was last asked. */
  takeNews(): boolean {
    const { size } = this.announced;
    for (const key of this.waiting) this.announced.add(key);
    return this.announced.size > size;
  }

  marksIn(revision: string): Mark[] {
    const { ledgers, findingsRevision } = this.client;
    return (revision === findingsRevision ? ledgers : []).flatMap((ledger) =>
      ledger.findings.flatMap((each) =>
        each.placement ? { id: markOf(ledger, each), placement: each.placement } : [],
      ),
    );
  }

  show(): void {
    const { ledgers } = this.client;
    const decisions = (ledger: LedgerView, waiting: boolean): Item[] =>
      ledger.decisions
        .filter((each) => each.waiting === waiting)
        .map((each) => this.decision(ledger, each));
    this.decisions.show(ledgers.flatMap((ledger) => decisions(ledger, true)));
    this.reviews.show(
      ledgers.flatMap((ledger) => {
        const closed = ledger.findings.filter(({ active }) => !active);
        const shown = [
          ...ledger.findings.filter(({ active }) => active),
          ...(this.showsClosed.has(ledger.id) ? closed : []),
        ];
        return [
          this.header(ledger, closed.length),
          ...decisions(ledger, false),
          ...shown.map((finding) => this.finding(ledger, finding)),
        ];
      }),
    );
  }

  focus(mark: string): void {
    this.reviews.elementOf(mark)?.querySelector("button")?.focus();
  }

  /** The words that went with a decision are kept until it is in the ledger. */
  decided(key: string): void {
    this.chosen.delete(key);
    this.saved.update({ answers: { ...this.saved.state.answers, [key]: undefined } });
  }

  private header(ledger: LedgerView, closed: number): Item {
    const { id, protocol, title, outcome, stale, reason, round, isolation, summary, reviewers } =
      ledger;
    const showsClosed = this.showsClosed.has(id);
    const toggle = (): void => {
      if (!this.showsClosed.delete(id)) this.showsClosed.add(id);
      this.show();
    };
    const facts = [
      round > 0 && `Round ${round}`,
      isolation && `isolation ${isolation}`,
      ...summary,
    ].filter(Boolean);
    const kind =
      stale || outcome === "person" || outcome === "ended"
        ? "warning"
        : outcome === "passed"
          ? "good"
          : "";
    return {
      key: id,
      data: [{ ...ledger, findings: closed, decisions: null, revision: null }, showsClosed],
      render: () =>
        element(
          "li",
          { class: "ledger" },
          element(
            "div",
            { class: "row" },
            element("strong", {}, protocol),
            element("span", { class: "hint", title }, title),
            tag(verdictName(ledger), "", kind),
          ),
          element("p", {}, reason),
          element("p", { class: "landing" }, facts.join(" · ")),
          element(
            "div",
            { class: "tags" },
            ...reviewers.map(({ name, status }) =>
              tag(
                `${name}: ${status.replace("not-run", "did not run")}`,
                "",
                status === "not-run" ? "warning" : "",
              ),
            ),
            closed > 0 &&
              button(
                "link",
                toggle,
                `${showsClosed ? "Hide" : "Show"} ${plural(closed, "closed finding")}`,
              ),
          ),
        ),
    };
  }

  private decision(ledger: LedgerView, decision: Decision): Item {
    const key = `${ledger.id}/${decision.id}`;
    const { client, saved, chosen } = this;
    return {
      key: `decision ${key}`,
      data: [decision, chosen.get(key)],
      render: () =>
        decisionCard(decision, `${ledger.protocol} needs your decision`, {
          chosen: chosen.get(key),
          choose: (action) => {
            chosen.set(key, action);
            this.show();
          },
          draft: saved.state.answers[key] ?? "",
          type: (text) => saved.update({ answers: { ...saved.state.answers, [key]: text } }),
          decide: (action) => {
            // The card stays while the rest of the review is redrawn, so this is the revision on screen.
            const { revision = -1 } = client.ledgers.find(({ id }) => id === ledger.id) ?? {};
            const needsWords = decision.choices.some(
              (choice) => choice.action === action && choice.asks,
            );
            const text = needsWords ? (saved.state.answers[key] ?? "") : "";
            client.ask({
              type: "decide",
              ledger: ledger.id,
              revision,
              decision: decision.id,
              action,
              text,
            });
          },
        }),
    };
  }

  private finding(ledger: LedgerView, finding: FindingView): Item {
    const {
      id,
      severity,
      reviewer,
      state,
      weight,
      claim,
      evidence,
      suggestion,
      history,
      location,
      file,
      range,
    } = finding;
    const [mark, names] = [markOf(ledger, finding), { ledger: ledger.id, finding: id }];
    const show = (): void =>
      file && this.client.view?.files[file]?.url
        ? this.actions.showOnPage(mark, file)
        : this.client.ask({ type: "revealFinding", ...names });
    const place = file && range ? `${titleOf(file)}:${range.line}` : "";
    return {
      key: mark,
      data: { ...finding, placement: null },
      render: () =>
        element(
          "li",
          { class: `finding ${finding.active ? weight : "closed"}` },
          element(
            "div",
            { class: "row" },
            icon(finding.active ? ICONS[weight] : "check"),
            severity && element("strong", {}, severity),
            element("span", { class: "hint", title: id }, reviewer),
            place &&
              (this.actions.inEditor
                ? button(
                    "link line",
                    () => this.client.ask({ type: "revealFinding", ...names }),
                    place,
                  )
                : element("span", { class: "line" }, place)),
          ),
          place ? button("change", show, claim) : element("p", {}, claim),
          ...[
            !place && location && `At: ${location}`,
            evidence,
            suggestion && `Suggestion: ${suggestion}`,
            ...history,
          ].map((text) => text && element("p", { class: "landing" }, text)),
          element(
            "div",
            { class: "row tags" },
            tag(state),
            element("span", { class: "hint" }),
            button(
              "link",
              () => this.client.ask({ type: "adoptFinding", ...names, id: randomId("c") }),
              "Make it my comment",
            ),
          ),
        ),
    };
  }
}
