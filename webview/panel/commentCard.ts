import type { CommentView } from "../../src/contract/panelMessages";
import { isRemovable } from "./composer";
import { button, element, iconButton } from "./dom";

export interface CardActions {
  /** Scrolls the page to the comment and opens it in the composer. */
  reword(id: string): void;
  showOnPage(id: string): void;
  /** Absent where there is no editor to show a source in. */
  revealSource?: (id: string) => void;
  setRemoved(id: string, removed: boolean): void;
  discardDraft(comment: CommentView): void;
}

export function commentCard(
  comment: CommentView,
  offPage: boolean,
  actions: CardActions,
): HTMLElement {
  const { id, subject, feedback, draft } = comment;
  if (comment.removed) {
    const undo = button("link", () => actions.setRemoved(id, false), "Undo");
    return element("li", { class: "card removed" }, "Comment removed.", undo);
  }
  const quote = button("quote", () => actions.showOnPage(id), subject.anchor.quote);
  quote.title = "Show on the page";
  const place = subject.cell
    ? `${subject.cell.row} · ${subject.cell.column}`
    : subject.section.split(" > ").at(-1);
  const discard = button("link", () => actions.discardDraft(comment), "Discard draft");
  return element(
    "li",
    { class: "card" },
    element(
      "div",
      { class: "row" },
      sourceLink(comment, actions),
      element("span", { class: "hint", title: subject.section }, place),
      iconButton("edit", "Reword", () => actions.reword(id)),
      isRemovable(comment) && iconButton("trash", "Remove", () => actions.setRemoved(id, true)),
    ),
    quote,
    feedback && element("p", {}, feedback),
    draft !== null && element("p", { class: "draft" }, draft),
    element(
      "div",
      { class: "tags" },
      ...tags(comment, offPage),
      draft !== null && feedback && discard,
    ),
  );
}

function sourceLink({ id, line }: CommentView, { revealSource }: CardActions): HTMLElement | null {
  if (line === null) return null;
  if (!revealSource) return element("span", { class: "line" }, `Line ${line}`);
  const link = button("link line", () => revealSource(id), `Line ${line}`);
  link.title = "Go to the source";
  return link;
}

function tags({ sentIn, draft, state }: CommentView, offPage: boolean): HTMLElement[] {
  const tag = (kind: string, text: string, title: string): HTMLElement =>
    element("span", { class: `tag ${kind}`, title }, text);
  return [
    sentIn !== null && tag("", "Sent", "Reword it to send it again."),
    draft !== null && tag("warning", "Draft", "A draft is not sent until you save it."),
    state === "changed" && tag("", "Text changed", "The text was rewritten after this comment."),
    (state === "detached" || offPage) && tag("warning", "Detached", "The text is no longer there."),
  ].filter((made) => made !== false);
}
