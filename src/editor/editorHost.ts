import { basename, dirname, join } from "node:path";
import * as vscode from "vscode";
import { installedReviewers } from "../agents/reviewers/installed";
import { CHANGE_WORD } from "../common/urls";
import { fileTypeOf } from "../documents/formats/fileTypes";
import { ReviewService } from "../reviews/reviewService";
import type { HostIdentity } from "../server/endpoint";
import { Host } from "../server/host";
import { canonicalPath } from "../system/files/paths";
import { askCommands } from "./askCommands";
import { chooseApp, chooseFile, chooseRepository } from "./choosing";
import { command } from "./commands";
import { Owner } from "./disposables";
import { workspaceFolders } from "./files";
import { finishCommands } from "./finishCommands";
import { ledgerCommands } from "./overview/ledgerRows";
import { ReviewsView } from "./overview/reviewsView";
import { StatusBar } from "./overview/statusBar";
import { Panels } from "./panel/panels";
import { provideSentText } from "./panel/sentText";
import { setUpSkills } from "./setup/agentSetup";
import { removeFromAgent, setUpAgent } from "./setup/oneAgent";
import { exampleFile, followFirstSteps } from "./setup/walkthrough";
import { Annotations, SHOW_ITEM } from "./source/annotations";
import { editorBuffers } from "./source/buffers";
import { Findings } from "./source/findings";
import { Threads } from "./source/threads";
import { copyToFile } from "./source/untitled";
import { stepCommands } from "./stepCommands";

/**
 * Makes a VS Code window a host: a process that shows reviews and answers agents. `Standby` creates
 * it when the first review is needed. This folder has all the code that uses `vscode`:
 *
 * - `panel`: the webview that shows the rendered page.
 * - `source`: comments, edits and findings in the source editor.
 * - `overview`: the Reviews view and the status bar.
 * - `setup`: the `doc-review` command, the skills and the walkthrough.
 *
 * A session is a review that is open in this process. A ledger is the record of a review that
 * agents run, and a finding is a problem that one of its reviewers reported.
 */
export class EditorHost extends Owner {
  private readonly service: ReviewService;
  readonly host: Host;
  readonly panels: Panels;

  constructor(
    private readonly context: vscode.ExtensionContext,
    { id, kind, assets, store }: HostIdentity,
    comments: vscode.CommentController,
  ) {
    super();
    this.service = new ReviewService(id, store, assets, editorBuffers);
    this.host = this.own(
      new Host(this.service, {
        kind,
        assets,
        folders: workspaceFolders,
        trusted: () => vscode.workspace.isTrusted,
        reviewers: installedReviewers,
        externalUrl: async (url) =>
          (await vscode.env.asExternalUri(vscode.Uri.parse(url))).toString(true),
        present: async (session, show) => {
          // An agent opened this review, so do not take the keyboard focus from the person.
          if (show) await this.panels.present(session, true);
          return undefined;
        },
      }),
    );
    this.own(() => this.host.closeSessions("The window is closing."));
    const annotations = this.own(new Annotations(this.service));
    this.panels = new Panels(this.host, context);
    this.own(new Threads(comments, this.service, annotations, this.panels));
    const findings = this.own(new Findings(this.host.reviewers));
    this.own(ledgerCommands(this.service, findings, this.panels));
    this.own(new ReviewsView(this.service, findings, this.host.reviewers));
    this.own(askCommands(this.host, this.panels));
    this.own(stepCommands(this.service, this.panels, annotations));
    this.own(finishCommands(this.service, this.panels));
    this.own(provideSentText(this.service));
    this.own(new StatusBar(this.service, this.panels));
    this.own(followFirstSteps(this.service));
    this.own(vscode.workspace.onDidChangeWorkspaceFolders(() => this.host.foldersChanged()));
    this.own(
      vscode.workspace.onDidGrantWorkspaceTrust(() => {
        for (const { files } of this.service.sessions) files.reload();
        this.host.reviewers.changed.emit();
      }),
    );
    this.registerCommands();
    this.host.foldersChanged();
    // Windows with no folder share one store, so its reviews may belong to another window.
    if (context.storageUri) this.service.resumeUnfinished();
  }

  private registerCommands(): void {
    const { context } = this;
    this.own(command("docReview.open", (uri?: unknown) => this.open(uri)));
    this.own(
      command("docReview.openChange", async (repository?: { rootUri?: vscode.Uri }) => {
        const folder = repository?.rootUri?.fsPath ?? (await chooseRepository());
        if (folder) await this.openTarget(CHANGE_WORD, folder);
      }),
    );
    this.own(command("docReview.openExample", () => this.openTarget(exampleFile(context))));
    this.own(command("docReview.setup", () => setUpSkills(context)));
    this.own(command("docReview.setUpAgent", () => setUpAgent(context)));
    this.own(command("docReview.removeFromAgent", () => removeFromAgent(context)));
    this.own(
      command("docReview.openUrl", async () => {
        const app = await chooseApp(context.workspaceState);
        if (app) await this.openTarget(app.url, app.project);
      }),
    );
    this.own(
      command(SHOW_ITEM, async (reviewId: string, id?: string) => {
        const session = this.service.find(reviewId);
        const panel = session && (await this.panels.present(session, false));
        if (id) panel?.showItem(id, true);
      }),
    );
  }

  private async open(argument: unknown): Promise<void> {
    if (typeof argument === "string") return this.openTarget(argument, workspaceFolders()[0]);
    const uri = argument instanceof vscode.Uri ? argument : await chooseFile();
    if (!uri) return;
    if (uri.scheme === "untitled" && !fileTypeOf(uri.path)?.hasCells) {
      return this.openTarget(await copyToFile(await vscode.workspace.openTextDocument(uri)));
    }
    if (uri.scheme !== "file")
      throw new Error("Only a file on disk can be reviewed. Save it first.");
    await this.openTarget(uri.fsPath);
  }

  private async openTarget(target: string, project?: string): Promise<void> {
    await this.panels.present(await this.host.open(target, project), false);
  }

  async followRenames({ files }: vscode.FileRenameEvent): Promise<void> {
    // Resolve only the folder. The file may be a link, or its name may have changed only in case.
    const entry = ({ fsPath }: vscode.Uri): string =>
      join(canonicalPath(dirname(fsPath)), basename(fsPath));
    for (const { oldUri, newUri } of files.filter(({ newUri }) => newUri.scheme === "file")) {
      const ids = await this.service.rename(entry(oldUri), entry(newUri), workspaceFolders());
      for (const [oldId, newId] of ids) this.panels.renamed(oldId, newId);
    }
  }
}
