import { isHidden, namesBeyond } from "../../../src/common/hiddenPaths";
import { isUrl } from "../../../src/common/urls";
import type { Arrival, PageHello } from "../../../src/contract/page/pageLayout";
import type { Mark, PagePatch, PageCommand } from "../../../src/contract/page/pageMessages";
import type { KeptSelection, PageMessage } from "../../../src/contract/page/pageMessages";
import type { ReadingPlace } from "../../../src/contract/page/readingPlace";
import type { FirstPage, PageView, ReviewView } from "../../../src/contract/panel/panelMessages";
import { isDocument } from "../../../src/documents/formats/fileTypes";
import type { PageHistory } from "./pageHistory";
import { PageLine } from "./pageLine";
import type { Stage } from "./stage";
import { currentTheme } from "./theme";

export interface FrameEvents {
  /** The iframe shows a new document. `file` is null if it is not part of the review. */
  navigated(file: string | null): void;
  /** The reader has gone elsewhere in the same document, so there may be a way back. */
  moved(): void;
  /** Asks the host for the view of a page, which has its address. */
  needsAddress(file: string, asSource: boolean): void;
  message(message: PageMessage): void;
  /** The page waits for the edits of a new revision. */
  needsEdits(): void;
  /** The page has replaced its nodes, so the marks of the Changes view must be sent again. */
  needsMarks(): void;
  /** What the source page should compare with. */
  baseline(): string | null;
  findingMarks(page: PageView): Mark[];
  /** Sends the page its edits, if they changed. Returns whether it did. */
  syncEdits(view: ReviewView): boolean;
  isEditing(): boolean;
  /** The page now shows this revision. */
  showing(file: string, revision: string): void;
  /** Asks the host to locate an item that has no highlight on the page. */
  find(id: string): void;
}

/** Keeps the page in the frame up to date with the review, and leads the frame from page to page. */
export class PageFrame {
  private readonly element: HTMLIFrameElement;
  private readonly line: PageLine;
  /** Null while the frame shows something that is not under review. */
  file: string | null = null;
  /** Whether that file's source page is on screen, and not its rendered one. */
  asSource = false;
  /** Whether the page has proved that it runs no script but ours. */
  isSealed = false;
  private seal?: string;
  private compared = "";
  private view?: ReviewView;
  /** The target's URL at the last load. A different URL means that another host has taken over. */
  private loadedFrom = "";
  private reloads = 0;
  /** Undefined while the page loads or updates. */
  private revision?: string;
  /** What the page showed before it was told to update. It may put that off while the user types. */
  private beforeUpdate?: { revision: string; reloads: number };
  private patch?: PagePatch;
  private lastMarks = "";
  private reportsText = false;
  /** The URL of each page seen so far, for going back to it. */
  private readonly visited = new Map<string, string>();
  /** A step through the history that waits for the host to give its page's address. */
  private wanted?: { file: string; step: -1 | 1 };
  private readonly entriesAtStart = history.length;
  private selection: KeptSelection | null = null;
  private scrollWhenReady?: { id: string; file: string };

  constructor(
    private readonly stage: Stage,
    private readonly inEditor: boolean,
    private readonly pages: PageHistory,
    private readonly events: FrameEvents,
  ) {
    this.element = stage.frame;
    this.line = new PageLine(stage, {
      accepts: (hello) => this.accepts(hello),
      connected: (hello) => this.connected(hello),
      left: () => this.leftReview(),
      wantsBack: () => this.goBack(),
      message: (message) => this.receive(message),
    });
  }

  /** The frame shows something else than a page of the review, such as a picture or a broken link. */
  get isElsewhere(): boolean {
    return this.file === null && this.revision === "" && !this.view?.page.problem;
  }

  /** Records the page that the stage has already started to load. */
  expect({ target, targetUrl, seal }: FirstPage): void {
    [this.loadedFrom, this.seal] = [targetUrl, seal];
    this.pages.setTarget(target, targetUrl);
  }

  expectPatch(patch: PagePatch): void {
    this.patch = patch;
  }

