import { randomUUID } from "node:crypto";
import { join } from "node:path";
import * as vscode from "vscode";
import { messageOf } from "../contract/errors";
import { checkUrl, isUrl } from "../contract/urls";
import { ReviewService } from "../review/reviewService";
import type { Session } from "../review/session";
import { DOCUMENT_EXTENSIONS } from "../review/target";
import { Host } from "../server/host";
import { forgetDeadWindows } from "../store/registry";
import { Annotations, SHOW_ITEM } from "./annotations";
import { editorBuffers } from "./buffers";
import { Owner } from "./disposables";
import { inertLabel, showSource, workspaceFolders } from "./files";
import { installLauncher } from "./launcher";
import { PANEL_TYPE, ReviewPanel } from "./reviewPanel";
import { StatusBar } from "./statusBar";

/** A VS Code window as a host of reviews. */
export class EditorHost extends Owner {
  private readonly service: ReviewService;
  private readonly host: Host;
  private readonly annotations: Annotations;
  private readonly statusBar: StatusBar;
  private readonly panels = new Map<string, ReviewPanel>();

  constructor(private readonly context: vscode.ExtensionContext) {
    super();
    const storage = context.storageUri ?? context.globalStorageUri;
    this.service = new ReviewService(
      `editor-${randomUUID()}`,
      join(storage.fsPath, "reviews"),
      editorBuffers,
    );
    this.host = this.own(
      new Host(this.service, {
        kind: "editor",
        assets: context.asAbsolutePath("dist"),
        folders: workspaceFolders,
        trusted: () => vscode.workspace.isTrusted,
        externalUrl: async (url) =>
          (await vscode.env.asExternalUri(vscode.Uri.parse(url))).toString(true),
        present: async (session, show) => {
          // An agent opened this, so the keyboard stays where the person had it.
          if (show) await this.present(session, true);
          return undefined;
        },
      }),
    );
    this.own(() => this.host.closeSessions("The window is closing."));
    this.annotations = this.own(new Annotations(this.service));
    this.statusBar = this.own(new StatusBar(this.service));
  }

  async start(): Promise<void> {
    const { commands, window, workspace } = vscode;
    this.own(
      commands.registerCommand("docReview.open", (uri?: unknown) =>
        reporting(() => this.open(uri)),
      ),
    );
    this.own(commands.registerCommand("docReview.openUrl", () => reporting(() => this.openUrl())));
    this.own(
      commands.registerCommand(SHOW_ITEM, (target: string, id?: string) =>
        reporting(() => this.showItem(target, id)),
      ),
    );
    this.own(
      window.registerWebviewPanelSerializer(PANEL_TYPE, {
        deserializeWebviewPanel: (panel, state?: { target?: string }) =>
          reporting(() => this.restore(panel, state?.target)),
      }),
    );
    await this.host.start();
    this.own(
      window.onDidChangeWindowState(
        ({ focused }) => focused && reporting(() => this.host.register(true)),
      ),
    );
    this.own(workspace.onDidChangeWorkspaceFolders(() => reporting(() => this.host.register())));
    forgetDeadWindows();
    this.service.resumeUnfinished();
    await Promise.all([
      reporting(() => this.host.register(true)),
      reporting(() => installLauncher(this.context)),
    ]);
  }

  private async open(argument: unknown): Promise<void> {
    if (typeof argument === "string") return this.openTarget(argument);
    const uri = argument instanceof vscode.Uri ? argument : await chooseFile();
    if (!uri) return;
    if (uri.scheme !== "file")
      throw new Error("Only a file on disk can be reviewed. Save it first.");
    await this.openTarget(uri.fsPath);
  }

  private async openUrl(): Promise<void> {
    const { workspaceState } = this.context;
    const url = await vscode.window.showInputBox({
      prompt: "The URL of a route on your dev server",
      value: workspaceState.get("lastUrl", "http://localhost:3000/"),
    });
    if (!url) return;
    await workspaceState.update("lastUrl", url);
    await this.openTarget(checkUrl(url.includes("://") ? url.trim() : `http://${url.trim()}`));
  }

  private async openTarget(target: string): Promise<void> {
    this.host.assertMayShow(target);
    await this.present(await this.service.open(target, workspaceFolders()), false);
  }

  private async showItem(target: string, id?: string): Promise<void> {
    const session = this.service.find(target);
    const panel = session && (await this.present(session, false));
    if (id) panel?.showItem(id);
  }

  private restore(panel: vscode.WebviewPanel, target?: string): void {
    const session = target && !this.panels.has(target) ? this.service.find(target) : undefined;
    if (session) this.adopt(panel, session);
    else panel.dispose();
  }

  /** Shows the page beside its source, in the column of any other review. */
  private async present(session: Session, preserveFocus: boolean): Promise<ReviewPanel> {
    const { target } = session.review;
    const column = [...this.panels.values()].find(({ panel }) => panel.viewColumn)?.panel
      .viewColumn;
    const sourceColumn =
      this.panels.has(target) || isUrl(target) ? 1 : await showSource(target, column);
    const existing = this.panels.get(target);
    if (existing) {
      existing.attach(session, this.host.pageHost(session));
      existing.panel.reveal(undefined, preserveFocus);
      return existing;
    }
    const where = { viewColumn: column ?? sourceColumn + 1, preserveFocus };
    const options = { retainContextWhenHidden: true };
    return this.adopt(vscode.window.createWebviewPanel(PANEL_TYPE, "", where, options), session);
  }

  private adopt(panel: vscode.WebviewPanel, session: Session): ReviewPanel {
    const { target } = session.review;
    const made = new ReviewPanel(panel, target, this.context.extensionUri, this.annotations);
    made.attach(session, this.host.pageHost(session));
    this.panels.set(target, made);
    this.statusBar.follow(target);
    panel.onDidChangeViewState(() => panel.active && this.statusBar.follow(target));
    panel.onDidDispose(() => this.panels.delete(target));
    return made;
  }
}

/** The file in the active tab, which may be shown by a preview. With none, the person is asked. */
async function chooseFile(): Promise<vscode.Uri | undefined> {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  if (input instanceof vscode.TabInputCustom) return input.uri;
  const filters = {
    "Markdown and HTML": DOCUMENT_EXTENSIONS.map((extension) => extension.slice(1)),
  };
  return (
    vscode.window.activeTextEditor?.document.uri ??
    (await vscode.window.showOpenDialog({ title: "Choose a file to review", filters }))?.[0]
  );
}

async function reporting(work: () => Promise<void> | void): Promise<void> {
  try {
    await work();
  } catch (error) {
    void vscode.window.showErrorMessage(inertLabel(messageOf(error)));
  }
}
