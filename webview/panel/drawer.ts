import { hasContent, isUnsent } from "../../src/feedback/draftList";
import { pinsOf } from "../../src/feedback/editList";
import type { Conflict } from "../../src/contract/page/pageMessages";
import type { CommentView, EditView, ReviewView } from "../../src/contract/panel/panelMessages";
import { AgentNotice } from "./agentNotice";
import type { AgentReviews } from "./findings/agentReviews";
import { commentCard, type CommentActions } from "./commentCard";
import { button, element, icon, isSubmit, MODIFIER, plural, setText, setValue } from "./dom";
import { editCard, type EditActions } from "./editCard";
import type { Editing } from "./edits/editing";
import { KeyedList, type Item } from "./keyedList";
import { PastRounds, type RoundActions } from "./pastRounds";
import type { ReviewClient } from "./connection/reviewClient";
import type { Screenshots } from "./comments/screenshots";

export interface DrawerActions extends CommentActions, EditActions, RoundActions {
  send(): void;
}

/** The batch in the making. Its list scrolls, while the note and Send stay where they are. */
export class Drawer {
  readonly element: HTMLElement;
  private readonly list = new KeyedList(element("ul"));
  private readonly rounds = new KeyedList(element("ul", { "aria-label": "Earlier rounds" }));
  private readonly pastRounds: PastRounds;
  private readonly images = element("div");
  private readonly unsavedText = element("span");
  private readonly unsaved = element(
    "p",
    { class: "agent-notice" },
    this.unsavedText,
    " ",
    button("link", () => this.client.ask({ type: "saveFiles" }), "Save now"),
  );
  private readonly empty = element(
    "p",
    { class: "empty" },
    "Select text on the page, or point at a block, to comment on it. Switch to Edit to change it yourself.",
  );
  private readonly note = element("textarea", {
    "aria-label": "Overall note",
    placeholder: "Overall note",
  });
  private readonly summary = element("span", { class: "hint" });
  private readonly sendButton: HTMLButtonElement;
  private readonly endButton: HTMLButtonElement;
  private readonly revertButton = button("secondary", () => this.editing.revertAll(), "Revert all");
  private readonly notice: AgentNotice;

  constructor(
    private readonly client: ReviewClient,
    private readonly editing: Editing,
    private readonly screenshots: Screenshots,
    private readonly agentReviews: AgentReviews,
    private readonly actions: DrawerActions,
  ) {
    this.pastRounds = new PastRounds(actions);
    screenshots.acceptIn(this.note, () => null);
    this.notice = new AgentNotice((text) => client.ask({ type: "writeClipboard", text }));
    this.sendButton = button("primary", () => actions.send(), icon("send"), "Send to agent");
    this.sendButton.title = `${MODIFIER}+Enter in the note`;
    this.endButton = button(
      "secondary",
      () => client.change({ type: "end", ended: true }),
      "End review",
    );
    this.revertButton.title = "Take back every unsent edit. This can be undone.";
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
      element(
        "div",
        { class: "list" },
        agentReviews.decisions.element,
        this.empty,
        this.list.element,
        agentReviews.reviews.element,
        this.rounds.element,
      ),
      element(
        "footer",
        {},
        this.notice.element,
        this.unsaved,
        this.note,
        this.images,
        this.summary,
        element("div", { class: "row" }, this.endButton, this.revertButton, this.sendButton),
      ),
    );
  }

  focusNote(): void {
    this.note.focus();
  }

  /** `offPage` are the comments with no source range whose text is not on the page now. */
  show(view: ReviewView, offPage: ReadonlySet<string>): void {
    const comments = view.comments.filter(hasContent);
    const { conflicts, held } = this.editing;
    const cards = [
      ...comments.map((comment) => ({
        ...comment,
        item: this.commentItem(comment, offPage.has(comment.id)),
      })),
      ...view.edits.map((edit) => ({
        ...edit,
        item: this.editItem(edit, view, conflicts.get(edit.id)),
      })),
    ];
    const rank = ({ id, line }: (typeof cards)[number]): number =>
      conflicts.has(id) ? 0 : (line ?? Number.MAX_VALUE);
    const files = [...new Set(cards.map(({ file }) => file))];
    this.list.show(
      files.flatMap((file) => [
        ...(files.length > 1 || file !== view.page.file
          ? [heading(view.files[file]?.name ?? file)]
          : []),
        ...cards
          .filter((card) => card.file === file)
          .sort((a, b) => rank(a) - rank(b))
          .map(({ item }) => item),
      ]),
    );
    this.rounds.show(this.pastRounds.items(this.client.rounds));
    this.agentReviews.show();
    this.empty.hidden =
      cards.length + this.client.rounds.length + this.client.ledgers.length > 0 ||
      view.page.kind === "code";
    this.screenshots.showIn(this.images, view.images, null);
    this.unsaved.hidden = view.unsaved.length === 0;
    const unsaved = view.unsaved.map((file) => view.files[file]?.name).join(", ");
    setText(this.unsavedText, `The agent cannot see your unsaved changes to ${unsaved}.`);
    this.notice.show(view);
    setValue(this.note, view.note);

    const { sending } = this.client;
    const count = comments.filter(
      (comment) => isUnsent(comment) || (comment.id === view.composing && comment.draft?.trim()),
    ).length;
    const unsentEdits = view.edits.filter((edit) => edit.sentIn === null).length;
    const edits = unsentEdits - held.length;
    this.revertButton.disabled = unsentEdits === 0;
    // Typing during a Send would bring the sent note back with the next keystroke.
    this.note.readOnly = sending;
    this.sendButton.disabled =
      sending || (count + edits + view.images.length === 0 && !view.note.trim());
    this.endButton.disabled = view.ended;
    const going = [
      count > 0 && plural(count, "comment"),
      edits > 0 && plural(edits, "edit"),
    ].filter(Boolean);
    setText(
      this.summary,
      sending ? "Sending…" : going.length > 0 ? `${going.join(" and ")} to send` : "",
    );
  }

  private editItem(edit: EditView, view: ReviewView, conflict?: Conflict): Item {
    const subject = view.pins[pinsOf(edit)[0] ?? ""]?.subject;
    return {
      key: edit.id,
      data: [edit, subject, conflict],
      render: () => editCard(edit, subject, conflict, this.actions),
    };
  }

  private commentItem(comment: CommentView, offPage: boolean): Item {
    return {
      key: comment.id,
      data: [{ ...comment, placement: null }, offPage],
      render: () =>
        commentCard(comment, offPage, this.actions, this.screenshots.thumbnails(comment.images)),
    };
  }
}

function heading(name: string): Item {
  return { key: name, data: name, render: () => element("li", { class: "page-name" }, name) };
}
