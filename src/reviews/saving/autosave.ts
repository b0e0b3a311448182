import { setTimeout as sleep } from "node:timers/promises";
import type { EditChange } from "../../contract/edits";
import { hasCode, messageOf } from "../../common/errors";
import type { Landing } from "../../contract/panel/landings";
import { pastedImages } from "../../documents/markup";
import type { StoredEdit, StoredReview } from "../../contract/stored/storedReview";
import { isUrl } from "../../common/urls";
import { applySplices } from "../../documents/splice/splice";
import { withOnly, type Layers } from "../../documents/splice/layers";
import type { ReviewStore, Snapshots } from "../../system/store/reviewStore";
import { parseDocument, type Document } from "../../targets/documents";
import { Memo } from "../../common/memo";
import type { Pages } from "../../targets/pages";
import {
  addAssets,
  assetPath,
  encodingTest,
  removeAssets,
  SourceFile,
  type Buffers,
} from "../../targets/sourceFile";
import { kindOf } from "../../targets/target";
import type { Tracker } from "../places/tracker";
import { SavePlan } from "./savePlan";
import { recordSave, Saves, unsentIn } from "./saves";

/** A pause in typing. The edit itself is in the store before this. */
const SAVE_AFTER_MS = 150;
/** How long a Send waits for another writer to finish, before its edits go as not saved. */
const SEND_WAIT_MS = 1500;

export interface AutosaveOwner {
  readonly review: StoredReview;
  readonly pages: Pages;
  readonly tracker: Tracker;
  reread(): void;
}

/**
 * Writes an edit of an HTML file when the person has just acted on it, and at no other time. The
 * page is rendered from the file without our edits, its base, so our own saves reload nothing, and
 * with every edit undone the file is its base again, byte for byte.
 */
export class Autosave {
  /** By file, the edits that were made, changed or taken back, and are not written yet. */
  private readonly wanted = new Map<string, Set<string>>();
  /** By edit, why its last write failed. */
  private readonly failures = new Map<string, string>();
  private readonly saves: Saves;
  private readonly layered = new Memo<Document, Layers>();
  private readonly plans = new Memo<Layers, SavePlan>();
  /** By file, what the last save found of each edit, which holds while neither has changed. */
  private readonly lastSaved = new Map<string, { text: string; landings: Map<string, Landing> }>();
  private queue = Promise.resolve();
  private timer?: NodeJS.Timeout;
  private storing = 0;
  private isDisposed = false;

  constructor(
    private readonly store: ReviewStore,
    private readonly owner: AutosaveOwner,
    private readonly buffers?: Buffers,
  ) {
    this.saves = new Saves(store);
  }

  /** A text of the file, told apart into what it would be without our edits, and those edits. */
  layers(file: string, document: Document): Layers {
    const { review } = this.owner;
    const [saves = [], wanted] = [review.saves[file], this.wanted.get(file)];
    // What is in the file of an edit that is gone, and that nobody asked to take out, is the file's.
    const isOurs = (id: string): boolean =>
      wanted?.has(id) || review.edits.some((edit) => edit.id === id);
    const ours = (): string[] => [
      ...new Set([...unsentIn(review, file).map(({ id }) => id), ...(wanted ?? [])]),
    ];
    return this.layered.get(document, [review, wanted], {
      key: () => [
        saves,
        saves.flatMap(({ splices }) => splices.map(({ edit }) => isOurs(edit))),
        ours(),
      ],
      make: () => {
        const fromBuffer = this.buffers?.text(file) === document.text;
        const layers = this.saves.layersOf(review, file, document, { fromBuffer, ours: ours() });
        return withOnly(layers, isOurs);
      },
    });
  }

  /** How the unsent edits of an HTML file stand against the text that the person has. */
  plan(file: string): SavePlan | undefined {
    const latest = kindOf(file) === "html" ? this.owner.pages.latest(file) : undefined;
    return latest && this.planFor(file, latest);
  }

  landing(edit: StoredEdit): { landing: Landing; cause?: string } {
    const { id, file } = edit;
    const { pages } = this.owner;
    if (isUrl(file)) return { landing: "app" };
    if (kindOf(file) === "markdown") return { landing: "markdown" };
    if (this.wanted.get(file)?.has(id))
      return { landing: this.waitFor(file) > 0 ? "waiting" : "saving" };
    const [disk, latest] = [pages.current(file), pages.latest(file)];
    if (!disk || !latest) return { landing: "unwritable", cause: pages.problem(file) ?? undefined };
    const last = this.lastSaved.get(file);
    const landingIn = (document: Document): Landing =>
      (last?.text === document.text ? last.landings.get(JSON.stringify(edit)) : undefined) ??
      this.planFor(file, document).landing(edit);
    const onDisk = landingIn(disk);
    const landing = onDisk === "saved" ? onDisk : landingIn(latest);
    if (landing === "saved") return { landing: onDisk === "saved" ? "saved" : "buffer" };
    const cause = landing === "missing" ? this.failures.get(id) : undefined;
    return cause ? { landing: "unwritable", cause } : { landing };
  }

