import { isUrl } from "../common/urls";
import type { PagePatch } from "../contract/page/pageMessages";
import type { Pick } from "../contract/places";
import type { Baseline, StoredReview } from "../contract/stored/storedReview";
import { isRendered, type PageDocument, type SourceDocument } from "../documents/document";
import { CodeDocument } from "../documents/formats/code/codeDocument";
import { formatOf, isAutosaved } from "../documents/formats/format";
import { patchBetween, webPatchBetween } from "../documents/patch";
import { leadsThroughLink } from "../system/files/links";
import type { Files } from "../targets/file/files";
import type { LiveCollection } from "./collection/liveCollection";
import type { Tracker } from "./places/tracker";
import type { Versions } from "./places/versions";
import { revertPinOf, withReverts } from "./reverting/reverts";
import type { SavedEdits } from "./saving/savedEdits";

/** The file on a panel's screen. A document has two pages: the rendered one, and its source page. */
export interface Shown {
  file: string;
  asSource: boolean;
}

/** What the panels of a review have on screen. */
export class Pages {
  /** One entry for each panel or browser tab that has the review. */
  readonly panels = new Set<object>();
  /** The files that have been shown. */
  readonly visited = new Set<string>();
  /** By page, the text that it last reported. Only pages that scripts make are asked. */
  readonly texts = new Map<string, string>();
  /** By file, the revision that was last on screen, and the one before that. */
  readonly seen = new Map<string, { revision: string; previous?: string }>();
  /** The files as they were last seen, after an approval was held back because they had changed. */
  beforeUnseen?: Baseline;
  private appProblem: string | null = null;

  constructor(
    private readonly from: {
      review: StoredReview;
      files: Files;
      versions: Versions;
      tracker: Tracker;
      saved: SavedEdits;
      collection?: LiveCollection;
    },
    private readonly onChange: () => void,
  ) {}

  /**
   * What a page is made from: its file without the unsent edits, which the page adds by itself. The
   * page cannot make a Revert, so those that wait for the agent are made here.
   */
  shown(file: string): PageDocument | undefined {
    const { review, saved, tracker, versions } = this.from;
    const base = saved.base(file);
    const restores = review.edits.flatMap((edit) =>
      edit.file === file && !isAutosaved(file) ? (revertPinOf(review, edit.id)?.restore ?? []) : [],
    );
    if (!base || restores.length === 0) return base;
    return versions.add(file, withReverts(tracker, base, restores), base);
  }

  /**
   * An empty page for a broken notebook of a folder or a change. The panel then shows the problem,
   * and offers the file's lines.
   */
  blank(file: string): PageDocument | undefined {
    const { collection, files } = this.from;
    return collection?.entry(file) && files.isOnlyCode(file)
      ? formatOf(file)?.parse("")
      : undefined;
  }

  /** What the source page shows of a file. A symbolic link in a folder or a change is never followed. */
  source(file: string): SourceDocument | undefined {
    const { collection, files, review } = this.from;
    // The list cannot tell, since a file that has left it still has a page.
    if (collection && leadsThroughLink(review.root, file)) return undefined;
    const kind = collection?.entry(file)?.kind ?? "text";
    return kind === "text" ? files.latestOf({ file, origin: null }) : undefined;
  }

  /** Call when the source page is given a file's text. */
  showingSource(file: string): void {
    const document = this.source(file);
    if (document) this.from.versions.keep(document);
  }

  /** The revision that a pick points into, on either page of its file. */
  picked(file: string, { revision, place }: Pick): SourceDocument | undefined {
    if (!place || !("start" in place)) return this.version(file, revision);
    const text = this.from.versions.textOf(revision);
    return text === undefined ? undefined : new CodeDocument(text);
  }

  /** Call when a page is made from a document, which the person's selections will then point into. */
  showing(file: string, document: PageDocument): void {
    this.visited.add(file);
    this.from.versions.keep(document);
  }

  /** Call when a panel reports what it has on screen. */
  onScreen(file: string, revision: string): void {
    const document = this.recent(file, revision);
    if (document) this.showing(file, document);
    const last = this.seen.get(file);
    if (last?.revision !== revision) this.seen.set(file, { revision, previous: last?.revision });
  }

  /** One of the last few revisions of a page. */
  recent(file: string, revision: string): PageDocument | undefined {
    return this.from.versions.inMemory(file, revision);
  }

  /** Any revision of a page whose text is still kept. */
  version(file: string, revision: string): SourceDocument | undefined {
    const like = this.shown(file);
    return this.recent(file, revision) ?? (like && this.from.tracker.version(revision, like));
  }

  /** What takes a page from one revision to another, by default the newest, without loading it again. */
  patch(file: string, from: string, to = ""): PagePatch | undefined {
    const [then, now] = [this.recent(file, from), this.recent(file, to) ?? this.shown(file)];
    if (!now) return undefined;
    if (!isRendered(now)) return then && !isRendered(then) ? webPatchBetween(then, now) : undefined;
    return patchBetween(then && isRendered(then) ? then : undefined, now);
  }

  /** Why a page cannot be shown, if it cannot. */
  problem(page: string): string | null {
    return isUrl(page) ? this.appProblem : this.from.files.problem(page);
  }

  reportApp(problem: string | null): void {
    if (problem === this.appProblem) return;
    this.appProblem = problem;
    this.onChange();
  }
}
