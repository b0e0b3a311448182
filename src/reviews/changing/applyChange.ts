import type { ReviewChange } from "../../contract/panel/panelMessages";
import type { StoredReview } from "../../contract/stored/storedReview";
import { applyDraftChange } from "../../feedback/draftList";
import type { Snapshots } from "../../system/store/reviewStore";
import { isKnownBatch, sendBatch, unsentEdits } from "../batches";
import type { ReviewContext } from "../context";
import { Checker } from "../rounds/checker";
import { dismiss, resend } from "../rounds/history";
import { recordFiles } from "../rounds/roundFiles";
import type { Session } from "../session";
import { locateChange, type Findings } from "./locateChange";
import { Pinning } from "./pinning";

/** Stores one of the person's changes, such as a keystroke or a Send, and has its edits saved. */
export async function applyChange(session: Session, change: ReviewChange): Promise<void> {
  const { live, autosave } = session;
  const update = async (): Promise<void> => {
    // Feedback with no source is still feedback, so a search that fails must not refuse it.
    const findings = await locateChange(live.review, change).catch(() => undefined);
    await live.update((review, snapshots) =>
      changeReview(session, change, { review, snapshots, findings }),
    );
  };
  if (change.type === "edit") return autosave.after(change, update);
  if (change.type === "send") await autosave.waitForOthers();
  // These two read the file, which must have the last keystroke in it by then.
  return change.type === "send" || change.type === "start"
    ? autosave.exclusively(update)
    : update();
}

/** Runs under the store's lock, on the review that is about to be written. */
function changeReview(
  context: ReviewContext,
  change: ReviewChange,
  {
    review,
    snapshots,
    findings,
  }: { review: StoredReview; snapshots: Snapshots; findings?: Findings },
): void {
  const pinning = new Pinning(context, review, snapshots, findings);
  const documentOf = context.files.readingFresh();
  const checker = new Checker(review, context.tracker, documentOf);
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
      context.saved.settle(review, snapshots);
      return recordFiles(context, review, change.batchId, snapshots);
    }
    case "resend":
      resend(review, change, { checker, documentOf, snapshots });
      return recordFiles(context, review, change.batchId, snapshots);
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
