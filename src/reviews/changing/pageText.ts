import { recordSightings } from "../rounds/routes";
import type { Session } from "../session";

/** Notes what a page that scripts make says now, which is how its sent edits are checked. */
export async function notePageText(session: Session, file: string, text: string): Promise<void> {
  const { live, pages, files } = session;
  pages.texts.set(file, text);
  if (live.review.batches.length === 0) return;
  const snapshot = (revision: string): string | undefined => live.store.snapshot(revision);
  await live.update((review) =>
    recordSightings(review, { file, text }, snapshot, files.readingFresh()),
  );
}
