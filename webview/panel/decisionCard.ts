import type { Choice, Decision } from "../../src/contract/panel/ledgerViews";
import { button, element, isSubmit } from "./dom";

export interface DecisionActions {
  /** The choice that is being worded or confirmed. */
  chosen?: string;
  choose(action?: string): void;
  draft: string;
  type(text: string): void;
  decide(action: string): void;
}

/** A choice that needs words, or that cannot be taken back, takes a second step. */
export function decisionCard(
  decision: Decision,
  heading: string,
  actions: DecisionActions,
): HTMLElement {
  const { question, choices, waiting } = decision;
  const [first, second] = choices;
  const isOnlyAnswer = first?.asks && !second && waiting;
  const chosen = isOnlyAnswer ? first : choices.find(({ action }) => action === actions.chosen);
  const offer = (choice: Choice): HTMLElement =>
    button(
      waiting && choice === first ? "primary" : "secondary",
      () =>
        choice.asks || choice.warning
          ? actions.choose(choice.action)
          : actions.decide(choice.action),
      choice.label,
    );
  return element(
    "li",
    { class: `decision${waiting ? " waiting" : ""}` },
    waiting && element("strong", {}, heading),
    (waiting || decision.finding) && element("p", {}, question),
    ...(chosen
      ? secondStep(chosen, !isOnlyAnswer, actions)
      : [element("div", { class: "row" }, ...choices.map(offer))]),
  );
}

function secondStep(
  { action, label, asks, warning }: Choice,
  mayCancel: boolean,
  actions: DecisionActions,
): HTMLElement[] {
  const confirm = button("primary", () => actions.decide(action), label);
  const cancel = mayCancel && button("secondary", () => actions.choose(), "Cancel");
  const row = element("div", { class: "row" }, confirm, cancel);
  const before = warning ? [element("p", {}, warning)] : [];
  if (!asks) return [...before, row];
  const field = element("textarea", { "aria-label": asks, placeholder: asks });
  field.value = actions.draft;
  confirm.disabled = !field.value.trim();
  field.addEventListener("input", () => {
    actions.type(field.value);
    confirm.disabled = !field.value.trim();
  });
  field.addEventListener("keydown", (event) => isSubmit(event) && confirm.click());
  return [...before, field, row];
}
