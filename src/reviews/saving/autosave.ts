import { setTimeout as sleep } from "node:timers/promises";
import { hasCode, messageOf } from "../../common/errors";
import type { Edit, EditChange } from "../../contract/edits";
import type { Restore } from "../../contract/stored/storedReview";
import type { PageDocument } from "../../documents/document";
import { isAutosaved } from "../../documents/formats/format";
import { pastedImages } from "../../documents/markup";
import { applySplices } from "../../documents/splice/splice";
import type { Files } from "../../targets/file/files";
import { addAssets, assetPath, removeAssets, SourceFile } from "../../targets/file/sourceFile";
import type { LiveReview } from "../liveReview";
import type { Tracker } from "../places/tracker";
import { revertPinOf, withReverts } from "../reverting/reverts";
import type { SavedEdits } from "./savedEdits";
import { recordSave } from "./saves";

/** How long after a keystroke the file is written. The edit is safe in the store before that. */
const SAVE_AFTER_MS = 150;
/** A save writes the whole file, so a long one gathers more keys for each. At 2 MB it waits 500 ms. */
const CHARACTERS_PER_MS = 4000;
const MAX_SAVE_AFTER_MS = 750;
/** How long a Send waits for another writer to finish, before its edits go as not saved. */
const SEND_WAIT_MS = 1500;

type Acted = Pick<Edit, "id" | "sentTo">;

/** Writes an edit into its file when the person has just acted on it, and at no other time. */
export class Autosave {
  private queue = Promise.resolve();
  private timer?: NodeJS.Timeout;
  private storing = 0;
  private isDisposed = false;

  constructor(
    private readonly live: LiveReview,
    private readonly files: Files,
    private readonly saved: SavedEdits,
    private readonly tracker: Tracker,
  ) {}

  /** Saves the edits that the person acted on, once `store` has put the change on disk. */
  async after(
    { file, put, drop, passive = [] }: Omit<EditChange, "type" | "pins" | "put"> & { put: Acted[] },
    store: () => Promise<void>,
  ): Promise<void> {
    const overdue = put.filter((edit) => this.wasWaitingForPage(edit)).map(({ id }) => id);
    const acted = [...put.map(({ id }) => id), ...drop].filter(
      (id) => !passive.includes(id) || overdue.includes(id),
    );
    if (!isAutosaved(file) || acted.length === 0) return store();
    // Makes a new set each time, so that a save in progress can tell that more has been asked for
    // since it began.
    const want = (): unknown =>
      this.saved.wanted.set(file, new Set([...(this.saved.wanted.get(file) ?? []), ...acted]));
    // Also before storing: once a reverted edit has left the store, this is all that says to take
    // it out of the file.
    want();
    this.storing++;
    try {
      await store();
    } finally {
      this.storing--;
      want();
      this.schedule();
    }
  }

  /** Runs `work` once all that can be saved now is saved, and starts no save until it is done. */
  exclusively(work: () => Promise<void>): Promise<void> {
    this.stopTimer();
    const done = this.queue.then(async () => {
      for (const file of [...this.saved.wanted.keys()]) await this.save(file);
      await work();
    });
    this.queue = done.catch(() => undefined).then(() => this.schedule());
    return done;
  }

  async waitForOthers(): Promise<void> {
    const waits = [...this.saved.wanted.keys()].map((file) => this.saved.waitFor(file));
    const wait = Math.max(0, ...waits.filter((each) => each <= SEND_WAIT_MS));
    if (wait > 0) await sleep(wait + 1);
  }

  dispose(): void {
    this.isDisposed = true;
    this.stopTimer();
  }

  /**
   * Whether an edit was typed in a new block just after that was saved and sent. It has no place in
   * the file until the page loads again, which is when the person's typing can be saved.
   */
  private wasWaitingForPage({ id, sentTo }: Acted): boolean {
    const { edits } = this.live.review;
    const beside = edits.find((edit) => edit.id === id)?.sentTo?.pin;
    return !sentTo && !!beside && edits.some(({ inFile, to }) => inFile && to?.pin === beside);
  }

