import { isUnsent } from "../../src/contract/drafts";
import type { CommentView, ReviewView } from "../../src/contract/panelMessages";
import { AgentNotice } from "./agentNotice";
import { commentCard, type CardActions } from "./commentCard";
import { button, element, icon, isSubmit, MODIFIER, plural, setText, setValue } from "./dom";
import { KeyedList, type Item } from "./keyedList";
import type { ReviewClient } from "./reviewClient";

export interface DrawerActions extends CardActions {
  send(): void;
}

/** The batch in the making. Its list scrolls, while the note and Send stay where they are. */
export class Drawer {
  readonly element: HTMLElement;
  private readonly list = new KeyedList(element("ul"));
  private readonly empty = element(
    "p",
    { class: "empty" },
    "Select text on the page, or point at a block, to comment on it.",
  );
  private readonly note = element("textarea", {
    "aria-label": "Overall note",
    placeholder: "Overall note",
  });
  private readonly summary = element("span", { class: "hint" });
  private readonly sendButton: HTMLButtonElement;
  private readonly endButton: HTMLButtonElement;
  private readonly notice: AgentNotice;

  constructor(
    private readonly client: ReviewClient,
    private readonly actions: DrawerActions,
  ) {
    this.notice = new AgentNotice((text) => client.ask({ type: "writeClipboard", text }));
    this.sendButton = button("primary", () => actions.send(), icon("send"), "Send to agent");
    this.sendButton.title = `${MODIFIER}+Enter in the note`;
    this.endButton = button(
      "secondary",
      () => client.change({ type: "end", ended: true }),
      "End review",
    );
    this.endButton.title = "Tell the agent to stop waiting. Unsent work is kept.";
    this.note.addEventListener("input", () =>
      client.change({ type: "note", text: this.note.value }),
    );
    this.note.addEventListener("keydown", (event) => {
      if (!isSubmit(event)) return;
      event.stopPropagation();
      this.sendButton.click();
    });
    this.element = element(
      "aside",
      { id: "drawer", class: "drawer", "aria-label": "Feedback", hidden: "" },
      element("div", { class: "list" }, this.empty, this.list.element),
      element(
        "footer",
        {},
        this.notice.element,
        this.note,
        element("div", { class: "row" }, this.endButton, this.summary, this.sendButton),
      ),
    );
  }

  /** `offPage` are the comments with no source range whose text is not on the page now. */
  show(view: ReviewView, offPage: ReadonlySet<string>): void {
    const comments = view.comments.filter((comment) => comment.feedback || comment.draft);
    const files = [...new Set(comments.map((comment) => comment.file))];
    this.list.show(
      files.flatMap((file) => [
        ...(files.length > 1 || file !== view.page.file
          ? [heading(view.files[file]?.name ?? file)]
          : []),
        ...comments
          .filter((comment) => comment.file === file)
          .sort((a, b) => (a.line ?? Number.MAX_VALUE) - (b.line ?? Number.MAX_VALUE))
          .map((comment) => this.card(comment, offPage.has(comment.id))),
      ]),
    );
    this.empty.hidden = comments.length > 0;
    this.notice.show(view);
    setValue(this.note, view.note);

    const { sending } = this.client;
    const count = comments.filter(
      (comment) => isUnsent(comment) || (comment.id === view.composing && comment.draft?.trim()),
    ).length;
    // Typing during a Send would bring the sent note back with the next keystroke.
    this.note.readOnly = sending;
    this.sendButton.disabled = sending || (count === 0 && !view.note.trim());
    this.endButton.disabled = view.ended;
    setText(this.summary, sending ? "Sending…" : count > 0 ? plural(count, "comment") : "");
  }

  private card(comment: CommentView, offPage: boolean): Item {
    return {
      key: comment.id,
      data: [{ ...comment, placement: null }, offPage],
      render: () => commentCard(comment, offPage, this.actions),
    };
  }
}

function heading(name: string): Item {
  return { key: name, data: name, render: () => element("li", { class: "page-name" }, name) };
}