  show(view: ReviewView): void {
    if (!this.view) this.reloads = view.page.reloads;
    [this.view, this.seal] = [view, view.seal];
    this.pages.setTarget(view.target, view.files[view.target]?.url ?? "");
    for (const [file, { url }] of Object.entries(view.files)) this.visited.set(file, url);
    const { page } = view;
    // Hide the error page, since the banner says the same in the editor's colours.
    this.element.classList.toggle("failed", Boolean(page.problem) && this.file === null);
    const isOnScreen =
      page.file === this.file && (page.sourceStamp !== undefined) === this.asSource;
    // A document that has gone from a folder or a change still has a source page, which says so.
    if (
      page.problem &&
      !page.isBroken &&
      page.otherUrl &&
      isOnScreen &&
      this.revision !== undefined
    )
      return this.load(page.otherUrl);
    if (this.wanted?.file === page.file && this.visited.has(page.file))
      return this.go(this.wanted.step);
    if (page.problem && !page.isLive) return;
    if (view.files[view.target]?.url !== this.loadedFrom) return this.open(page.file, true);
    if (!isOnScreen || this.revision === undefined) return;
    if (page.sourceStamp !== undefined) this.compare(page.sourceStamp);
    if (page.reloads === this.reloads && page.revision === this.revision)
      return this.line.inOneMessage(() => this.showItems(view));
    // Wait for the rest of a half-written file, which may hold the block that the user is typing in.
    if (page.isUnfinished && this.events.isEditing()) return;
    const { revision, reloads } = page;
    const patch = this.patch?.revision === revision ? this.patch : undefined;
    this.command(
      reloads === this.reloads ? { type: "update", revision, patch } : { type: "reload", revision },
    );
    this.beforeUpdate = { revision: this.revision, reloads: this.reloads };
    [this.reloads, this.revision] = [reloads, undefined];
  }

  /** Opens a page that is not in the view's list of files. */
  visit(file: string, url: string): void {
    this.visited.set(file, url);
    if (file !== this.file) this.open(file);
  }

  open(file: string, replaces = false): void {
    const url = this.visited.get(file);
    if (url) this.load(url, this.pages.placeIn(file), replaces);
  }

  /** Back or Forward. */
  go(step: -1 | 1): void {
    this.wanted = undefined;
    // In a tab, these buttons and the browser's own must move through one and the same history.
    const hasGrown = history.length > this.entriesAtStart;
    if (!this.inEditor && this.pages.browserCanGo(step, hasGrown)) return history.go(step);
    const visit = this.pages.after(step);
    if (!visit) return;
    const { file, asSource, place } = visit;
    if (!this.visited.has(file)) {
      this.wanted = { file, step };
      return this.events.needsAddress(file, asSource);
    }
    this.pages.headFor(visit);
    const isOnScreen =
      file === this.file && asSource === this.asSource && this.revision !== undefined;
    if (isOnScreen && place) this.moved(file, { how: "replace" });
    else this.open(file, true);
  }

  load(url: string, place?: ReadingPlace | null, replaces = false): void {
    if (!this.view) return;
    const [address, since] = [new URL(url), this.events.baseline()];
    // Only the source page has a query, and it can then show its changes from the start.
    if (address.search && since !== null) address.searchParams.set("since", since);
    this.loadedFrom = this.view.files[this.view.target]?.url ?? "";
    this.reloads = this.view.page.reloads;
    this.revision = undefined;
    this.pages.resumesNext = !address.hash;
    this.stage.load(address.href, place, replaces);
  }

  /** `url` is needed for a page that is not in the view's list of files. */
  scrollTo(id: string, file: string, url?: string): void {
    if (url) this.visited.set(file, url);
    this.scrollWhenReady = { id, file };
    if (file !== this.file && this.revision !== undefined) this.open(file);
    else if (this.view) this.show(this.view);
  }

  command(command: PageCommand): void {
    this.line.send(command);
  }

  private compare(stamp: string): void {
    const command = { type: "compare", since: this.events.baseline(), stamp } as const;
    if (JSON.stringify(command) !== this.compared) this.command(command);
    this.compared = JSON.stringify(command);
  }

