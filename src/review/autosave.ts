import type { Edit } from "../contract/edits";
import type { Landing } from "../contract/landings";
import { withImagePaths } from "../contract/editList";
import { pastedImages } from "../contract/markup";
import type { StoredEdit, StoredReview } from "../contract/storedReview";
import { isUrl } from "../contract/urls";
import { HtmlDocument } from "../documents/html/htmlDocument";
import { project, type EditSplice, type Projection } from "../documents/splice/project";
import { applySplices } from "../documents/splice/splice";
import type { Layers, Unapplied } from "../documents/splice/unapply";
import type { ReviewStore } from "../store/reviewStore";
import type { Document } from "./documents";
import { addAssets, assetPath, SourceFile, removeAssets, type Buffers } from "./sourceFile";
import type { Pages } from "./pages";
import { layersOf, recordSave } from "./saves";
import { kindOf } from "./target";
import type { Tracker } from "./tracker";

/** A pause in typing. The edit itself is in the store before this. */
const SAVE_AFTER_MS = 150;

export interface AutosaveOwner {
  readonly review: StoredReview;
  readonly pages: Pages;
  readonly tracker: Tracker;
  reread(): void;
}

interface Outcome {
  /** What the landings were worked out for. */
  state: string;
  landings: Map<string, Landing>;
}

/**
 * Keeps each HTML file equal to its base plus the unsent edits that can be proven. The page is
 * rendered from that base, so our own saves change nothing that would reload it, and with every
 * edit undone the file is its base again, byte for byte.
 */
