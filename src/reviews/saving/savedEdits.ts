import { Memo } from "../../common/memo";
import { isUrl } from "../../common/urls";
import type { Landing } from "../../contract/panel/landings";
import type { StoredEdit, StoredReview } from "../../contract/stored/storedReview";
import type { PageDocument, SourceDocument } from "../../documents/document";
import { isAutosaved } from "../../documents/formats/format";
import { withOnly, type Layers } from "../../documents/splice/layers";
import type { Snapshots } from "../../system/store/reviewStore";
import type { Files } from "../../targets/file/files";
import { encodingTest } from "../../targets/file/sourceFile";
import type { LiveReview } from "../liveReview";
import type { Tracker } from "../places/tracker";
import type { Versions } from "../places/versions";
import { restoringOf, revertPinOf } from "../reverting/reverts";
import { SavePlan } from "./savePlan";
import { recordSave, Saves, unsentIn } from "./saves";

/**
 * Knows which of the person's unsent edits a file has in it. It never writes; `Autosave` does, and
 * notes its progress here.
 *
 * A file's **base** is its text without those edits. Pages are made from the base, so our own saves
 * reload nothing, and with every edit undone the file is its base again, byte for byte.
 */
export class SavedEdits {
  /** By file, the edits that were made, changed or taken back, and are not written yet. */
  readonly wanted = new Map<string, Set<string>>();
  /** By edit, why its last write failed. */
  readonly failures = new Map<string, string>();
  private readonly saves: Saves;
  private readonly layered = new Memo<PageDocument, Layers>();
  private readonly plans = new Memo<Layers, SavePlan>();
  /** By file, what the last save found of each edit, which holds while neither has changed. */
  private readonly lastSaved = new Map<string, { text: string; landings: Map<string, Landing> }>();

  constructor(
    private readonly live: LiveReview,
    private readonly files: Files,
    private readonly versions: Versions,
    private readonly tracker: Tracker,
  ) {
    // A base is most often in memory, which spares reading and comparing it at each key.
    this.saves = new Saves({ snapshot: (revision) => versions.textOf(revision) });
  }

  /** The base of the text that the person has. */
  base(file: string): PageDocument | undefined {
    const latest = this.files.latest(file);
    return latest && this.versions.add(file, this.layers(file, latest).base, latest);
  }

  /** The base of the text on disk. It may be any file, also one that has no page. */
  diskBase(file: string): SourceDocument | undefined {
    const disk = this.files.onDisk(file);
    if (!disk) return this.files.documentOf({ file, origin: null });
    return this.versions.add(file, this.layers(file, disk).base, disk);
  }

  /** Splits a text of the file into its base and the splices that make our edits. */
  layers(file: string, document: PageDocument): Layers {
    const { review } = this.live;
    const [saves = [], wanted] = [review.saves[file], this.wanted.get(file)];
    // If an edit no longer exists and nobody asked to revert it, its text now counts as the file's
    // own.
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
        const fromBuffer = this.files.buffers?.text(file) === document.text;
        const layers = this.saves.layersOf(review, file, document, { fromBuffer, ours: ours() });
        return withOnly(layers, isOurs);
      },
    });
  }

  /** How the unsent edits of an autosaved file stand against the text that the person has. */
  plan(file: string): SavePlan | undefined {
    const latest = isAutosaved(file) ? this.files.latest(file) : undefined;
    return latest && this.planFor(file, latest);
  }

  landing(edit: StoredEdit): { landing: Landing; cause?: string } {
    const { id, file } = edit;
    const { files } = this;
    if (isUrl(file)) return { landing: "app" };
    if (!isAutosaved(file)) {
      const pin = revertPinOf(this.live.review, id);
      const state = pin && restoringOf(this.tracker, pin.restore, this.diskBase(file))?.state;
      return { landing: state === "changed" ? "stale" : "agent" };
    }
    if (this.wanted.get(file)?.has(id))
      return { landing: this.waitFor(file) > 0 ? "waiting" : "saving" };
    const [disk, latest] = [files.onDisk(file), files.latest(file)];
    if (!disk || !latest) return { landing: "unwritable", cause: files.problem(file) ?? undefined };
    const last = this.lastSaved.get(file);
    const landingIn = (document: PageDocument): Landing =>
      this.landingOfRevert(edit, document) ??
      (last?.text === document.text ? last.landings.get(JSON.stringify(edit)) : undefined) ??
      this.planFor(file, document).landing(edit);
    const onDisk = landingIn(disk);
    const landing = onDisk === "saved" ? onDisk : landingIn(latest);
    if (landing === "saved") return { landing: onDisk === "saved" ? "saved" : "buffer" };
    if (landing === "missing" && edit.proposed) return { landing: "proposed" };
    const cause = landing === "missing" ? this.failures.get(id) : undefined;
    return cause ? { landing: "unwritable", cause } : { landing };
  }

  /** Call when `text`, which is the plan's base with these splices, is in the file. */
  wrote(file: string, text: string, plan: SavePlan, { splices }: Layers): void {
    this.saves.remember(plan.base, splices);
    this.lastSaved.set(file, { text, landings: plan.landings(splices) });
  }

  /** Call at a Send. What was saved is the file's own text from then on, and Revert all no longer reaches it. */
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
      const more = { inBuffer: this.files.isUnsaved(file), images: [] };
      recordSave(review, snapshots, file, withOnly(layers, isHeld), more);
    }
  }

  /** How many milliseconds a save must wait for someone else who is writing the file. */
  waitFor(file: string): number {
    const { files } = this;
    return files.isUnsaved(file) ? 0 : files.writers.waitToSave(file);
  }

  private landingOfRevert({ id, file }: StoredEdit, document: PageDocument): Landing | undefined {
    const pin = revertPinOf(this.live.review, id);
    if (!pin) return undefined;
    const base = this.versions.add(file, this.layers(file, document).base, document);
    const state = restoringOf(this.tracker, pin.restore, base)?.state;
    return state === "restored" ? "saved" : state === "pending" ? "missing" : "stale";
  }

  planFor(file: string, document: PageDocument): SavePlan {
    const { live, tracker } = this;
    const { review } = live;
    const layers = this.layers(file, document);
    const edits = (): StoredEdit[] => review.edits.filter((edit) => edit.file === file);
    return this.plans.get(layers, [review], {
      key: edits,
      make: () => {
        const base = (this.base(file) ?? document).withText(layers.base);
        const context = { pins: review.pins, tracker, canEncode: encodingTest(file) };
        return new SavePlan(base, layers, edits(), context);
      },
    });
  }
}
