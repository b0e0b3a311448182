/** Moves reviews between stores and names. The old copy goes last: a crash leaves two, never none. */
import type { StoredReview } from "../../contract/stored/storedReview";
import { STORE_FORMAT } from "../../common/version";
import { writeDurably } from "../files/durable";
import { withLock } from "../files/lock";
import { readReview } from "./readReview";
import { ReviewStore } from "./reviewStore";
import { readTarget, reviewFolder, reviewId, targetFile } from "./targets";
import type { ReviewName, TargetRecord } from "./targets";

/** Makes a store the home of a target's review, which is begun if need be, so that it has one. */
export function claimReview(
  record: TargetRecord,
  settings: Partial<Pick<StoredReview, "root" | "host" | "ended">>,
): Promise<ReviewStore> {
  const id = reviewId(record);
  const store = new ReviewStore(reviewFolder(record));
  return withLock(targetFile(id), async () => {
    const previous = new ReviewStore(reviewFolder(readTarget(id) ?? record));
    const moves = previous.folder !== store.folder;
    await withLock(previous.folder, async (oldDesk) => {
      const found = readReview(previous.folder) ?? readReview(store.folder) ?? newReview(record);
      const review = { ...found, ...settings };
      if (moves) {
        await withLock(store.folder, (desk) => store.write(desk, review, previous.allSnapshots()));
      } else await store.write(oldDesk, review, new Map());
      await register(record);
      if (moves) oldDesk.remove(previous.folder);
    });
    return store;
  });
}

/**
 * Gives a file's review another name. `merge` puts the old review into the one at that name, which
 * is blank unless that file was reviewed too, and must be safe to repeat.
 */
export async function renameReview(
  record: TargetRecord,
  target: string,
  merge: (into: StoredReview, old: StoredReview) => void,
): Promise<void> {
  const previous = new ReviewStore(reviewFolder(record));
  const store = await claimReview({ ...record, target }, {});
  await withLock(previous.folder, async (desk) => {
    await store.update((review, snapshots) => {
      merge(review, previous.read());
      for (const [revision, text] of previous.allSnapshots()) snapshots.set(revision, text);
    });
    await register({ ...record, renamedTo: target });
    desk.remove(previous.folder);
  });
}

function register(record: TargetRecord): Promise<void> {
  const json = JSON.stringify({ format: STORE_FORMAT, ...record });
  return writeDurably(targetFile(reviewId(record)), json);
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
