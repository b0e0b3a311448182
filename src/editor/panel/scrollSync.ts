import * as vscode from "vscode";
import type { HostMessage } from "../../contract/panel/panelMessages";
import type { ScrollPlace } from "../../contract/places";
import { lineAtPlace, placeAtLine } from "../../reviews/places/fromSource";
import type { Session } from "../../reviews/session";
import { Owner } from "../disposables";
import { fileOf } from "../files";

/**
 * A scroll this soon after our own, or after the text changed, is assumed not to be the person's.
 */
const ECHO_MS = 300;

export interface SyncedPage {
  session(): Session;
  file(): string;
  post(message: HostMessage): void;
}

/** Keeps a panel's page and its source editor at the same place, whichever of them is scrolled. */
export class ScrollSync extends Owner {
  private quietUntil = 0;
  private topLine?: number;

  constructor(private readonly page: SyncedPage) {
    super();
    this.own(
      vscode.window.onDidChangeTextEditorVisibleRanges((event) => this.sourceScrolled(event)),
    );
    this.own(
      vscode.workspace.onDidChangeTextDocument(
        ({ document }) => fileOf(document) === page.file() && this.ignoreScrolling(),
      ),
    );
  }

  ignoreScrolling(): void {
    this.quietUntil = Date.now() + ECHO_MS;
  }

  pageScrolled(file: string, revision: string, place: ScrollPlace | null): void {
    const document = isOn() && this.page.session().pages.recent(file, revision);
    if (!document) return;
    const line = lineAtPlace(document, place);
    for (const editor of vscode.window.visibleTextEditors) {
      if (fileOf(editor.document) !== file) continue;
      this.ignoreScrolling();
      editor.revealRange(new vscode.Range(line, 0, line, 0), vscode.TextEditorRevealType.AtTop);
    }
  }

  private sourceScrolled({
    textEditor,
    visibleRanges,
  }: vscode.TextEditorVisibleRangesChangeEvent): void {
    const file = this.page.file();
    if (fileOf(textEditor.document) !== file) return;
    const [earlier, line] = [this.topLine ?? 0, visibleRanges[0]?.start.line ?? 0];
    this.topLine = line;
    if (line === earlier || Date.now() < this.quietUntil || !isOn()) return;
    const document = this.page.session().pages.shown(file);
    const place = document && placeAtLine(document, line);
    if (document && place !== undefined)
      this.page.post({ type: "follow", file, revision: document.revision, place });
  }
}

function isOn(): boolean {
  return vscode.workspace.getConfiguration("docReview").get("scrollSync", true);
}
