import { applyDraftChange } from "../../feedback/draftList";
import type { ReviewChange } from "../../contract/panel/panelMessages";
import type { StoredReview } from "../../contract/stored/storedReview";
import type { Snapshots } from "../../system/store/reviewStore";
import type { Findings } from "./locateChange";
import { isKnownBatch, sendBatch, unsentEdits } from "../batches";
import { Pinning } from "./pinning";
import { Checker } from "../rounds/checker";
import { dismiss, resend } from "../rounds/history";
import { recordFiles } from "../rounds/roundFiles";
import type { Session } from "../session";

/** Makes one of the person's changes in a review that is being updated. */
export function applyChange(
  session: Session,
  change: ReviewChange,
  {
    review,
    snapshots,
    findings,
  }: { review: StoredReview; snapshots: Snapshots; findings?: Findings },
): void {
  const pinning = new Pinning(session, review, snapshots, findings);
  const documentOf = session.readingFresh();
  const checker = new Checker(review, session.tracker, documentOf);
  switch (change.type) {
    case "send": {
      if (isKnownBatch(review, change.batchId)) return;
      const going = unsentEdits(review).filter(({ id }) => !change.held.includes(id));
      checker.recordLandings(snapshots);
      sendBatch(
        review,
        change.batchId,
        change.offPage,
        going.map((edit) => pinning.sentEdit(edit)),
      );
      session.autosave.settle(review, snapshots);
      return recordFiles(session, review, change.batchId, snapshots);
    }
    case "resend":
      resend(review, change, { checker, documentOf, snapshots });
      return recordFiles(session, review, change.batchId, snapshots);
    case "dismiss":
      return dismiss(review, change);
    case "end":
      review.ended = change.ended;
      return;
    case "edit":
      return pinning.edits(change);
    default:
      return applyDraftChange(review, change, (text, start) => pinning.comment(text, start));
  }
}
