/** The record of what autosave wrote, from which a file is told apart into its base and our edits. */
import type { Save, StoredReview } from "../contract/storedReview";
import { revisionOf } from "../documents/document";
import { applySplices } from "../documents/splice/splice";
import { unapply, type Layers, type Unapplied } from "../documents/splice/unapply";
import type { ReviewStore, Snapshots } from "../store/reviewStore";

/** `fromBuffer` says that the text is the editor's, or was saved from it. */
export function layersOf(
  store: ReviewStore,
  saves: readonly Save[],
  text: string,
  fromBuffer: boolean,
): Unapplied {
  const revision = revisionOf(text);
  const save =
    saves.find(({ written }) => written === revision) ??
    saves.find(({ inBuffer }) => fromBuffer || !inBuffer);
  const base = save && store.snapshot(save.base);
  return unapply(
    save && base !== undefined ? { base, splices: save.splices } : { base: text, splices: [] },
    text,
  );
}

/**
 * A save is recorded before the file is written, and the one before it is kept, so that whichever
 * of the two a crash leaves on disk is known for ours.
 */
export function recordSave(
  review: StoredReview,
  snapshots: Snapshots,
  file: string,
  { base, splices }: Layers,
  more: Pick<Save, "inBuffer" | "images">,
): void {
  const save = {
    base: revisionOf(base),
    written: revisionOf(applySplices(base, splices)),
    splices,
    ...more,
  };
  const earlier = review.saves[file] ?? [];
  if (JSON.stringify(earlier[0]) === JSON.stringify(save) || splices.length + earlier.length === 0)
    return;
  const lastOnDisk = earlier.find(({ inBuffer }) => !inBuffer);
  review.saves[file] = [...new Set([save, earlier[0], lastOnDisk])].filter(
    (each) => each !== undefined,
  );
  snapshots.set(save.base, base);
}
