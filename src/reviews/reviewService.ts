import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Signal } from "../common/signal";
import type { Base } from "../contract/stored/storedReview";
import { isDocument } from "../documents/formats/fileTypes";
import { countUnresolved } from "../feedback/summary";
import { canonicalPath, isWithin } from "../system/files/paths";
import { isProject } from "../system/files/project";
import { unlessDamaged } from "../system/files/readJson";
import { claimReview, renameReview } from "../system/store/claim";
import { readReview } from "../system/store/readReview";
import { ReviewStore } from "../system/store/reviewStore";
import {
  listTargetIds,
  locateTarget,
  readTarget,
  reviewFolder,
  reviewId,
} from "../system/store/targets";
import type { ReviewName } from "../system/store/targets";
import { readDocument, requireCode } from "../targets/file/documents";
import type { Buffers } from "../targets/file/sourceFile";
import { canonicalTarget, kindOfTarget } from "../targets/targets";
import { hasOpenWork, pendingBatches } from "./batches";
import { mergeReviews, renameFiles, renaming } from "./changing/renaming";
import { firstFile } from "./collection/fileList";
import { firstListing } from "./collection/opening";
import { Ledgers } from "./findings/ledgers";
import { Session } from "./session";

/** The reviews of one host. Both the editor and the browser host drive this. */
export class ReviewService {
  /** A session came, went or changed. */
  readonly changed = new Signal();
  readonly ledgers: Ledgers;
  private readonly byId = new Map<string, Session>();

  constructor(
    readonly hostId: string,
    readonly store: string,
    assets: string,
    private readonly buffers?: Buffers,
  ) {
    this.ledgers = new Ledgers(assets, buffers);
  }

  get sessions(): Session[] {
    return [...this.byId.values()];
  }

  /**
   * Starts a review or takes over the existing one. `folders` are where its assets may be, and
   * `cwd` tells whose app a URL is. `base` is where a Git change starts.
   */
  async open(
    path: string,
    folders: readonly string[],
    cwd?: string,
    base?: string,
  ): Promise<Session> {
    const target = canonicalTarget(path, cwd);
    const kind = kindOfTarget(target);
    const project = cwd && kind.projectOf?.(cwd, locateTarget(target, cwd)?.project);
    const name = { target, project: project ?? "" };
    const source = kind.sourceOf(target);
    kind.check?.(target);
    if (source && !isDocument(source)) requireCode(source);
    const document =
      source &&
      isDocument(source) &&
      (this.byId.get(reviewId(name))?.files.fresh(source) ?? readDocument(source));
    const record = readTarget(reviewId(name));
    const first = await firstListing(
      target,
      base,
      () => record && readReview(reviewFolder(record)),
    );
    const session = await this.claim(name, folders, first?.base);
    if (session.collection) {
      // The claim may have changed the base.
      session.live.reread();
      await session.collection.refresh(first?.listing);
      // Git reads it while the panel starts.
      void session.collection.loadBase(firstFile(session) ?? "");
    }
    if (source && document) session.files.preload(source, document);
    if (session.mailbox.read().ended && !awaitsAgent(session))
      await session.live.update((review) => (review.ended = false));
    session.live.reread();
    return session;
  }

  /** The review of a target, without a check that it can be shown. */
  async claim(name: ReviewName, folders: readonly string[], base?: Base): Promise<Session> {
    const store = await claimReview(
      { ...name, store: this.store },
      { root: rootFor(name, folders), host: this.hostId, ...(base && { base }) },
    );
    return this.byId.get(reviewId(name)) ?? this.start(store);
  }

  /** A review, if it lives in this host's store. */
  find(id: string): Session | undefined {
    const running = this.byId.get(id);
    if (running || readTarget(id)?.store !== this.store) return running;
    const folder = join(this.store, id);
    return readReview(folder) && this.start(new ReviewStore(folder));
  }

  /** Brings back the reviews that someone still has work to do in. */
  resumeUnfinished(): void {
    for (const id of existsSync(this.store) ? readdirSync(this.store) : []) {
      const review = unlessDamaged(() => readTarget(id) && readReview(join(this.store, id)));
      if (!review || review.ended || this.byId.has(id)) continue;
      const session = hasOpenWork(review) || review.batches.length > 0 ? this.find(id) : undefined;
      if (session && !hasOpenWork(review) && !countUnresolved(session.rounds.retrospect.rounds))
        session.close("Nothing is left to do in this review.");
    }
  }

  /** Follows a rename, in any store. Answers with the new id of each review that has one. */
  async rename(from: string, to: string, folders: readonly string[]): Promise<Map<string, string>> {
    const rename = renaming(from, to);
    const newIds = new Map<string, string>();
    for (const id of listTargetIds()) {
      const record = unlessDamaged(() => readTarget(id));
      if (!record) continue;
      const name = { ...record, target: rename(record.target) };
      if (name.target === record.target) {
        await this.byId.get(id)?.live.update((review) => renameFiles(review, rename));
      } else if (unlessDamaged(() => readReview(reviewFolder(record)))) {
        await renameReview(record, name.target, (review, old) => {
          renameFiles(old, rename);
          mergeReviews(review, old);
          if (!isWithin(review.root, name.target)) review.root = rootFor(name, folders);
        });
        newIds.set(id, reviewId(name));
        for (const each of [id, reviewId(name)]) this.byId.get(each)?.live.reread();
        this.find(reviewId(name));
      }
    }
    return newIds;
  }

  private start(store: ReviewStore): Session {
    const session = new Session(store, this.hostId, this.buffers);
    const { id } = session;
    this.byId.set(id, session);
    session.changed.listen(() => {
      if (session.closedBecause && this.byId.get(id) === session) this.byId.delete(id);
      this.changed.emit();
    });
    this.changed.emit();
    return session;
  }
}

/** An agent that opens a review again must still hear of an approval that it has not received. */
function awaitsAgent({ mailbox }: Session): boolean {
  const review = mailbox.read();
  const { endsReview, delivered } = review.approval ?? {};
  if (pendingBatches(review).some(({ approves }) => approves)) return true;
  return endsReview === true && !delivered && mailbox.approval(review)?.state === "current";
}

function rootFor(name: ReviewName, folders: readonly string[]): string {
  return kindOfTarget(name.target).rootOf(name, folders.map(canonicalPath).filter(isProject));
}
