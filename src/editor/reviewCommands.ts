/**
 * Commands that act on one review: the one chosen in the Reviews view, or else the last one in
 * front.
 */
import * as vscode from "vscode";
import { randomId } from "../common/ids";
import { listenPrompt } from "../reviews/agent/commands";
import { unsentEdits } from "../reviews/batches";
import { applyChange } from "../reviews/changing/applyChange";
import { pinOf } from "../reviews/places/pinOf";
import type { ReviewService } from "../reviews/reviewService";
import type { Session } from "../reviews/session";
import { command } from "./commands";
import { fileOf, showSource } from "./files";
import type { Row } from "./overview/treeRow";
import type { Panels } from "./panel/panels";
import type { Annotation, Annotations } from "./source/annotations";

export function reviewCommands(
  service: ReviewService,
  panels: Panels,
  annotations: Annotations,
): vscode.Disposable {
  const chosenReview = (row?: Partial<Row>): Session => {
    const session = row?.contextValue === "review" ? service.find(row.id ?? "") : panels.current;
    if (session) return session;
    throw new Error("No review is open. Open one, or comment on a line of a file.");
  };
  let lastShown: string | undefined;
  const step = async (by: 1 | -1): Promise<void> => {
    const { id } = chosenReview();
    const next = neighbour(
      annotations.all.filter(({ reviewId }) => reviewId === id),
      by,
      lastShown,
    );
    if (!next)
      return void vscode.window.showInformationMessage("This review has no open feedback.");
    lastShown = next.id;
    const panel = panels.of(id);
    await (panel
      ? panel.reveal(next.file, next.range)
      : showSource(next.file, undefined, next.range));
    panel?.showItem(next.id, false);
  };
  const offerKeys = (): void =>
    void vscode.commands.executeCommand(
      "setContext",
      "docReview.hasReview",
      Boolean(panels.current),
    );
  return vscode.Disposable.from(
    new vscode.Disposable(service.changed.listen(offerKeys)),
    new vscode.Disposable(panels.focused.listen(offerKeys)),
    command("docReview.send", (row?: Row) => send(chosenReview(row), panels)),
    command("docReview.end", (row?: Row) =>
      applyChange(chosenReview(row), { type: "end", ended: true }),
    ),
    command("docReview.nextFeedback", () => step(1)),
    command("docReview.previousFeedback", () => step(-1)),
  );
}

/**
 * The next or previous feedback. It starts at the cursor if that file has any, and wraps around.
 */
function neighbour(all: Annotation[], by: 1 | -1, lastShown?: string): Annotation | undefined {
  const editor = vscode.window.activeTextEditor;
  const items = by > 0 ? all : all.toReversed();
  const here = items.filter(({ file }) => editor && file === fileOf(editor.document));
  const last = items.find(({ id }) => id === lastShown);
  const isAtLast =
    last && (!editor || (here.includes(last) && editor.selection.isEqual(last.range)));
  const ahead = isAtLast
    ? undefined
    : here.find(({ range }) => editor && range.start.compareTo(editor.selection.start) * by >= 0);
  const from = isAtLast ? last : here.at(-1);
  return ahead ?? items[((from ? items.indexOf(from) : -1) + 1) % items.length];
}

async function send(session: Session, panels: Panels): Promise<void> {
  const panel = panels.of(session.id);
  if (panel) return panel.send();
  // With no panel, the person cannot settle a conflict, so edits that have one are not sent.
  const edits = unsentEdits(session.review);
  const contested = edits.filter((edit) => {
    const pin = pinOf(session, edit.id);
    const isGone = pin && session.review.pins[edit.from ?? ""]?.origin && !pin.origin;
    return !edit.adrift && (edit.overtaken !== undefined || isGone);
  });
  const held = edits
    .filter(({ group }) => contested.some((edit) => edit.group === group))
    .map(({ id }) => id);
  const hasAgent = session.agent.state !== "not-listening";
  await applyChange(session, { type: "send", batchId: randomId("b"), offPage: [], held });
  if (hasAgent) return;
  const message = "The batch is saved. No agent is listening yet.";
  void vscode.window.showInformationMessage(message, "Copy Prompt").then(async (choice) => {
    if (choice) await vscode.env.clipboard.writeText(listenPrompt(session.review));
  });
}
