import { randomId } from "../../../src/common/ids";
import type { Box } from "../../../src/contract/page/pageLayout";
import type { CommentView } from "../../../src/contract/panel/panelMessages";
import type { Pick } from "../../../src/contract/places";
import { hasContent } from "../../../src/feedback/draftList";
import type { ReviewClient } from "../connection/reviewClient";
import { Watched } from "../ui/watched";

/** Writing and removing comments. Each keystroke is stored as a draft, so closing loses nothing. */
export class Commenting {
  /** Where the open comment's text is on the stage. Null when it is not on the page. */
  readonly anchor = new Watched<Box | null>(null);

  constructor(
    private readonly client: ReviewClient,
    private readonly closed: () => void,
  ) {}

  /** The comment that is open in the composer. */
  get current(): CommentView | undefined {
    const { view } = this.client;
    return view?.comments.find(({ id }) => id === view.composing);
  }

  start(file: string, pick: Pick, anchor: Box | null): void {
    // A user who moves on to the next comment is done with this one.
    this.save();
    this.client.change({ type: "start", id: randomId("c"), file, pick });
    this.anchor.set(anchor);
  }

  open(id: string): void {
    this.client.change({ type: "compose", id });
  }

  type(id: string, text: string): void {
    this.client.change({ type: "type", id, text });
  }

  save(): void {
    const { current } = this;
    if (!current || !latestText(current).trim()) return;
    this.client.change({ type: "save", id: current.id, text: latestText(current) });
    this.closed();
  }

  close(): void {
    if (!this.current) return;
    this.client.change({ type: "compose", id: null });
    this.closed();
  }

  /** A click elsewhere closes the composer, unless it has text to save. */
  closeIfUntouched(): void {
    if (this.current?.draft === null) this.client.change({ type: "compose", id: null });
  }

  removeCurrent(): void {
    if (this.current) this.setRemoved(this.current.id, true);
    this.closed();
  }

  setRemoved(id: string, removed: boolean): void {
    this.client.change({ type: "remove", id, removed });
  }

  discardDraft({ id, feedback }: CommentView): void {
    this.type(id, feedback);
  }
}

export function latestText({ draft, feedback }: CommentView): string {
  return draft ?? feedback;
}

/** A sent comment cannot be taken back, and an empty one goes away by itself. */
export function isRemovable(comment: CommentView): boolean {
  return comment.sentIn === null && hasContent(comment);
}
