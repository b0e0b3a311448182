import { randomUUID } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import * as vscode from "vscode";
import { ledgersNear } from "../agentReviews/engine/directory";
import { errorReply } from "../common/errors";
import { Endpoint } from "../server/endpoint";
import { replyJson } from "../server/loopback";
import { FileWatcher } from "../system/files/fileWatcher";
import { forgetDeadWindows, hostFile } from "../system/store/hosts";
import { command, reporting } from "./commands";
import { Owner } from "./disposables";
import type { EditorHost } from "./editorHost";
import { PANEL_TYPE, workspaceFolders } from "./files";
import { provideCli } from "./setup/agentSetup";
import { offerMcpServer } from "./setup/copilot";
import { Gutter } from "./source/gutter";

interface Manifest {
  contributes: { commands: { command: string }[] };
}

/** The CLI sends these to every window. One with no review can answer without loading the host. */
const ANSWERED_WITHOUT_HOST = ["/api/ping", "/api/status"];

/**
 * The little that runs in a window until a review is needed, so that the extension starts fast. It
 * then loads ("wakes") `EditorHost`, which is a separate bundle.
 */
export class Standby extends Owner {
  private readonly endpoint: Endpoint;
  private readonly gutter = this.own(new Gutter());
  private readonly watcher = this.own(new FileWatcher(() => this.wakeIfWanted()));
  /**
   * Placeholder commands. Each loads the host, which registers the real command, and then runs
   * that.
   */
  private readonly commands: vscode.Disposable;
  private host?: Promise<EditorHost>;

  constructor(private readonly context: vscode.ExtensionContext) {
    super();
    const id = `editor-${randomUUID()}`;
    const store = join((context.storageUri ?? context.globalStorageUri).fsPath, "reviews");
    const identity = { id, store, kind: "editor", assets: context.asAbsolutePath("dist") } as const;
    this.endpoint = this.own(new Endpoint(identity, (...exchange) => this.serve(...exchange)));
    this.own(() => rmSync(hostFile(id), { force: true }));
    const { contributes } = context.extension.packageJSON as Manifest;
    const placeholders = contributes.commands.map(({ command: name }) =>
      command(name, async (...args) => {
        await this.wake();
        await vscode.commands.executeCommand(name, ...args);
      }),
    );
    this.commands = this.own(vscode.Disposable.from(...placeholders));
  }

  async start(): Promise<void> {
    const { window, workspace } = vscode;
    const { context, endpoint } = this;
    const withHost = (work: (host: EditorHost) => unknown): Promise<void> =>
      reporting(async () => work(await this.wake()));
    this.own(
      window.registerWebviewPanelSerializer(PANEL_TYPE, {
        deserializeWebviewPanel: (panel, state?: { reviewId?: string }) =>
          withHost((host) => host.panels.restore(panel, state?.reviewId)),
      }),
    );
    this.own(workspace.onDidRenameFiles((event) => withHost((host) => host.followRenames(event))));
    const mcp = offerMcpServer(context);
    if (mcp) this.own(mcp);

    await endpoint.start();
    const register = (focused: boolean): Promise<void> =>
      reporting(() => endpoint.register(workspaceFolders(), focused));
    this.own(onFocusGained(() => void register(true)));
    this.own(workspace.onDidChangeWorkspaceFolders(() => register(false)));
    this.own(workspace.onDidChangeWorkspaceFolders(() => this.wakeIfWanted()));
    forgetDeadWindows();
    this.wakeIfWanted();
    await Promise.all([register(true), reporting(() => provideCli(context))]);
  }

  private wakeIfWanted(): void {
    if (this.host) return;
    const ledgers = ledgersNear(workspaceFolders(), (folder) => this.watcher.add(folder));
    const hasReviews = this.context.storageUri && existsSync(this.endpoint.identity.store);
    if (hasReviews || ledgers.length > 0) void reporting(() => this.wake());
  }

  private wake(): Promise<EditorHost> {
    return (this.host ??= import("./editorHost").then(({ EditorHost }) => {
      this.commands.dispose();
      this.watcher.dispose();
      return this.own(new EditorHost(this.context, this.endpoint.identity, this.gutter.controller));
    }));
  }

  private serve(request: IncomingMessage, response: ServerResponse): void {
    if (!this.host && ANSWERED_WITHOUT_HOST.includes(request.url ?? ""))
      return replyJson(response, 200, { listening: false });
    this.wake().then(
      ({ host }) => host.answer(request, response),
      (error: unknown) => replyJson(response, 500, errorReply(error)),
    );
  }
}

/** The window's state also changes when the person pauses or goes on, which is no new focus. */
function onFocusGained(listener: () => void): vscode.Disposable {
  let hadFocus = vscode.window.state.focused;
  return vscode.window.onDidChangeWindowState(({ focused }) => {
    if (focused && !hadFocus) listener();
    hadFocus = focused;
  });
}
