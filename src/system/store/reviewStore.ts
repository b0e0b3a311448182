import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ReviewError } from "../../common/errors";
import { storedReview, type StoredReview } from "../../contract/stored/storedReview";
import { withLock, type LockedFiles } from "../files/lock";
import { parseJson, readIfThere } from "../files/readJson";
import {
  copyWithUnknown,
  inheritUnknown,
  toStoredJson,
  unknownFieldsIn,
} from "../files/unknownFields";
import { reviewFile } from "./targets";

/** Whole texts of files, by revision. A change adds those that its new source ranges point into. */
export type Snapshots = Map<string, string>;

/** One review's folder. Any process may change it. A change is on disk once `update` resolves. */
export class ReviewStore {
  private queue: Promise<unknown> = Promise.resolve();

  private last?: { bytes: Buffer; review: StoredReview };

  constructor(readonly folder: string) {}

  /** Returns the same object until the file changes, so do not modify it. */
  read(): StoredReview {
    const file = reviewFile(this.folder);
    const bytes = readIfThere(file);
    if (!bytes) {
      throw new ReviewError(
        "review_gone",
        "This review was opened somewhere else, or its storage was cleared. Open the file again.",
      );
    }
    if (!this.last?.bytes.equals(bytes))
      this.last = { bytes, review: parseJson(file, bytes, storedReview) };
    return this.last.review;
  }

  /**
   * `change` edits the review in place. It may throw, which changes nothing, and may run twice.
   * `onDisk` runs once the change is synced, before the tidying up and the release of the lock.
   */
  update(
    change: (review: StoredReview, snapshots: Snapshots) => void,
    onDisk?: () => Promise<void>,
  ): Promise<StoredReview> {
    const updated = this.queue.then(() =>
      withLock(this.folder, async (files) => {
        const before = this.read();
        const review = copyWithUnknown(before);
        const neededBefore = revisionsIn(review);
        const snapshots: Snapshots = new Map();
        change(review, snapshots);
        inheritUnknown(review, before);
        if (toStoredJson(review) === toStoredJson(before)) return review;
        await this.write(files, review, snapshots);
        await onDisk?.();
        const needed = revisionsIn(review);
        for (const revision of neededBefore) {
          if (!needed.has(revision)) files.remove(this.snapshotFile(revision));
        }
        return review;
      }),
    );
    this.queue = updated.catch(() => undefined);
    return updated;
  }

  snapshot(revision: string): string | undefined {
    const file = this.snapshotFile(revision);
    // A revision can come from the reviewed page, which must not reach other files this way.
    return /^[0-9a-f]+$/.test(revision) && existsSync(file)
      ? readFileSync(file, "utf8")
      : undefined;
  }

  allSnapshots(): Snapshots {
    const folder = join(this.folder, "snapshots");
    const revisions = existsSync(folder) ? readdirSync(folder) : [];
    return new Map(revisions.map((revision) => [revision, this.snapshot(revision) ?? ""]));
  }

  /** Call this only while holding the folder's lock. */
  async write(files: LockedFiles, review: StoredReview, snapshots: Snapshots): Promise<void> {
    const needed = revisionsIn(review);
    const missing = [...snapshots]
      .filter(([revision]) => needed.has(revision) && !existsSync(this.snapshotFile(revision)))
      .map(([revision, text]) => [this.snapshotFile(revision), text] as const);
    await files.writeAll(missing);
    await files.write(reviewFile(this.folder), toStoredJson(review));
  }

  private snapshotFile(revision: string): string {
    return join(this.folder, "snapshots", revision);
  }
}

/** The revisions whose snapshots the review still needs. */
function revisionsIn(review: StoredReview): Set<string> {
  const { comments, edits, pins, batches, saves } = review;
  const sent = batches.flatMap((batch) => [...batch.comments, ...batch.edits]);
  const pinned = [
    ...comments,
    ...Object.values(pins),
    ...sent,
    ...edits.flatMap(({ found }) => found ?? []),
  ];
  const origins = pinned.flatMap(({ origin, candidates = [] }) => (origin ? [origin] : candidates));
  const bases = Object.values(saves).flatMap((each) => each.map((save) => save.base));
  const changes = batches.flatMap((batch) => batch.edits.flatMap(({ change }) => change ?? []));
  const places = changes.flatMap(({ from, to }) => [from ?? [], to?.origin ?? []].flat());
  places.push(...batches.flatMap((batch) => batch.edits.flatMap(({ landedAt }) => landedAt ?? [])));
  places.push(...sent.flatMap(({ reply }) => reply?.at.map(({ origin }) => origin) ?? []));
  const restores = [...Object.values(pins), ...batches.flatMap((batch) => batch.edits)].flatMap(
    ({ restore }) => restore ?? [],
  );
  const sentOn = [
    ...batches.flatMap(({ revisions, bases }) => [revisions, bases ?? {}]),
    review.approval?.revisions ?? {},
  ].flatMap((byFile) => Object.values(byFile));
  // A field that we do not know may point into a snapshot too.
  const unknown = JSON.stringify(unknownFieldsIn(review)).match(/\b[0-9a-f]{24}\b/g) ?? [];
  const pointedInto = [...origins, ...places, ...restores].map(({ revision }) => revision);
  return new Set([...pointedInto, ...bases, ...sentOn, ...unknown]);
}
