import type { Pin } from "../../contract/stored/storedReview";
import { pinsOf } from "../../feedback/editList";
import type { ReviewContext } from "../context";
import { editOrigin } from "./editPlaces";

/** What ties a comment or an edit to its file, whether it is unsent, sent or from an earlier round. */
export function pinOf(context: ReviewContext, id: string): Pin | undefined {
  const { comments, edits, batches, pins } = context.review;
  const edit = edits.find((each) => each.id === id);
  if (!edit) {
    const past = batches.flatMap((batch) => [...batch.comments, ...batch.edits]);
    return [...past, ...comments].findLast((item) => item.id === id);
  }
  const sent = batches
    .find((batch) => batch.id === edit.sentIn)
    ?.edits.find((each) => each.id === id);
  const pin = pins[pinsOf(edit)[0] ?? ""];
  return sent ?? (pin && { ...pin, origin: editOrigin(context, edit) });
}