  private showItems(view: ReviewView): void {
    // Applying edits replaces nodes, so the highlights must be sent again.
    if (this.events.syncEdits(view)) this.lastMarks = "";
    const { comments, composing, page } = view;
    if (page.wantsText && !this.reportsText) this.command({ type: "reportText" });
    this.reportsText = page.wantsText;
    if (this.lastMarks === "") this.events.needsMarks();
    const marks: Mark[] = comments
      .filter(({ file, removed, state }) => file === page.file && !removed && state !== "detached")
      .filter(({ onSource, placement }) => placement || !onSource || this.asSource)
      .map(({ id, subject, placement, range }) => ({ id, subject, placement, range }));
    marks.unshift(...this.events.findingMarks(page));
    const command = { type: "marks", revision: page.revision, marks, active: composing } as const;
    const json = JSON.stringify(command);
    if (json !== this.lastMarks) this.command(command);
    this.lastMarks = json;
    if (this.scrollWhenReady?.file !== page.file) return;
    const { id } = this.scrollWhenReady;
    const { removedAt, wholeFile } = comments.find((comment) => comment.id === id)?.subject ?? {};
    // Only the source page can mark text that was removed.
    if (removedAt !== undefined && !this.asSource && page.otherUrl) return this.load(page.otherUrl);
    if (wholeFile || [...marks, ...view.edits].some((item) => item.id === id))
      this.command({ type: "scrollTo", id });
    else this.events.find(id);
    this.scrollWhenReady = undefined;
  }

  private accepts(hello: PageHello): boolean {
    // The browser's Back may lead to a source page that the panel loaded earlier.
    if (!isGenuine(hello, this.stage.address) && !this.pages.hasKey(hello.key)) return false;
    // Nor may a script pose as a document in a dot folder, and so be sent its text.
    const isGuarded =
      !isUrl(hello.file) && isHidden(namesBeyond(this.pages.target ?? "", hello.file));
    return !isGuarded || this.hasSeal(hello) || hello.key !== undefined;
  }

  private hasSeal({ seal }: PageHello): boolean {
    return seal !== undefined && seal === this.seal;
  }

  private connected(hello: PageHello): void {
    this.isSealed = this.hasSeal(hello);
    [this.asSource, this.compared] = [hello.key !== undefined, ""];
    const isReload = this.file === hello.file;
    [this.file, this.revision] = [hello.file, undefined];
    const page = { file: hello.file, asSource: this.asSource, key: hello.key };
    const place = this.pages.loaded(page, hello.arrival);
    this.command({
      type: "setUp",
      theme: currentTheme(),
      inEditor: this.inEditor,
      place,
      selection: isReload ? this.selection : null,
    });
    this.selection = null;
    this.element.classList.remove("loading");
    this.events.navigated(hello.file);
  }

  private moved(file: string, arrival: Arrival): void {
    // Only an app has routes. A page that posed as another file would be told its text in view.
    if (file !== this.file && !(isUrl(file) && isUrl(this.file ?? ""))) return;
    const place = this.pages.moved({ file, asSource: this.asSource }, arrival);
    if (place) this.command({ type: "restore", place });
    this.events.moved();
  }

  private goBack(): void {
    if (this.pages.canGo(-1)) this.go(-1);
    else this.open(this.pages.target ?? "");
  }

  private leftReview(): void {
    [this.file, this.revision] = [null, ""];
    this.element.classList.remove("loading");
    this.pages.left();
    this.events.navigated(null);
  }

  private receive(message: PageMessage): void {
    if (message.type === "shown") {
      [this.revision, this.lastMarks, this.reportsText] = [message.revision, "", false];
      if (this.file) this.events.showing(this.file, message.revision);
      this.events.needsEdits();
      if (this.view) this.show(this.view);
    } else if (message.type === "paused") {
      if (this.revision === undefined) Object.assign(this, this.beforeUpdate);
      this.events.needsEdits();
      if (this.view) this.show(this.view);
    } else if (message.type === "leaving") {
      this.selection = message.selection;
    } else if (message.type === "routed") {
      [this.file, this.revision] = [message.file, undefined];
      this.events.navigated(message.file);
    } else if (message.type === "moved") {
      this.moved(message.file, message.arrival);
    } else if (message.type === "place") {
      this.pages.keep(message.place);
    } else this.events.message(message);
  }
}

/**
 * The panel passes a page its file's comments and edits, and takes edits from it. So a reviewed page
 * must not pose as the source page of a file that it may not read. It cannot know that page's address.
 */
function isGenuine({ file, key }: PageHello, loaded: string): boolean {
  if (key === undefined) return isUrl(file) || isDocument(file);
  return URL.canParse(loaded) && new URL(loaded).pathname.endsWith(`/${key}/source`);
}