  /** Saves the edits that the person acted on, once `store` has put the change on disk. */
  async after(
    { file, put, drop, passive = [] }: EditChange,
    store: () => Promise<void>,
  ): Promise<void> {
    const acted = [...put.map(({ id }) => id), ...drop].filter((id) => !passive.includes(id));
    if (kindOf(file) !== "html" || acted.length === 0) return store();
    // A new set each time, so that a save which is under way does not take these for done.
    const want = (): unknown =>
      this.wanted.set(file, new Set([...(this.wanted.get(file) ?? []), ...acted]));
    // Beforehand too, since an edit that is dropped is still ours to take out of the file.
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
      for (const file of [...this.wanted.keys()]) await this.save(file);
      await work();
    });
    this.queue = done.catch(() => undefined).then(() => this.schedule());
    return done;
  }

  async waitForOthers(): Promise<void> {
    const waits = [...this.wanted.keys()].map((file) => this.waitFor(file));
    const wait = Math.max(0, ...waits.filter((each) => each <= SEND_WAIT_MS));
    if (wait > 0) await sleep(wait + 1);
  }

  /** What was saved is the file's own text from a Send on, and Revert all no longer reaches it. */
  settle(review: StoredReview, snapshots: Snapshots): void {
    const files = Object.keys(review.saves);
    const plans = files.map((file) => this.plan(file));
    review.saves = {};
    this.saves.forget();
    for (const [index, file] of files.entries()) {
      const { layers } = plans[index] ?? {};
      if (!layers) continue;
      const isHeld = (id: string): boolean =>
        review.edits.some((edit) => edit.id === id && !edit.sentIn);
      const more = { inBuffer: this.owner.pages.isUnsaved(file), images: [] };
      recordSave(review, snapshots, file, withOnly(layers, isHeld), more);
    }
  }

  dispose(): void {
    this.isDisposed = true;
    this.stopTimer();
  }

  private schedule(): void {
    if (this.wanted.size === 0 || this.isDisposed) return;
    this.timer ??= setTimeout(() => void this.exclusively(() => Promise.resolve()), SAVE_AFTER_MS);
  }

  private stopTimer(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private waitFor(file: string): number {
    const { pages } = this.owner;
    return pages.isUnsaved(file) ? 0 : pages.writers.waitToSave(file);
  }

  private planFor(file: string, document: Document): SavePlan {
    const { review, pages, tracker } = this.owner;
    const layers = this.layers(file, document);
    const edits = (): StoredEdit[] => review.edits.filter((edit) => edit.file === file);
    return this.plans.get(layers, [review], {
      key: edits,
      make: () => {
        const base = parseDocument("html", layers.base, pages.shown(file));
        const context = { pins: review.pins, tracker, canEncode: encodingTest(file) };
        return new SavePlan(base, layers, edits(), context);
      },
    });
  }

  private async save(file: string): Promise<void> {
    const acted = this.wanted.get(file) ?? new Set<string>();
    try {
      if (!(await this.write(file, acted))) return;
      for (const id of acted) this.failures.delete(id);
    } catch (error) {
      const cause = hasCode(error, "ENOENT") ? "The file is missing." : messageOf(error);
      for (const id of acted) this.failures.set(id, cause);
    }
    if (this.wanted.get(file) === acted && this.storing === 0) this.wanted.delete(file);
    this.owner.reread();
  }

  /** Answers false when someone else is writing the file, and this has to be tried again. */
  private async write(file: string, acted: ReadonlySet<string>): Promise<boolean> {
    const { pages } = this.owner;
    pages.fresh(file);
    if (this.waitFor(file) > 0) return false;
    const target = new SourceFile(file, this.buffers);
    const latest = pages.latest(file);
    if (!latest) throw new Error(pages.problem(file) ?? "The file cannot be read.");
    if (latest.text !== target.text) return false;

    const plan = this.planFor(file, latest);
    const { layers, withheld } = plan.saving(acted);
    const text = applySplices(layers.base, layers.splices);
    const earlier = this.owner.review.saves[file]?.[0]?.images ?? [];
    const pasted = this.owner.review.edits.flatMap(({ after }) => pastedImages(after));
    const images = [...new Set([...earlier, ...pasted])].filter((image) =>
      text.includes(assetPath(image)),
    );
    if (text !== target.text) target.assertWritable();
    await addAssets(file, images);
    const { inBuffer } = target;
    await this.store.update((review, snapshots) => {
      if (review.saves[file]?.[0]?.written !== latest.revision)
        recordSave(review, snapshots, file, plan.layers, { inBuffer, images: earlier });
      recordSave(review, snapshots, file, layers, { withheld, inBuffer, images });
    });
    this.owner.reread();

    if (!inBuffer) pages.writers.willWrite(file, text);
    if (text !== target.text && !(await target.write(text))) return false;
    this.saves.remember(plan.base, layers.splices);
    this.lastSaved.set(file, { text, landings: plan.landings(layers.splices) });
    pages.fresh(file);
    if (!inBuffer)
      await removeAssets(
        file,
        earlier.filter((image) => !images.includes(image)),
      );
    return true;
  }
}
