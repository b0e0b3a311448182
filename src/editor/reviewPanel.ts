import * as vscode from "vscode";
import type { HostMessage } from "../contract/panelMessages";
import { titleOf } from "../contract/urls";
import type { Session } from "../review/session";
import type { PageHost } from "../server/pageHost";
import { PanelConnection, type EditorRequest } from "../server/panelConnection";
import { panelHtml } from "../server/panelHtml";
import type { Annotations } from "./annotations";
import { Owner } from "./disposables";
import { showSource } from "./files";

export const PANEL_TYPE = "docReview.panel";

/** The webview of one review. A new panel and a restored one are both made here. */
export class ReviewPanel extends Owner {
  private attached?: { session: Session; connection: PanelConnection };
  private hasView = false;
  private itemToShow?: string;

  constructor(
    readonly panel: vscode.WebviewPanel,
    target: string,
    extensionUri: vscode.Uri,
    private readonly annotations: Annotations,
  ) {
    super();
    const { webview } = panel;
    const files = vscode.Uri.joinPath(extensionUri, "dist", "panel");
    panel.title = `Review ${titleOf(target)}`;
    panel.iconPath = vscode.Uri.joinPath(extensionUri, "media", "icon.png");
    webview.options = { enableScripts: true, enableForms: true, localResourceRoots: [files] };
    this.own(webview.onDidReceiveMessage((data) => this.attached?.connection.receive(data)));
    this.own(panel.onDidDispose(() => this.dispose()));
    this.own(() => this.attached?.connection.dispose());
    webview.html = panelHtml({
      title: panel.title,
      urlOf: (name) => webview.asWebviewUri(vscode.Uri.joinPath(files, name)).toString(),
      source: webview.cspSource,
      target,
    });
  }

  /** A review that went to another host and came back has a new session. */
  attach(session: Session, pageHost: PageHost): void {
    if (this.attached?.session === session) return;
    const earlier = this.attached;
    earlier?.connection.dispose();
    const connection = new PanelConnection(
      session,
      pageHost,
      (message) => this.post(message),
      (request) => void this.serve(session, request),
    );
    this.attached = { session, connection };
    if (earlier) this.post({ type: "resync" });
  }

  showItem(id: string): void {
    if (this.hasView) this.post({ type: "showItem", id });
    else this.itemToShow = id;
  }

  private post(message: HostMessage): void {
    void this.panel.webview.postMessage(message);
    if (message.type !== "view" || this.hasView) return;
    this.hasView = true;
    if (this.itemToShow) this.showItem(this.itemToShow);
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
