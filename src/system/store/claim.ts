/**
 * Moves a review to another store, or to a file's new name. The old copy is deleted last, so a
 * crash can leave two copies but never none.
 */
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { STORE_FORMAT } from "../../common/version";
import { storedReview, type StoredReview } from "../../contract/stored/storedReview";
import { writeDurably } from "../files/durable";
import { withLock } from "../files/lock";
import { expectSlowWork } from "../files/lockRenewal";
import { readJsonUnlessDamaged } from "../files/readJson";
import { inheritUnknown, toStoredJson } from "../files/unknownFields";
import { readReview } from "./readReview";
import { ReviewStore } from "./reviewStore";
import { readTarget, reviewFile, reviewFolder, reviewId, targetFile } from "./targets";
import type { ReviewName, TargetRecord } from "./targets";

/** What this version keeps in a review's folder. The last two are caches, and are not moved. */
const KNOWN_ENTRIES = ["review.json", "snapshots", "shown", "batches"];

/** Moves a target's review into `record.store`, or starts one there. A target has only one. */
export function claimReview(
  record: TargetRecord,
  settings: Partial<Pick<StoredReview, "root" | "host" | "base">>,
): Promise<ReviewStore> {
  const id = reviewId(record);
  const store = new ReviewStore(reviewFolder(record));
  return withLock(targetFile(id), async () => {
    const previous = new ReviewStore(reviewFolder(readTarget(id) ?? record));
    const moves = previous.folder !== store.folder;
    await withLock(previous.folder, async (oldFiles) => {
      const found = readReview(previous.folder) ?? readReview(store.folder) ?? newReview(record);
      const review = { ...found, ...settings };
      if (moves) {
        await withLock(store.folder, async (files) => {
          // Throws if a newer version has left a review here, which must not be overwritten.
          readJsonUnlessDamaged(reviewFile(store.folder), storedReview);
          await store.write(files, review, previous.allSnapshots());
          copyUnknownFiles(previous.folder, store.folder);
        });
      } else await store.write(oldFiles, review, new Map());
      await register(record);
      if (moves) oldFiles.remove(previous.folder);
    });
    return store;
  });
}

/**
 * Moves a review to its file's new name. That name may have a review already, so `merge` puts the
 * old review into the one that is there, or into a blank one. `merge` may run twice.
 */
export async function renameReview(
  record: TargetRecord,
  target: string,
  merge: (into: StoredReview, old: StoredReview) => void,
): Promise<void> {
  const previous = new ReviewStore(reviewFolder(record));
  const store = await claimReview({ ...record, target }, {});
  await withLock(previous.folder, async (files) => {
    await store.update((review, snapshots) => {
      merge(review, previous.read());
      for (const [revision, text] of previous.allSnapshots()) snapshots.set(revision, text);
    });
    copyUnknownFiles(previous.folder, store.folder);
    await register({ ...record, renamedTo: target });
    files.remove(previous.folder);
  });
}

/** Deletes a review and the record of where it was, unless `check` throws. */
export function deleteReview(
  id: string,
  folder: string,
  check: (review: StoredReview) => void,
): Promise<StoredReview> {
  return withLock(targetFile(id), (records) =>
    withLock(folder, (files) => {
      const review = new ReviewStore(folder).read();
      check(review);
      files.remove(folder);
      records.remove(targetFile(id));
      return Promise.resolve(review);
    }),
  );
}

function register(record: TargetRecord): Promise<void> {
  const id = reviewId(record);
  const stored = { ...record, format: STORE_FORMAT };
  inheritUnknown(stored, readTarget(id));
  return writeDurably(targetFile(id), toStoredJson(stored));
}

/** Takes along the files that a newer version keeps beside a review. */
function copyUnknownFiles(from: string, to: string): void {
  for (const name of existsSync(from) ? readdirSync(from) : []) {
    if (KNOWN_ENTRIES.includes(name)) continue;
    expectSlowWork();
    cpSync(join(from, name), join(to, name), { recursive: true, force: false });
  }
}

function newReview({ target, project }: ReviewName): StoredReview {
  return {
    format: STORE_FORMAT,
    target,
    project,
    root: "",
    host: "",
    ended: false,
    note: "",
    images: [],
    composing: null,
    comments: [],
    edits: [],
    pins: {},
    saves: {},
    batches: [],
    forgotten: [],
  };
}
