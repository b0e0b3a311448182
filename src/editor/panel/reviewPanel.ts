import * as vscode from "vscode";
import { requireFinding } from "../../agentReviews/engine/rounds";
import { titleOf } from "../../common/urls";
import type { Finish, HostMessage } from "../../contract/panel/panelMessages";
import { sourceOfPick } from "../../reviews/places/fromSource";
import { pinOf } from "../../reviews/places/pinOf";
import type { Session } from "../../reviews/session";
import type { Host } from "../../server/host";
import { PanelConnection, type EditorRequest } from "../../server/panel/panelConnection";
import { panelHtml } from "../../server/panel/panelHtml";
import { sourceFileOf } from "../../targets/file/documents";
import { reporting } from "../commands";
import { Owner } from "../disposables";
import { besidePanel, openDocument, openNotebook, toRange } from "../files";
import { showSource } from "../showSource";
import { rangeOf } from "../source/annotation";
import { openFile } from "./openFile";
import { ScrollSync } from "./scrollSync";
import { openDiff } from "./sentText";

/** The webview of one review. A new panel and a restored one are both made here. */
export class ReviewPanel extends Owner {
  private connection: PanelConnection;
  private hasView = false;
  private isClosed = false;
  /** Messages that wait until the panel has received its first view of the review. */
  private waiting: HostMessage[] = [];
  private readonly scrollSync = this.own(
    new ScrollSync({
      session: () => this.session,
      file: () => this.connection.shown.file,
      post: (message) => this.post(message),
    }),
  );

  constructor(
    readonly panel: vscode.WebviewPanel,
    public session: Session,
    private readonly host: Host,
    private readonly extensionUri: vscode.Uri,
  ) {
    super();
    this.connection = this.connect();
    this.own(panel.webview.onDidReceiveMessage((data) => this.connection.receive(data)));
    this.own(panel.onDidDispose(() => this.closed()));
    this.own(() => this.connection.dispose());
    this.load();
  }

  /**
   * Connects the panel to a new session, after the review was renamed or came back from another
   * host.
   */
  attach(session: Session): void {
    if (session === this.session) return;
    const renamed = session.id !== this.session.id;
    this.session = session;
    this.connection.dispose();
    this.connection = this.connect();
    if (renamed) this.load();
    else this.post({ type: "resync" });
  }

  showItem(id: string, open: boolean): void {
    this.postWhenReady({ type: "showItem", id, open });
  }

  offerReviewers(): void {
    this.postWhenReady({ type: "showOffer" });
  }

  finish(how: Finish): void {
    this.panel.reveal(undefined, true);
    this.postWhenReady({ type: "finish", how });
  }

  /** Shows a range in the source editor, without scrolling the page along with it. */
  async reveal(file: string, range: vscode.Range): Promise<void> {
    this.scrollSync.ignoreScrolling();
    await showSource(file, this.panel.viewColumn, range);
    this.scrollSync.ignoreScrolling();
  }

  private closed(): void {
    this.isClosed = true;
    this.connection.saveWaiting();
    this.dispose();
  }

  private postWhenReady(message: HostMessage): void {
    if (this.hasView) this.post(message);
    else this.waiting.push(message);
  }

  private connect(): PanelConnection {
    const { session } = this;
    return new PanelConnection(
      session,
      this.host.pagesOf(session),
      this.host.reviewers,
      (message) => this.post(message),
      (request) => void reporting(() => this.serve(session, request)),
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
    if (this.isClosed) return;
    void this.panel.webview.postMessage(message);
    if (message.type !== "view" || this.hasView) return;
    this.hasView = true;
    for (const waiting of this.waiting.splice(0)) this.post(waiting);
  }

  private async serve(session: Session, request: EditorRequest): Promise<void> {
    switch (request.type) {
      case "revealSource": {
        const pin = pinOf(session, request.id);
        const range = pin && rangeOf(session, pin);
        return range && this.reveal(sourceFileOf(pin), range);
      }
      case "revealPick": {
        const found = await sourceOfPick(session, request.file, request.pick);
        if (found) return this.reveal(found.file, toRange(found.range));
        return void vscode.window.showInformationMessage(
          "No source was found for that. A script may have made it.",
        );
      }
      case "revealFinding": {
        const { ledgers } = this.host.service;
        const { review } = ledgers.find(request.ledger);
        const place = ledgers.places.of(review, requireFinding(review, request.finding));
        return place?.found && this.reveal(place.file, toRange(place.found.range));
      }
      case "openFile":
        this.scrollSync.ignoreScrolling();
        await openFile(request.file, this.panel.viewColumn, request.lines);
        return this.scrollSync.ignoreScrolling();
      case "scrolled":
        return this.scrollSync.pageScrolled(request.file, request.revision, request.place);
      case "openDiff":
        return openDiff(session, request.file, request.since, besidePanel(this.panel.viewColumn));
      case "saveFiles": {
        const { target, comments, edits } = session.review;
        const files = [
          target,
          this.connection.shown.file,
          ...[...comments, ...edits].map(({ file }) => file),
        ];
        for (const file of new Set(files)) {
          await openDocument(file)?.save();
          const notebook = openNotebook(file);
          if (notebook?.isDirty) await notebook.save();
        }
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
