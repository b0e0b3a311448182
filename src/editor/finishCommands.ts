/** Send, Approve and End Review. Each says which review it acted on, and what it left behind. */
import * as vscode from "vscode";
import { randomId } from "../common/ids";
import { isDraft, isUnsent, unsentCount, unsentOf } from "../feedback/draftList";
import { describeUnsent, listOf } from "../feedback/words";
import { listenPrompt } from "../reviews/agent/commands";
import { hasFeedback, unsentEdits } from "../reviews/batches";
import { applyChange } from "../reviews/changing/applyChange";
import { pinOf } from "../reviews/places/pinOf";
import type { ReviewService } from "../reviews/reviewService";
import type { Session } from "../reviews/session";
import { sourceFileOf } from "../targets/file/documents";
import { reporting } from "./commands";
import { fileOf, nameOfReview, openDocument } from "./files";
import { rowCommand, type Row } from "./overview/treeRow";
import { NO_REVIEW, type Panels } from "./panel/panels";

const PANEL_WAIT_MS = 5000;

export function finishCommands(service: ReviewService, panels: Panels): vscode.Disposable {
  /** The review that was chosen in the Reviews view, or whose panel or file has the focus. */
  const pointedAt = (row?: Partial<Row>): Session | undefined => {
    if (row?.contextValue === "review") return service.find(row.id ?? "");
    const document = vscode.window.activeTextEditor?.document;
    return panels.active ?? panels.holding(document && fileOf(document));
  };
  const meant = (row?: Partial<Row>): Session => {
    const session = pointedAt(row) ?? panels.current;
    if (session) return session;
    throw new Error(NO_REVIEW);
  };
  return vscode.Disposable.from(
    rowCommand("docReview.send", async (row?: Row) => {
      const waiting = panels.running.filter(({ review }) => unsentCount(review) > 0);
      const isClear =
        row?.contextValue === "review" ||
        waiting.length === 0 ||
        waiting.some((each) => each === pointedAt());
      await sendEach(isClear ? [meant(row)] : await chooseAmong(waiting), panels);
    }),
    rowCommand("docReview.approve", async (row?: Row) =>
      // Always in the panel, since an approval is of what the person has seen there.
      (await panels.present(meant(row), false)).finish("approve"),
    ),
    rowCommand("docReview.end", (row?: Row) => end(meant(row))),
  );
}

async function chooseAmong(waiting: Session[]): Promise<Session[]> {
  if (waiting.length === 1) return waiting;
  const choices = waiting.map((session) => ({
    label: nameOfReview(session.review),
    description: describeUnsent(unsentOf(session.review)),
    sessions: [session],
  }));
  const all = { label: `All ${waiting.length} reviews`, sessions: waiting };
  const title = "Which review do you want to send?";
  return (await vscode.window.showQuickPick([all, ...choices], { title }))?.sessions ?? [];
}

async function sendEach(sessions: Session[], panels: Panels): Promise<void> {
  const others = panels.running.filter(
    (each) => !sessions.includes(each) && unsentCount(each.review) > 0,
  );
  for (const session of sessions) {
    if (!(await send(session, panels))) continue;
    void reporting(async () => {
      const choice = await reportSent(session, others);
      if (choice === "Copy Prompt")
        await vscode.env.clipboard.writeText(listenPrompt(session.review));
      else if (choice) await sendEach(others, panels);
    });
  }
}

/** Answers whether a batch was sent. */
async function send(session: Session, panels: Panels): Promise<boolean> {
  const name = nameOfReview(session.review);
  if (!(await offerToSave(session))) return false;
  const panel = panels.of(session.id);
  // Drafts are shown only in the panel, which asks about them.
  if (panel ?? session.review.comments.some(isDraft)) {
    (panel ?? (await panels.present(session, false))).finish("send");
    return isSentSoon(session);
  }
  if (!hasFeedback(session.review, unsentEdits(session.review)))
    throw new Error(`The review of ${name} has nothing to send. Add a comment first.`);
  await applyChange(session, {
    type: "send",
    batchId: randomId("b"),
    offPage: [],
    held: heldBack(session),
  });
  return true;
}