  private schedule(): void {
    if (this.timer || this.saved.wanted.size === 0 || this.isDisposed) return;
    const lengths = [...this.saved.wanted.keys()].map(
      (file) => this.files.onDisk(file)?.text.length ?? 0,
    );
    const forLength = Math.min(MAX_SAVE_AFTER_MS, Math.max(...lengths) / CHARACTERS_PER_MS);
    this.timer = setTimeout(
      () => void this.exclusively(() => Promise.resolve()),
      Math.max(SAVE_AFTER_MS, forLength),
    );
  }

  private stopTimer(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private async save(file: string): Promise<void> {
    const acted = this.saved.wanted.get(file) ?? new Set<string>();
    try {
      if (!(await this.write(file, acted))) return;
      for (const id of acted) this.saved.failures.delete(id);
    } catch (error) {
      const cause = hasCode(error, "ENOENT") ? "The file is missing." : messageOf(error);
      for (const id of acted) this.saved.failures.set(id, cause);
    }
    if (this.saved.wanted.get(file) === acted && this.storing === 0) this.saved.wanted.delete(file);
    this.live.reread();
  }

  private withReverts(document: PageDocument, acted: ReadonlySet<string>): string {
    const { review } = this.live;
    const restoresOf = (isListed: boolean): Restore[] =>
      [...acted]
        .filter((id) => review.edits.some((edit) => edit.id === id) === isListed)
        .flatMap((id) => revertPinOf(review, id)?.restore ?? []);
    return withReverts(this.tracker, document, restoresOf(true), restoresOf(false));
  }

  /** Answers false when someone else is writing the file, and this has to be tried again. */
  private async write(file: string, acted: ReadonlySet<string>): Promise<boolean> {
    const { files } = this;
    files.fresh(file);
    if (this.saved.waitFor(file) > 0) return false;
    const target = new SourceFile(file, files.buffers);
    const latest = files.latest(file);
    if (!latest) throw new Error(files.problem(file) ?? "The file cannot be read.");
    if (latest.text !== target.text) return false;

    const reverted = this.withReverts(latest, acted);
    if (reverted !== target.text) {
      // A Revert becomes part of the base. Any typing is then saved on top of that.
      target.assertWritable();
      if (!target.inBuffer) files.writers.willWrite(file, reverted);
      if (!(await target.write(reverted))) return false;
      return this.write(
        file,
        new Set([...acted].filter((id) => !revertPinOf(this.live.review, id))),
      );
    }

    const plan = this.saved.planFor(file, latest);
    const { layers, withheld } = plan.saving(acted);
    const text = applySplices(layers.base, layers.splices);
    const earlier = this.live.review.saves[file]?.[0]?.images ?? [];
    const pasted = this.live.review.edits.flatMap(({ after }) => pastedImages(after));
    const images = [...new Set([...earlier, ...pasted])].filter((image) =>
      text.includes(assetPath(image)),
    );
    if (text !== target.text) target.assertWritable();
    await addAssets(file, images);
    const { inBuffer } = target;
    await this.live.store.update((review, snapshots) => {
      if (review.saves[file]?.[0]?.written !== latest.revision)
        recordSave(review, snapshots, file, plan.layers, { inBuffer, images: earlier });
      recordSave(review, snapshots, file, layers, { withheld, inBuffer, images });
    });
    this.live.reread();

    if (!inBuffer) files.writers.willWrite(file, text);
    if (text !== target.text && !(await target.write(text))) return false;
    this.saved.wrote(file, text, plan, layers);
    files.fresh(file);
    if (!inBuffer)
      await removeAssets(
        file,
        earlier.filter((image) => !images.includes(image)),
      );
    return true;
  }
}
