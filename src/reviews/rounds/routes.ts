/**
 * Text that a script makes has no source to check. So we look at the page itself to see whether
 * such an edit was made, and call the result a sighting.
 */
import { isUrl } from "../../common/urls";
import type { SentEdit, StoredReview } from "../../contract/stored/storedReview";
import { compareTexts, collapsed, type Landed } from "../../documents/check/compare";
import type { DocumentOf } from "../../targets/file/documents";

/** A page that has kept fewer of its lines than this may be loading, or in another state. */
const SAME_STATE = 0.6;

/** Whether its words stand in a file, at its origin. */
export function isWritten({ origin, scripted }: SentEdit): boolean {
  return origin !== null && !scripted;
}

export function needsPageText(review: StoredReview, file: string): boolean {
  const sent = review.batches.flatMap(({ edits }) => edits);
  return isUrl(file) || sent.some((edit) => edit.file === file && !isWritten(edit));
}

export function recordSightings(
  review: StoredReview,
  { file, text: now }: { file: string; text: string },
  snapshot: (revision: string) => string | undefined,
  documentOf: DocumentOf,
): void {
  // In a file's page, the edits that are still open are part of the text.
  if (!isUrl(file) && review.edits.some((edit) => edit.file === file)) return;
  for (const batch of review.batches) {
    const then = isUrl(file) ? snapshot(batch.revisions[file] ?? "") : undefined;
    for (const edit of batch.edits) {
      const { before, after, kind } = edit;
      if (edit.file !== file || kind === "moved" || (isWritten(edit) && !isUrl(file))) continue;
      const landed = sighting({ before, after, then, now });
      // Until the agent is done, the page may just be behind its source.
      if (!landed || (landed !== "applied" && !batch.acknowledgedAt)) continue;
      edit.seen = { landed, revision: (isWritten(edit) && documentOf(edit)?.revision) || "" };
      if (landed === "applied") edit.landed = true;
    }
  }
}

function sighting(texts: {
  before: string;
  after: string;
  then?: string;
  now: string;
}): Landed | undefined {
  const { before, after, then, now } = texts;
  // The page may have been in another state at the Send, with this text out of sight.
  const baseline = then && collapsed(then).includes(collapsed(before)) ? then : before;
  const landed = compareTexts({ before, after, then: baseline, now, saved: false });
  const shown = landed === "applied" ? after : landed === "not-applied" ? before : "";
  if (shown && collapsed(now).includes(collapsed(shown))) return landed;
  // Missing text proves something only if the rest of the page is as it was.
  const [old, fresh] = [then?.split("\n") ?? [], new Set(now.split("\n"))];
  const others = old.filter((line) => !before || !line.includes(before));
  const kept = others.filter((line) => fresh.has(line));
  return kept.length > 0 && kept.length >= others.length * SAME_STATE ? landed : undefined;
}