/** A panel sends at once, unless it has to ask the person something first. */
function isSentSoon(session: Session): Promise<boolean> {
  const before = session.review.batches.at(-1)?.id;
  return new Promise((resolve) => {
    const finish = (isSent: boolean): void => {
      stopListening();
      clearTimeout(timer);
      resolve(isSent);
    };
    const timer = setTimeout(finish, PANEL_WAIT_MS, false);
    const stopListening = session.changed.listen(
      () => session.review.batches.at(-1)?.id !== before && finish(true),
    );
  });
}

function reportSent(session: Session, others: Session[]): Thenable<string | undefined> {
  const { review, agent } = session;
  const { comments = [], edits = [], note = "" } = review.batches.at(-1) ?? {};
  const sent = describeUnsent({
    comments: comments.length,
    edits: edits.length,
    note: note !== "",
  });
  const left = [session, ...others].flatMap((each) => {
    const unsent = describeUnsent(unsentOf(each.review));
    return unsent && `${unsent} in ${nameOfReview(each.review)}`;
  });
  const isAlone = agent.state === "not-listening";
  const message = [
    `Sent ${sent || "a screenshot"} in the review of ${nameOfReview(review)}.`,
    isAlone && "The batch is saved. No agent is listening yet.",
    listOf(left) && `Not sent: ${listOf(left)}.`,
  ];
  const buttons = [
    ...(others.length > 0 ? ["Send the Others"] : []),
    ...(isAlone ? ["Copy Prompt"] : []),
  ];
  return vscode.window.showInformationMessage(message.filter(Boolean).join(" "), ...buttons);
}

/** The agent reads the disk, where a comment on an unsaved line has no place. False means cancel. */
async function offerToSave({ review, files }: Session): Promise<boolean> {
  const items = [
    ...review.comments.filter(isUnsent).map(sourceFileOf),
    ...unsentEdits(review).map(({ file }) => file),
  ];
  const unsaved = [...new Set(items)].filter((file) => files.isUnsaved(file));
  if (unsaved.length === 0) return true;
  const names = listOf(unsaved.map((target) => nameOfReview({ target })));
  const choice = await vscode.window.showWarningMessage(
    `The agent cannot see your unsaved changes to ${names}.`,
    { modal: true },
    "Save and Send",
    "Send Without Saving",
  );
  if (choice === "Save and Send")
    for (const file of unsaved) if (!(await openDocument(file)?.save())) return false;
  return choice !== undefined;
}

/** With no panel, the person cannot settle a conflict, so edits that have one are not sent. */
function heldBack(session: Session): string[] {
  const edits = unsentEdits(session.review);
  const contested = edits.filter((edit) => {
    const pin = pinOf(session, edit.id);
    const isGone = pin && session.review.pins[edit.from ?? ""]?.origin && !pin.origin;
    return !edit.adrift && (edit.overtaken !== undefined || isGone);
  });
  return edits
    .filter(({ group }) => contested.some((edit) => edit.group === group))
    .map(({ id }) => id);
}

async function end(session: Session): Promise<void> {
  const name = nameOfReview(session.review);
  const unsent = describeUnsent(unsentOf(session.review));
  const question = `You have not sent ${unsent} in the review of ${name}.`;
  const options = { modal: true, detail: "It is kept, but the agent stops waiting for it." };
  if (unsent && !(await vscode.window.showWarningMessage(question, options, "End Review Anyway")))
    return;
  await applyChange(session, { type: "end", ended: true });
  void reporting(async () => {
    if (await vscode.window.showInformationMessage(`The review of ${name} has ended.`, "Resume"))
      await applyChange(session, { type: "end", ended: false });
  });
}
