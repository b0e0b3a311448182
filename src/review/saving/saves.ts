/** The record of what autosave wrote, from which a file is told apart into its base and our edits. */
import type { Save, StoredReview } from "../../contract/storedReview";
import { revisionOf, type SourceDocument } from "../../documents/document";
import { HtmlDocument } from "../../documents/html/htmlDocument";
import type { SavedState } from "../../documents/splice/findSites";
import { sitesOf } from "../../documents/splice/sites";
import { applySplices } from "../../documents/splice/splice";
import { unapply, type Layers } from "../../documents/splice/unapply";
import type { ReviewStore, Snapshots } from "../../store/reviewStore";

/** About a minute of typing. A copy that is older still is at worst shown as a conflict. */
const KEPT_STATES = 400;
const [ENDED_EDITS, ENDED_STATES] = [3, 20];

export class Saves {
  /** By edit, newest first: what an agent may have read while the person was still typing. */
  private readonly states = new Map<string, SavedState[]>();

  constructor(private readonly store: ReviewStore) {}

  /** `fromBuffer` says that the text is the editor's, or was saved from it. */
  layersOf(saves: readonly Save[], now: SourceDocument, fromBuffer: boolean): Layers {
    const latest = saves.find(({ inBuffer }) => fromBuffer || !inBuffer);
    const exact = saves.find(({ written }) => written === now.revision);
    // An earlier save may have had another base, and the edits have moved on from that.
    const save = exact && (!latest || exact.base === latest.base) ? exact : latest;
    const base = save && this.store.snapshot(save.base);
    if (!save || base === undefined) return { base: now.text, splices: [], rivals: {} };
    const { splices, withheld = [], rivals = {} } = save;
    if (save === exact) return { base, splices, rivals };
    if (save.base === now.revision) return { base, splices: [], rivals };
    const ended = [...this.states]
      .filter(([id]) => ![...splices, ...withheld].some(({ edit }) => edit === id))
      .slice(-ENDED_EDITS)
      .flatMap(([, states]) => states.filter(({ original }) => original).slice(0, ENDED_STATES));
    const earlier = (edit: string): SavedState[] => this.states.get(edit) ?? [];
    return unapply(
      { base: new HtmlDocument(base), splices, withheld, rivals, earlier, ended },
      now,
    );
  }

  remember(base: SourceDocument, splices: Layers["splices"]): void {
    for (const { edit, original, text } of sitesOf(base, splices)) {
      const earlier = this.states.get(edit) ?? [];
      // Copies, since a slice would keep all of its file in memory.
      if (earlier[0]?.text !== text)
        this.states.set(
          edit,
          [structuredClone({ original, text }), ...earlier].slice(0, KEPT_STATES),
        );
    }
  }

  forget(): void {
    this.states.clear();
  }
}

/**
 * A save is recorded before the file is written, and the one before it is kept, so that whichever
 * of the two a crash leaves on disk is known for ours.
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
  review.saves[file] = [...new Set([save, earlier[0], lastOnDisk])].filter(
    (each) => each !== undefined,
  );
  snapshots.set(save.base, base);
}
