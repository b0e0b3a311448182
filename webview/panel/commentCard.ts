import type { CommentView } from "../../src/contract/panel/panelMessages";
import { cardHeader, tag, type ItemActions } from "./card";
import { isRemovable } from "./composer";
import { button, element, iconButton } from "./dom";

export interface CommentActions extends ItemActions {
  /** Scrolls the page to the comment and opens it in the composer. */
  reword(id: string): void;
  setRemoved(id: string, removed: boolean): void;
  discardDraft(comment: CommentView): void;
}

export function commentCard(
  comment: CommentView,
  offPage: boolean,
  actions: CommentActions,
  screenshots: HTMLElement,
): HTMLElement {
  const { id, subject, feedback, draft, sentIn, state } = comment;
  if (comment.removed) {
    const undo = button("link", () => actions.setRemoved(id, false), "Restore");
    return element("li", { class: "card removed" }, "Comment removed.", undo);
  }
  const quote = button("quote", () => actions.showOnPage(id), subject.anchor.quote);
  quote.title = "Show on the page";
  const reword = iconButton("edit", "Reword", () => actions.reword(id));
  const remove =
    isRemovable(comment) && iconButton("trash", "Remove", () => actions.setRemoved(id, true));
  return element(
    "li",
    { class: "card" },
    cardHeader(comment, subject, actions, reword, remove),
    quote,
    feedback && element("p", {}, feedback),
    draft !== null && element("p", { class: "draft" }, draft),
    screenshots,
    element(
      "div",
      { class: "tags" },
      subject.viewport &&
        tag(`${subject.viewport.width} px`, "The page's width when this was written."),
      sentIn !== null && tag("Sent", "Reword it to send it again."),
      (draft !== null || !feedback) &&
        tag("Draft", "A draft is not sent until you save it.", "warning"),
      state === "changed" && tag("Text changed", "The text was rewritten after this comment."),
      (state === "detached" || offPage) &&
        tag("Detached", "The text is no longer there.", "warning"),
      draft !== null &&
        feedback &&
        button("link", () => actions.discardDraft(comment), "Discard draft"),
    ),
  );
}
