import { existsSync, readFileSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { ReviewError } from "../contract/errors";
import { STORE_FORMAT, type StoredReview } from "../contract/storedReview";
import { withLock, writeDurably } from "./durable";
import { readReview, reviewFile } from "./readReview";
import { readTarget, reviewFolder, targetFile, type TargetRecord } from "./registry";

/** Texts by revision. A change adds the ones that its new origins point into. */
export type Snapshots = Map<string, string>;

/** One review's folder. Any process may change it, and a change is on disk when it resolves. */
export class ReviewStore {
  private queue: Promise<unknown> = Promise.resolve();

  constructor(readonly folder: string) {}

  read(): StoredReview {
    const review = readReview(this.folder);
    if (review) return review;
    throw new ReviewError(
      "review_gone",
      "This review was opened somewhere else, or its storage was cleared. Open the file again.",
    );
  }

  /** `change` edits the review in place. It may throw, which changes nothing. */
  update(change: (review: StoredReview, snapshots: Snapshots) => void): Promise<StoredReview> {
    const updated = this.queue.then(() =>
      withLock(this.folder, async (assertHeld) => {
        const review = this.read();
        const before = { json: JSON.stringify(review), revisions: revisionsIn(review) };
        const snapshots: Snapshots = new Map();
        change(review, snapshots);
        if (JSON.stringify(review) === before.json) return review;
        await this.write(review, snapshots, assertHeld);
        const needed = revisionsIn(review);
        for (const revision of before.revisions) {
          if (!needed.has(revision)) await rm(this.snapshotFile(revision), { force: true });
        }
        return review;
      }),
    );
    this.queue = updated.catch(() => undefined);
    return updated;
  }

  snapshot(revision: string): string | undefined {
    const file = this.snapshotFile(revision);
    return existsSync(file) ? readFileSync(file, "utf8") : undefined;
  }

  /**
   * Makes a host's store the home of a target's review, moving it there from any other store, so
   * that a target has one review. The old copy goes last: a crash leaves two, never none.
   */
  static async claim(record: TargetRecord, root: string): Promise<ReviewStore> {
    const { target } = record;
    const store = new ReviewStore(reviewFolder(record));
    const register = (): Promise<void> => writeDurably(targetFile(target), JSON.stringify(record));
    await withLock(targetFile(target), async () => {
      const previous = new ReviewStore(reviewFolder(readTarget(target) ?? record));
      await withLock(previous.folder, async (assertHeld) => {
        const review = readReview(previous.folder) ?? readReview(store.folder) ?? newReview(target);
        const snapshots = await previous.snapshotsMissingFrom(store);
        await store.write({ ...review, root }, snapshots, assertHeld);
        await register();
        if (previous.folder !== store.folder) {
          await rm(previous.folder, { recursive: true, force: true });
        }
      });
    });
    return store;
  }

  private async snapshotsMissingFrom(other: ReviewStore): Promise<Snapshots> {
    const folder = join(this.folder, "snapshots");
    const revisions =
      existsSync(folder) && other.folder !== this.folder ? await readdir(folder) : [];
    return new Map(revisions.map((revision) => [revision, this.snapshot(revision) ?? ""]));
  }

  private async write(
    review: StoredReview,
    snapshots: Snapshots,
    assertHeld: () => void,
  ): Promise<void> {
    const needed = revisionsIn(review);
    for (const [revision, text] of snapshots) {
      const file = this.snapshotFile(revision);
      if (needed.has(revision) && !existsSync(file)) await writeDurably(file, text);
    }
    assertHeld();
    await writeDurably(reviewFile(this.folder), JSON.stringify(review));
  }

  private snapshotFile(revision: string): string {
    return join(this.folder, "snapshots", revision);
  }
}

function newReview(target: string): StoredReview {
  return {
    format: STORE_FORMAT,
    target,
    root: "",
    ended: false,
    note: "",
    composing: null,
    comments: [],
    edits: [],
    pins: {},
    saves: {},
    batches: [],
  };
}

function revisionsIn({ comments, edits, pins, batches, saves }: StoredReview): Set<string> {
  const sent = batches.flatMap((batch) => [...batch.comments, ...batch.edits]);
  const pinned = [
    ...comments,
    ...Object.values(pins),
    ...sent,
    ...edits.flatMap(({ found }) => found ?? []),
  ];
  const origins = pinned.flatMap(({ origin, candidates = [] }) => (origin ? [origin] : candidates));
  const bases = Object.values(saves).flatMap((each) => each.map((save) => save.base));
  return new Set([...origins.map(({ revision }) => revision), ...bases]);
}
