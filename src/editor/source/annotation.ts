/** What a review shows in its source files: feedback that is open, and what is left of earlier rounds. */
import type * as vscode from "vscode";
import type { ReplyView } from "../../contract/panel/rounds";
import type { Pin } from "../../contract/stored/storedReview";
import { isUnsent } from "../../feedback/draftList";
import { standingName, unaskedName, verdictOfEdit } from "../../feedback/labels";
import { isUnresolved, summarise } from "../../feedback/summary";
import { summaryOf, summaryOfWording } from "../../feedback/editSummary";
import { pendingComment } from "../../reviews/batches";
import { pinOf } from "../../reviews/places/pinOf";
import type { Session } from "../../reviews/session";
import { sourceFileOf } from "../../targets/file/documents";
import { nameOfReview, toRange } from "../files";

export interface Annotation {
  reviewId: string;
  reviewName: string;
  id: string;
  kind: "comment" | "edit" | "change";
  text: string;
  /** Such as "Sent" or "Not done". Empty until it is sent. */
  state: string;
  /** Someone still has to act on it. */
  isOpen: boolean;
  /** For an item of an earlier round, its batch. */
  from?: string;
  reply?: ReplyView;
  file: string;
  range: vscode.Range;
}

type Unplaced = Omit<Annotation, "reviewId" | "reviewName" | "file" | "range">;

/** The range of a comment or an edit in the editor's text, which may have unsaved changes. */
export function rangeOf(session: Session, pin: Pin): vscode.Range | undefined {
  const found = session.tracker.find(pin, session.files.latestOf(pin));
  // A comment on a whole file stands at its top, and does not underline all of it.
  const end = pin.subject.wholeFile ? { end_line: 1, end_column: 1 } : {};
  return found && toRange({ ...found.range, ...end });
}

export function labelOf({ text, state }: Annotation): string {
  return state ? `${state}: ${text}` : text;
}

export function annotationsOf(session: Session): Annotation[] {
  const open = inHand(session);
  const past = fromEarlierRounds(session).filter(({ id }) => !open.some((each) => each.id === id));
  const review = { reviewId: session.id, reviewName: nameOfReview(session.review) };
  return [...open, ...past].flatMap((item) => {
    const pin = pinOf(session, item.id);
    const range = pin && rangeOf(session, pin);
    return pin && range ? { ...item, ...review, file: sourceFileOf(pin), range } : [];
  });
}

function inHand({ review }: Session): Unplaced[] {
  const comments = review.comments.flatMap((comment): Unplaced[] => {
    const { id, feedback, removed } = comment;
    // A comment that was removed after the agent got it is still with the agent.
    const sent = comment.sentIn !== null || removed ? pendingComment(review, id) : undefined;
    if (!sent && !isUnsent(comment)) return [];
    const text = (sent?.feedback ?? feedback) || "A screenshot";
    return [
      { id, kind: "comment", text, state: sent ? "Sent" : "", isOpen: true, reply: sent?.reply },
    ];
  });
  const edits = review.edits.map((edit): Unplaced => {
    const state = edit.sentIn ? "Sent" : "";
    return { id: edit.id, kind: "edit", text: summaryOf(edit), state, isOpen: true };
  });
  return [...comments, ...edits];
}

function fromEarlierRounds({ rounds }: Session): Unplaced[] {
  const { notDone, unasked, answered, done } = summarise(rounds.retrospect.rounds);
  const items = [...notDone, ...answered, ...done]
    .filter((entry) => isUnresolved(entry) || (entry.item.reply?.text && !entry.item.settled))
    .map((entry): Unplaced => {
      const { item } = entry;
      const shared = {
        id: item.id,
        isOpen: isUnresolved(entry),
        from: entry.round.id,
        reply: item.reply,
      };
      if (!("feedback" in item))
        return {
          ...shared,
          kind: "edit",
          text: summaryOfWording(item),
          state: verdictOfEdit(item),
        };
      return {
        ...shared,
        kind: "comment",
        text: item.feedback || "A screenshot",
        state: standingName(item),
      };
    });
  const changes = unasked.filter(isUnresolved).map(({ item, round }): Unplaced => {
    const text = [unaskedName(item), (item.after || item.before).trim()]
      .filter(Boolean)
      .join(" · ");
    return {
      id: item.id,
      kind: "change",
      text,
      state: "Not asked for",
      isOpen: true,
      from: round.id,
    };
  });
  return [...items, ...changes];
}
