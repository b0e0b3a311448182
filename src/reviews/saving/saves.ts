/**
 * The record of what autosave wrote. With it, any later text of the file can be split into its base
 * and our edits.
 */
import { groupBy } from "../../common/groupBy";
import type { Save, StoredEdit, StoredReview } from "../../contract/stored/storedReview";
import { revisionOf, type SourceDocument } from "../../documents/document";
import { slice } from "../../documents/spans";
import type { SavedState } from "../../documents/splice/closestSave";
import { stacked, type Layers } from "../../documents/splice/layers";
import { asMove, sitesOf } from "../../documents/splice/sites";
import { applySplices } from "../../documents/splice/splice";
import { unapply, type LastSave } from "../../documents/splice/unapply";
import type { ReviewStore, Snapshots } from "../../system/store/reviewStore";

/** About a minute of typing. A copy that is older still is at worst shown as a conflict. */
const KEPT_STATES = 400;
const [ENDED_EDITS, ENDED_STATES] = [3, 20];

export class Saves {
  /** By edit, newest first: what an agent may have read while the person was still typing. */
  private readonly states = new Map<string, SavedState[]>();

  constructor(private readonly store: Pick<ReviewStore, "snapshot">) {}

  /** `fromBuffer` says that the text is the editor's, or was saved from it. `ours` are edits' ids. */
  layersOf(
    review: StoredReview,
    file: string,
    now: SourceDocument,
    { fromBuffer, ours }: { fromBuffer: boolean; ours: readonly string[] },
  ): Layers {
    const saves = review.saves[file] ?? [];
    const usable = saves.filter(({ inBuffer }) => fromBuffer || !inBuffer);
    const [latest] = usable;
    const exact = saves.find(({ written }) => written === now.revision);
    // An older save is trusted only if it has the newest one's base, since the edits now refer to
    // that base. Nor may it have typing that was since deleted, which would pass for the file's own.
    const isTrusted = (older: Save): boolean =>
      older.base === latest?.base && older.splices.every(({ edit }) => ours.includes(edit));
    const save = exact && (!latest || isTrusted(exact)) ? exact : latest;
    const base = save && this.store.snapshot(save.base);
    if (!save || base === undefined) return { base: now.text, splices: [], rivals: {} };
    const { splices, withheld = [], rivals = {} } = save;
    if (save === exact) return { base, splices, rivals };
    if (save.base === now.revision) return { base, splices: [], rivals };
    const history = {
      earlier: (edit: string): SavedState[] => this.states.get(edit) ?? [],
      ended: [...this.states]
        .filter(([id]) => !knows(save, id))
        .slice(-ENDED_EDITS)
        .flatMap(([, states]) => states.filter(({ original }) => original).slice(0, ENDED_STATES)),
    };
    const last = { base: now.withText(base), splices, withheld, rivals, ...history };
    // The file may also hold an edit that had no place in the last save, as on another branch.
    return ours
      .filter((id) => !knows(save, id))
      .flatMap((id) => this.lastPlaceOf(id, usable, review, now, history.ended.length > 0) ?? [])
      .reduce(
        (layers, place) =>
          stacked(layers, unapply({ ...place, ...history }, now.withText(layers.base))),
        unapply(last, now),
      );
  }

  remember(base: SourceDocument, splices: Layers["splices"]): void {
    for (const [edit, own] of groupBy(sitesOf(base, splices), (site) => site.edit)) {
      const move = asMove(own);
      // Taken apart, a move would pass for new text, and undoing that would delete the block.
      const states = move ? [{ original: move.left.original, text: move.arrived.text }] : own;
      for (const { original, text } of states) {
        const earlier = this.states.get(edit) ?? [];
        if (earlier[0]?.text === text) continue;
        // A copy, since a slice would keep all of its file in memory.
        const state = structuredClone({ original, text });
        this.states.set(edit, [state, ...earlier].slice(0, KEPT_STATES));
      }
    }
  }

  forget(): void {
    this.states.clear();
  }

  /**
   * Where an edit last stood in the file. One that was never saved is looked for too, since an
   * agent's old copy may bring back typing that was deleted from its block.
   */
  private lastPlaceOf(
    id: string,
    saves: readonly Save[],
    { edits, pins }: StoredReview,
    now: SourceDocument,
    hasEnded: boolean,
  ): Omit<LastSave, "earlier"> | undefined {
    const save = saves.find((each) => knows(each, id));
    const { from, group = "" } = edits.find((edit) => edit.id === id) ?? {};
    const origin = hasEnded ? pins[from ?? ""]?.origin : undefined;
    const revision = save?.base ?? origin?.revision;
    const text = revision && this.store.snapshot(revision);
    if (text === undefined) return undefined;
    const unchanged = origin ? [{ ...origin, text: slice(text, origin), edit: id, group }] : [];
    const splices = save ? splicesIn(save).filter(({ edit }) => edit === id) : unchanged;
    return { base: now.withText(text), splices, withheld: [], rivals: {} };
  }
}

export function unsentIn({ edits }: StoredReview, file: string): StoredEdit[] {
  return edits.filter((edit) => edit.file === file && !edit.sentIn);
}

function splicesIn({ splices, withheld = [] }: Save): Save["splices"] {
  return [...splices, ...withheld];
}

function knows(save: Save, id: string): boolean {
  return splicesIn(save).some(({ edit }) => edit === id) || id in (save.rivals ?? {});
}

/**
 * A save is recorded before the file is written, and the one before it is kept, so that whichever
 * of the two a crash leaves on disk is known for ours. So is the last one that had each edit.
 */
export function recordSave(
  review: StoredReview,
  snapshots: Snapshots,
  file: string,
  { base, splices, rivals }: Layers,
  more: Pick<Save, "inBuffer" | "images" | "withheld">,
): void {
  const written = revisionOf(applySplices(base, splices));
  const save = { base: revisionOf(base), written, splices, rivals, ...more };
  const earlier = review.saves[file] ?? [];
  const isEmpty = splices.length + earlier.length + Object.keys(rivals).length === 0;
  if (isEmpty || JSON.stringify(earlier[0]) === JSON.stringify(save)) return;
  const lastOnDisk = earlier.find(({ inBuffer }) => !inBuffer);
  const all = [save, ...earlier];
  const unsent = new Set(unsentIn(review, file).map(({ id }) => id));
  // A new line whose text was all deleted is no edit for a moment, and is one again at the next key.
  const savedIds = new Set(all.flatMap(splicesIn).map(({ edit }) => edit));
  const ended = [...savedIds].filter((id) => !unsent.has(id)).slice(0, ENDED_EDITS);
  const lastWithEach = [...unsent, ...ended].map((id) => all.find((each) => knows(each, id)));
  const kept = new Set([save, earlier[0], lastOnDisk, ...lastWithEach]);
  review.saves[file] = all.filter((each) => kept.has(each));
  snapshots.set(save.base, base);
}
