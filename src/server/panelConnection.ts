import { messageOf } from "../contract/errors";
import { panelMessage } from "../contract/panelMessages";
import type { HostMessage, PanelMessage, ReviewChange } from "../contract/panelMessages";
import { version } from "../contract/version";
import { reviewView } from "../review/reviewView";
import type { Session } from "../review/session";
import { writeDurably } from "../store/durable";
import { pastedImageFile } from "../store/pastedImages";
import type { PageHost } from "./pageHost";

/** What a panel asks for that only an editor can do. A browser tab does without, or does its own. */
export type EditorRequest = Exclude<PanelMessage, { type: "sync" | "change" | "keepImage" }>;

/** Keeps one panel in step with its session, whatever carries the messages. */
export class PanelConnection {
  readonly dispose: () => void;
  private shown: string;
  private urlOf?: (file: string) => string;
  private lastView = "";
  /** Messages are handled one by one, so that a Send includes all that was typed before it. */
  private queue = Promise.resolve();

  constructor(
    private readonly session: Session,
    private readonly pageHost: PageHost,
    private readonly post: (message: HostMessage) => void,
    private readonly askEditor?: (request: EditorRequest) => void,
  ) {
    this.shown = session.review.target;
    this.dispose = session.changed.listen(() => this.postView());
  }

  receive(data: unknown): void {
    const message = panelMessage.safeParse(data).data;
    if (!message) return;
    this.queue = this.queue
      .then(() => this.handle(message))
      .catch((error: unknown) => this.post({ type: "unavailable", message: messageOf(error) }));
  }

  private async handle(message: PanelMessage): Promise<void> {
    if (message.type === "change") return this.change(message.requestId, message.change);
    if (message.type === "keepImage") return this.keepImage(message.name, message.base64);
    if (message.type !== "sync") return this.askEditor?.(message);
    const { file } = message;
    this.shown = file && this.pageHost.shows(file) ? file : this.session.review.target;
    this.urlOf = await this.pageHost.addresses();
    this.lastView = "";
    this.postView();
  }

  private async change(requestId: string, change: ReviewChange): Promise<void> {
    if ("file" in change && !this.pageHost.shows(change.file)) {
      const error = `${change.file} is not part of this review.`;
      return this.post({ type: "done", requestId, error, final: true });
    }
    try {
      await this.session.apply(change);
      this.post({ type: "done", requestId });
    } catch (error) {
      this.post({ type: "done", requestId, error: messageOf(error) });
    }
  }

  private async keepImage(name: string, base64: string): Promise<void> {
    const error = await writeDurably(
      pastedImageFile(name),
      Buffer.from(base64, "base64"),
      0o644,
    ).catch(messageOf);
    this.post({ type: "imageKept", name, error: error ?? undefined });
  }

  private postView(): void {
    const { closedBecause } = this.session;
    if (closedBecause) return this.post({ type: "unavailable", message: closedBecause });
    if (!this.urlOf) return;
    const view = reviewView(this.session, this.shown, this.urlOf);
    const json = JSON.stringify(view);
    if (json !== this.lastView) this.post({ type: "view", view, version });
    this.lastView = json;
  }
}