export class Autosave {
  private readonly outcomes = new Map<string, Outcome>();
  private readonly layersOnDisk = new WeakMap<Document, { key: string; layers: Layers }>();
  private queue = Promise.resolve();
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly store: ReviewStore,
    private readonly owner: AutosaveOwner,
    private readonly buffers?: Buffers,
  ) {}

  /** The file on disk, told apart into what it would be without our edits, and those edits. */
  layers(file: string, disk: Document): Layers {
    const saves = this.owner.review.saves[file] ?? [];
    if (saves.length === 0) return { base: disk.text, splices: [] };
    const key = JSON.stringify(saves);
    const known = this.layersOnDisk.get(disk);
    if (known?.key === key) return known.layers;
    const layers = layersOf(this.store, saves, disk.text, this.buffers?.text(file) === disk.text);
    this.layersOnDisk.set(disk, { key, layers });
    return layers;
  }

  landing(edit: StoredEdit): Landing {
    if (isUrl(edit.file)) return "app";
    if (kindOf(edit.file) === "markdown") return "markdown";
    if (!isSavable(edit)) return "stale";
    const outcome = this.outcomes.get(edit.file);
    return (
      (outcome?.state === this.stateOf(edit.file) && outcome.landings.get(edit.id)) || "saving"
    );
  }

  /** Call when the edits or a file may have changed. */
  schedule(): void {
    if (this.behind().length > 0) this.timer ??= setTimeout(() => void this.flush(), SAVE_AFTER_MS);
  }

  /** Resolves when every edit has been saved or refused. */
  flush(): Promise<void> {
    return this.exclusively(() => Promise.resolve());
  }

  /** Runs `work` once all is saved, and starts no save until it is done. */
  exclusively(work: () => Promise<void>): Promise<void> {
    this.dispose();
    const done = this.queue.then(async () => {
      for (const file of this.behind()) await this.save(file);
      await work();
    });
    this.queue = done.catch(() => undefined);
    return done;
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private editsOf(file: string): StoredEdit[] {
    return this.owner.review.edits.filter((edit) => edit.file === file && isSavable(edit));
  }

  private stateOf(file: string, edits = this.editsOf(file)): string {
    return JSON.stringify([this.owner.pages.current(file)?.revision, edits]);
  }

  private behind(): string[] {
    const { edits, saves } = this.owner.review;
    const files = new Set([
      ...edits.filter(isSavable).map((edit) => edit.file),
      ...Object.keys(saves),
    ]);
    return [...files].filter(
      (file) => kindOf(file) === "html" && this.outcomes.get(file)?.state !== this.stateOf(file),
    );
  }

  private async save(file: string): Promise<void> {
    let edits = this.editsOf(file);
    let landings: Map<string, Landing> | undefined;
    try {
      const target = new SourceFile(file, this.buffers);
      const fromBuffer = this.buffers?.text(file) === target.text;
      const found = layersOf(
        this.store,
        this.owner.review.saves[file] ?? [],
        target.text,
        fromBuffer,
      );
      edits = edits.filter((edit) => !found.overtaken.has(edit.id));
      const projection = this.project(file, found.base, edits, target);
      const written = await this.write(file, target, found, projection.splices, edits);
      if (written === "overtaken") return;
      const disk = this.owner.pages.fresh(file);
      const wanted = applySplices(found.base, projection.splices);
      // Someone wrote just after we did, so all of this has to be worked out again.
      if (written === "written" && !target.inBuffer && disk && disk.text !== wanted) return;
      const onDisk = disk ? this.layers(file, disk).splices : [];
      const elsewhere = written === "failed" ? "unwritable" : target.inBuffer ? "buffer" : "stale";
      const landingOf = ({ id }: Edit): Landing =>
        projection.refused.get(id) ??
        (textsOf(id, onDisk) === textsOf(id, projection.splices) ? "saved" : elsewhere);
      landings = new Map(edits.map((edit) => [edit.id, landingOf(edit)]));
    } catch {
      // The file is missing or unreadable. The edits stay, and are tried again when it changes.
      landings = new Map(edits.map((edit) => [edit.id, "unwritable"]));
    } finally {
      if (landings) this.outcomes.set(file, { state: this.stateOf(file, edits), landings });
      this.owner.reread();
    }
  }

  private project(file: string, text: string, edits: Edit[], target: SourceFile): Projection {
    const { review, pages, tracker } = this.owner;
    const shown = pages.shown(file);
    const base = shown?.text === text ? shown : new HtmlDocument(text);
    return project(
      base,
      edits.map((edit) => withImagePaths(edit, assetPath)),
      {
        canEncode: (character) => target.canEncode(character),
        pin: (id) => {
          const pin = review.pins[id];
          if (!pin?.origin) return null;
          const { origin } = pin;
          const snapshot = (): HtmlDocument | undefined => {
            const then = this.store.snapshot(origin.revision);
            return then === undefined ? undefined : new HtmlDocument(then);
          };
          return {
            origin,
            then: pages.revision(file, origin.revision) ?? snapshot(),
            now: tracker.find(pin, base)?.span,
          };
        },
      },
    );
  }

  private async write(
    file: string,
    target: SourceFile,
    found: Unapplied,
    splices: EditSplice[],
    edits: Edit[],
  ): Promise<"written" | "failed" | "overtaken"> {
    const earlier = this.owner.review.saves[file]?.[0]?.images ?? [];
    const text = applySplices(found.base, splices);
    const all = new Set([...earlier, ...edits.flatMap((edit) => pastedImages(edit.after))]);
    const images = [...all].filter((image) => text.includes(assetPath(image)));
    // With nothing of ours in it, the file may be half written. The last real save tells more later.
    const isPassing = edits.length > 0 && splices.length + found.splices.length === 0;
    const record = async (layers: Layers, held: string[]): Promise<void> => {
      await this.store.update((review, snapshots) => {
        if (!isPassing)
          recordSave(review, snapshots, file, layers, { inBuffer: target.inBuffer, images: held });
        for (const edit of review.edits) edit.overtaken ??= found.overtaken.get(edit.id);
      });
      this.owner.reread();
    };

    let result: "written" | "failed" | "overtaken" = "failed";
    try {
      if (text !== target.text) target.assertWritable();
      await addAssets(
        file,
        images.filter((image) => !earlier.includes(image)),
      );
      await record({ base: found.base, splices }, images);
      result = text === target.text || (await target.write(text)) ? "written" : "overtaken";
    } catch {
      // The landing tells the person, and the edit goes to the agent instead.
    }
    if (result !== "written") await record(found, earlier);
    else if (!target.inBuffer)
      await removeAssets(
        file,
        earlier.filter((image) => !images.includes(image)),
      );
    return result;
  }
}

function isSavable({ sentIn, overtaken, adrift }: StoredEdit): boolean {
  return sentIn === null && overtaken === undefined && !adrift;
}

function textsOf(edit: string, splices: readonly EditSplice[]): string {
  return JSON.stringify(splices.filter((splice) => splice.edit === edit).map(({ text }) => text));
}
