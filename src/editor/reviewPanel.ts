import * as vscode from "vscode";
import type { HostMessage } from "../contract/panelMessages";
import { titleOf } from "../contract/urls";
import type { Session } from "../review/session";
import type { Host } from "../server/host";
import { PanelConnection, type EditorRequest } from "../server/panelConnection";
import { panelHtml } from "../server/panelHtml";
import type { Annotations } from "./annotations";
import { Owner } from "./disposables";
import { showSource } from "./files";

export const PANEL_TYPE = "docReview.panel";

/** The webview of one review. A new panel and a restored one are both made here. */
export class ReviewPanel extends Owner {
  private connection: PanelConnection;
  private hasView = false;
  private itemToShow?: string;

  constructor(
    readonly panel: vscode.WebviewPanel,
    public session: Session,
    private readonly host: Host,
    private readonly extensionUri: vscode.Uri,
    private readonly annotations: Annotations,
  ) {
    super();
    this.connection = this.connect();
    this.own(panel.webview.onDidReceiveMessage((data) => this.connection.receive(data)));
    this.own(panel.onDidDispose(() => this.dispose()));
    this.own(() => this.connection.dispose());
    this.load();
  }

  /** A review has a new session when it was renamed, or went to another host and came back. */
  attach(session: Session): void {
    if (session === this.session) return;
    const renamed = session.id !== this.session.id;
    this.session = session;
    this.connection.dispose();
    this.connection = this.connect();
    if (renamed) this.load();
    else this.post({ type: "resync" });
  }

  showItem(id: string): void {
    if (this.hasView) this.post({ type: "showItem", id });
    else this.itemToShow = id;
  }

  private connect(): PanelConnection {
    const { session } = this;
    return new PanelConnection(
      session,
      this.host.pageHost(session),
      (message) => this.post(message),
      (request) => void this.serve(session, request),
    );
  }

  private load(): void {
    const { panel, session, extensionUri } = this;
    const { webview } = panel;
    const files = vscode.Uri.joinPath(extensionUri, "dist", "panel");
    this.hasView = false;
    panel.title = `Review ${titleOf(session.review.target)}`;
    panel.iconPath = vscode.Uri.joinPath(extensionUri, "media", "icon.png");
    webview.options = { enableScripts: true, enableForms: true, localResourceRoots: [files] };
    webview.html = panelHtml({
      urlOf: (name) => webview.asWebviewUri(vscode.Uri.joinPath(files, name)).toString(),
      source: webview.cspSource,
      id: session.id,
    });
  }

  private post(message: HostMessage): void {
    void this.panel.webview.postMessage(message);
    if (message.type !== "view" || this.hasView) return;
    this.hasView = true;
    if (this.itemToShow) this.showItem(this.itemToShow);
    this.itemToShow = undefined;
  }

  private async serve(session: Session, request: EditorRequest): Promise<void> {
    switch (request.type) {
      case "revealSource": {
        const pin = session.pinOf(request.id);
        const range = pin && this.annotations.rangeOf(session, pin);
        if (pin && range)
          await showSource(pin.origin?.file ?? pin.file, this.panel.viewColumn, range);
        return;
      }
      case "openExternal":
        return void (await vscode.env.openExternal(vscode.Uri.parse(request.url)));
      case "writeClipboard":
        return vscode.env.clipboard.writeText(request.text);
      case "readClipboard":
        return this.post({ type: "clipboard", text: await vscode.env.clipboard.readText() });
    }
  }
}
