import * as vscode from "vscode";
import { Signal } from "../../common/signal";
import type { Session } from "../../reviews/session";
import type { Host } from "../../server/host";
import { kindOfTarget } from "../../targets/targets";
import { PANEL_TYPE, showSource } from "../files";
import { ReviewPanel } from "./reviewPanel";

/** The review panels of a window: at most one for each review. */
export class Panels {
  /** Fires when another review comes to the front. */
  readonly focused = new Signal();
  private readonly all = new Set<ReviewPanel>();
  private lastId?: string;

  constructor(
    private readonly host: Host,
    private readonly extensionUri: vscode.Uri,
  ) {}

  /** The review that was last in front, unless it has ended. */
  get current(): Session | undefined {
    const running = this.host.service.sessions.filter(({ review }) => !review.ended);
    return this.lastId ? running.find(({ id }) => id === this.lastId) : running.at(-1);
  }

  of(id: string): ReviewPanel | undefined {
    return [...this.all].find((panel) => panel.session.id === id);
  }

  /**
   * Shows a review's page beside its source. If other reviews are open, it goes in their column.
   */
  async present(session: Session, preserveFocus: boolean): Promise<ReviewPanel> {
    const { target } = session.review;
    const source = kindOfTarget(target).sourceOf(target);
    await session.live.take();
    const column = [...this.all].find(({ panel }) => panel.viewColumn)?.panel.viewColumn;
    const sourceColumn = this.of(session.id) || !source ? 1 : await showSource(source, column);
    const existing = this.of(session.id);
    if (existing) {
      existing.attach(session);
      existing.panel.reveal(undefined, preserveFocus);
      this.follow(session.id);
      return existing;
    }
    const where = { viewColumn: column ?? sourceColumn + 1, preserveFocus };
    const options = { retainContextWhenHidden: true };
    return this.adopt(vscode.window.createWebviewPanel(PANEL_TYPE, "", where, options), session);
  }

  async restore(panel: vscode.WebviewPanel, id?: string): Promise<void> {
    const session = id && !this.of(id) ? this.host.service.find(id) : undefined;
    if (!session) return void panel.dispose();
    this.adopt(panel, session);
    await session.live.take();
  }

  /** A renamed review keeps its panel, so that anything the panel has not yet saved is not lost. */
  renamed(oldId: string, newId: string): void {
    const [panel, session] = [this.of(oldId), this.host.service.find(newId)];
    if (panel && session) {
      this.of(newId)?.panel.dispose();
      panel.attach(session);
    }
    if (this.lastId === oldId) this.follow(newId);
  }

  private adopt(panel: vscode.WebviewPanel, session: Session): ReviewPanel {
    const made = new ReviewPanel(panel, session, this.host, this.extensionUri);
    this.all.add(made);
    this.follow(session.id);
    panel.onDidChangeViewState(() => panel.active && this.follow(made.session.id));
    panel.onDidDispose(() => this.all.delete(made));
    return made;
  }

  /** Makes a review the current one. */
  follow(id: string): void {
    this.lastId = id;
    this.focused.emit();
  }
}
