import { hasContent } from "../../src/feedback/draftList";
import type { Box } from "../../src/contract/page/pageLayout";
import type { CommentView } from "../../src/contract/panel/panelMessages";
import { button, element, iconButton, isSubmit, MODIFIER, setText, setValue } from "./dom";
import { floatBeside } from "./ui/float";
import type { ReviewClient } from "./connection/reviewClient";
import type { Screenshots } from "./comments/screenshots";

/** Where a comment is written. Each keystroke is a draft in the store, so closing loses nothing. */
export class Composer {
  readonly element: HTMLElement;
  private readonly quote = element("blockquote");
  private readonly field = element("textarea", {
    "aria-label": "Comment",
    placeholder: "What should change?",
  });
  private readonly saveButton = button("primary", () => this.save(), "Save");
  private readonly removeButton = iconButton("trash", "Remove", () => this.remove());
  private readonly images = element("div");
  private comment?: CommentView;
  private anchor: Box | null = null;

  constructor(
    private readonly client: ReviewClient,
    private readonly screenshots: Screenshots,
    private readonly onClosed: () => void,
  ) {
    const hint = element("span", { class: "hint" }, `${MODIFIER}+Enter to save`);
    const close = button("secondary", () => this.close(), "Close");
    close.title = "Close, and keep the text as a draft (Escape)";
    this.element = element(
      "section",
      { class: "composer floating", "aria-label": "Composer", hidden: "" },
      this.quote,
      this.field,
      this.images,
      element("div", { class: "row" }, hint, this.removeButton, close, this.saveButton),
    );
    screenshots.acceptIn(this.field, () => this.comment?.id ?? null);
    this.field.addEventListener("input", () => {
      if (this.comment)
        client.change({ type: "type", id: this.comment.id, text: this.field.value });
    });
    this.element.addEventListener("keydown", (event) => {
      if (isSubmit(event)) this.save();
      else if (event.key === "Escape" && !event.isComposing) this.close();
      else return;
      event.preventDefault();
      event.stopPropagation();
    });
    new ResizeObserver(() => this.place()).observe(this.element);
  }

  show(comment: CommentView | undefined): void {
    this.comment = comment;
    this.element.hidden = !comment;
    if (!comment) return;
    setText(this.quote, comment.subject.anchor.quote);
    setValue(this.field, comment.draft ?? comment.feedback);
    this.screenshots.showIn(this.images, comment.images, comment.id);
    this.saveButton.disabled = !this.field.value.trim();
    this.removeButton.hidden = !isRemovable(comment);
  }

  /** Null when the comment's text is not on the page. The composer then waits at the bottom. */
  follow(anchor: Box | null): void {
    this.anchor = anchor;
    this.place();
  }

  focus(): void {
    this.field.focus({ preventScroll: true });
  }

  save(): void {
    if (!this.comment || !this.field.value.trim()) return;
    this.client.change({ type: "save", id: this.comment.id, text: this.field.value });
    this.onClosed();
  }

  close(): void {
    if (!this.comment) return;
    this.client.change({ type: "compose", id: null });
    this.onClosed();
  }

  /** A click elsewhere closes the composer, unless there is something in it to save. */
  closeIfUntouched(): void {
    if (this.comment?.draft === null) this.client.change({ type: "compose", id: null });
  }

  private remove(): void {
    if (this.comment) this.client.change({ type: "remove", id: this.comment.id, removed: true });
    this.onClosed();
  }

  private place(): void {
    const bottom = { x: 0, y: innerHeight, width: innerWidth, height: 0 };
    if (this.comment) void floatBeside(this.element, this.anchor ?? bottom, "bottom-start");
  }
}

/** What the agent has been sent cannot be taken back, and what is empty need not be. */
export function isRemovable(comment: CommentView): boolean {
  return comment.sentIn === null && hasContent(comment);
}
