/** Ask Fresh Reviewers in the editor, and the buttons of its rows in the Reviews view. */
import * as vscode from "vscode";
import { CHANGE_WORD } from "../common/urls";
import { clearFindings, markFindings } from "../reviews/asking/handling";
import type { Session } from "../reviews/session";
import type { Host } from "../server/host";
import { chooseFile } from "./choosing";
import { command } from "./commands";
import { rowCommand, type Row } from "./overview/treeRow";
import type { Panels } from "./panel/panels";

/** The Explorer gives a file or a folder, and the Source Control view a repository. */
type Source = vscode.Uri | { rootUri?: vscode.Uri } | undefined;

export function askCommands(host: Host, panels: Panels): vscode.Disposable {
  const { reviewers } = host;
  const open = (target: string, project?: string): Promise<Session> => {
    const refusal = reviewers.refusal(target);
    if (refusal) throw refusal;
    return host.open(target, project);
  };
  const reviewOf = async (source: Source): Promise<Session | undefined> => {
    if (source && "rootUri" in source) return open(CHANGE_WORD, source.rootUri?.fsPath);
    if (!source && panels.active) return panels.active;
    const uri = source instanceof vscode.Uri ? source : await chooseFile();
    if (uri && uri.scheme !== "file")
      throw new Error("Reviewers can read only a file on disk. Save it first.");
    return uri && open(uri.fsPath);
  };
  const mark = ({ id }: Row, as: "dismissed" | null): Promise<void> => {
    const [ledger = "", finding = ""] = id.split("/");
    return markFindings(reviewers.ledgers, ledger, [finding], as);
  };
  let wasReading = false;
  const stopListening = reviewers.changed.listen(() => {
    const isReading = reviewers.runs.size > 0;
    if (isReading !== wasReading)
      void vscode.commands.executeCommand("setContext", "docReview.isReading", isReading);
    wasReading = isReading;
  });
  return vscode.Disposable.from(
    new vscode.Disposable(stopListening),
    // A page can press the editor's shortcuts, so the command itself must start nothing.
    command("docReview.askReviewers", async (source: Source) => {
      const session = await reviewOf(source);
      if (session) (await panels.present(session, false)).offerReviewers();
    }),
    rowCommand("docReview.cancelReviewers", (row?: Row) => {
      for (const [target, { folder }] of reviewers.runs)
        if (!row || row.id === folder) reviewers.cancel(target);
    }),
    rowCommand("docReview.dismissFinding", (row: Row) => mark(row, "dismissed")),
    rowCommand("docReview.restoreFinding", (row: Row) => mark(row, null)),
    rowCommand("docReview.clearFindings", ({ id }: Row) => clearFindings(reviewers.ledgers, id)),
  );
}
