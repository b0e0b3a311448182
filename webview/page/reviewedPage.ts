import type { Arrival } from "../../src/contract/page/pageLayout";
import type { PageCommand } from "../../src/contract/page/pageMessages";
import type { ReadingPlace } from "../../src/contract/page/readingPlace";
import type { Span } from "../../src/contract/places";
import type { Post } from "./channel";
import { Editor } from "./editing/editor";
import { forwardButtonClick } from "./editing/standIns";
import { takeKeyboard } from "./focusGuard";
import { placed, revealTarget } from "./highlights/marks";
import { Painter } from "./highlights/painter";
import { forwardKeys } from "./keys";
import { routeLinks } from "./links";
import { arrivalHere, onAddressChange } from "./place/arrivals";
import { PlaceKeeper } from "./place/placeKeeper";
import { FILE_MARK } from "./references/elements";
import type { FileMarks } from "./references/fileMarks";
import { showNamedLine } from "./references/namedLine";
import { startReferences } from "./references/references";
import { Finder } from "./reading/finder";
import { OutlineReporter, type ItemStart } from "./reading/outlineReporter";
import { PageSearch } from "./reading/pageSearch";
import { RenderedPage } from "./rendered/renderedPage";
import { Revisions } from "./revisions/revisions";
import { reveal } from "./scrolling/reveal";
import { ScrollSync } from "./scrolling/scrollSync";
import { Attention } from "./selection/attention";
import { boxOf } from "./selection/box";
import { Picker } from "./selection/picker";
import { SelectionKeeper } from "./selection/selectionKeeper";
import { pointedAt } from "./selection/shapes";
import { listenForViewKeys } from "./selection/viewKeys";
import { currentFile, identity, noteRoute, servedBlocks } from "./served";
import { blockAround, CONTROLS, writtenPartOf } from "./sourceMap/blocks";
import { innerTreeChanged, inEveryWindow, isElement } from "./sourceMap/innerTrees";
import { TextReporter } from "./sourceMap/pageText";
import { wordAt } from "./sourceMap/text";

/** These take the reader somewhere, which an earlier place must not then undo. */
const JUMPS = new Set<PageCommand["type"]>([
  "scrollTo",
  "reveal",
  "showChange",
  "follow",
  "showSection",
  "findNext",
]);

type SetUp = Extract<PageCommand, { type: "setUp" }>;

/** The review's side of a page: it reports what the reader does and carries out commands. */
export class ReviewedPage {
  private rendered?: RenderedPage;
  private readonly picker = new Picker(
    identity.revision,
    () => this.rendered?.blocks ?? servedBlocks(),
  );
  private readonly painter: Painter;
  private readonly scrollSync?: ScrollSync;
  private readonly textReporter: TextReporter;
  private readonly attention = new Attention(() => this.reportLayoutSoon());
  private readonly editor: Editor;
  private readonly selection: SelectionKeeper;
  private readonly revisions: Revisions;
  private readonly fileMarks?: FileMarks;
  private readonly outline: OutlineReporter;
  private readonly search = new PageSearch();
  private readonly finder: Finder<Span>;
  private placeKeeper?: PlaceKeeper;
  private editing = false;
  private layoutFrame = 0;

  constructor(
    private readonly post: Post,
    { inEditor, selection }: SetUp,
    private readonly writable: Promise<unknown>,
  ) {
    this.selection = new SelectionKeeper(this.picker, selection);
    this.editor = new Editor(this.picker, post, this.selection);
    this.painter = new Painter(post, {
      addresses: () => this.picker.addresses(),
      hasStaleEdits: () => this.editor.isStale,
      changedByScripts: () => this.nodesChanged(),
      repainted: () => this.contentChanged(),
    });
    this.revisions = new Revisions(post, {
      picker: this.picker,
      editor: this.editor,
      selection: this.selection,
      painter: this.painter,
      rendered: () => this.rendered,
      isEditing: () => this.editing,
      willPatch: () => this.scrollSync?.hush(),
      willLeave: () => this.placeKeeper?.flush(),
      changed: () => this.nodesChanged(),
    });
    this.textReporter = new TextReporter(post);
    this.finder = new Finder(this.search, post);
    this.outline = new OutlineReporter(post, this.picker, () => this.itemStarts());
    if (inEditor && !identity.isLive) this.scrollSync = new ScrollSync(this.picker, post);
    if (inEditor) addEventListener("click", (event) => this.revealClicked(event), true);
    forwardKeys(post, inEditor, () => this.insert(""));
    listenForViewKeys(post, {
      isEditing: () => this.editing,
      hasSelection: () => this.attention.selection() !== undefined,
      cut: () => {
        this.painter.changes.clear();
        this.editor.proposeCut();
      },
      comment: () => this.pick(this.attention.selection(), undefined, "comment"),
    });
    if (!identity.isLive)
      this.fileMarks = startReferences(post, {
        addresses: () => this.picker.addresses(),
        hasComment: (event) => this.painter.marks.at(event) !== undefined,
      });
    routeLinks(post);
    addEventListener("scroll", () => this.reportLayoutSoon(), { capture: true, passive: true });
    addEventListener("resize", () => this.reportLayoutSoon());
    inEveryWindow((view) => {
      view.addEventListener("pointerdown", () => post({ type: "pointerDown" }), true);
      view.addEventListener("click", (event) => this.clicked(event));
    });
    innerTreeChanged.listen(() => this.painter.repaintSoon());
    document.addEventListener("selectionchange", () => this.selected());
    this.selected();
    this.reportLayoutSoon();
  }

  obey(command: PageCommand): void {
    const { block } = this.attention;
    this.reportLayoutSoon();
    const isSearch = command.type === "find" && !command.kept;
    if (JUMPS.has(command.type) || isSearch) this.placeKeeper?.letGo();
    switch (command.type) {
      case "marks":
        if (command.revision !== this.picker.revision) return;
        this.painter.shown = command;
        return this.painter.repaint();
      case "edits":
        return this.revisions.showEdits(command);
      case "changes":
        if (command.marks.length + this.painter.changes.marks.length === 0) return;
        this.painter.changes.marks = command.revision === this.picker.revision ? command.marks : [];
        return this.painter.repaint();
      case "showChange":
        return this.painter.changes.show(command.index);
      case "follow":
        return command.revision === this.picker.revision
          ? this.scrollSync?.follow(command.place)
          : undefined;
      case "outline":
        return this.outline.ask(command);
      case "showSection":
        return this.outline.show(command.index);
      case "find":
      case "findNext":
      case "findEnd":
        return this.finder.obey(command);
      case "reportText":
        return this.textReporter.start();
      case "seal":
        return this.editor.seal(command.ids);
      case "mode":
        this.editing = command.editing;
        this.rendered?.setEditing(command.editing);
        this.fileMarks?.setEditing(command.editing);
        return this.editor.setEditing(command.editing);
      case "act":
        return this.editor.perform(command.action, block?.isConnected ? block : undefined);
      case "drag":
        return block && this.editor.drag(block, command.x, command.y, command.dropped);
      case "zoom":
        return this.attention.zoom(command.action);
      case "scrollTo": {
        this.scrollSync?.hush();
        const edited = this.editor.elementOf(command.id);
        return edited ? reveal(edited, edited) : this.painter.marks.scrollTo(command.id);
      }
      case "reveal":
        if (command.revision !== this.picker.revision) return;
        this.scrollSync?.hush();
        this.painter.changes.clear();
        revealTarget(placed(command.placement, this.picker.addresses()));
        return this.painter.repaint();
      case "pick":
        return this.pick(
          command.what === "selection" ? this.attention.selection() : undefined,
          block,
          command.purpose,
        );
      case "update":
        return this.revisions.update(command.revision, command.patch);
      case "reload":
        return this.revisions.reload(command.revision);
      case "keysHeld":
        return this.revisions.keysHeld();
      case "keys":
        return this.editor.keys.receive(command.keys, command.more);
      case "focus":
        return takeKeyboard();
      case "paste":
        return this.insert(command.text);
      case "theme":
        return this.rendered?.themeChanged();
      case "setUp":
        return this.begin(command.place);
      case "restore":
        return void this.placeKeeper?.returnTo(command.place);
      case "compare":
      case "revealLines":
        return;
    }
  }

  /** What has to wait until the whole document is parsed. */
  private begin(place: ReadingPlace | null): void {
    if (identity.isRendered) this.rendered = new RenderedPage();
    this.placeKeeper = new PlaceKeeper(this.post, place, this.writable);
    this.fileMarks?.scanSoon();
    if (!place && this.fileMarks) void showNamedLine(() => this.picker.addresses());
    this.painter.watchScripts({ attributes: identity.isLive });
    if (identity.isLive) return void this.followRoutes();
    onAddressChange((arrival) => this.placeKeeper?.moved(arrival));
    void this.revisions.announce(identity.revision);
  }

  private async followRoutes(): Promise<void> {
    await this.writable;
    let file: string | undefined;
    const arrive = (arrival: Arrival): void => {
      noteRoute(arrival.how === "replace");
      this.placeKeeper?.moved(arrival);
      if (file === currentFile()) return;
      file = currentFile();
      this.painter.forget();
      this.painter.changes.clear();
      this.textReporter.forget();
      this.editor.clear();
      this.painter.repaint();
      this.post({ type: "routed", file });
      this.post({ type: "shown", revision: identity.revision });
    };
    onAddressChange(arrive);
    arrive(arrivalHere("replace"));
  }

  /** Replaces the selection, in one of the page's own fields or in the text that is being edited. */
  private insert(text: string): void {
    const inField = document.activeElement?.matches("input, textarea");
    if (this.editing && !inField) this.editor.perform({ name: "paste", text });
    else document.execCommand(text ? "insertText" : "delete", false, text);
  }

  private revealClicked(event: MouseEvent): void {
    if (!event.altKey || !event.isTrusted || !(event.target instanceof Element)) return;
    event.preventDefault();
    event.stopPropagation();
    this.pick(wordAt(event), pointedAt(event.target), "reveal");
  }

  private pick(
    range: Range | undefined,
    block: Element | undefined,
    purpose: "comment" | "reveal",
  ): void {
    const pick = range
      ? this.picker.range(range)
      : block?.isConnected && this.picker.element(writtenPartOf(block));
    if (!pick) return;
    const insideEdit = this.editor.editAt(range?.commonAncestorContainer ?? block ?? document);
    // A caret is left at the end, so that keyboard navigation continues from there.
    if (purpose === "comment" && range)
      range.endContainer.ownerDocument?.getSelection()?.collapseToEnd();
    this.post({ type: "picked", pick: { ...pick, insideEdit }, purpose });
  }

  /** In Edit mode a click places the caret, also in text that has a comment. */
  private clicked(event: MouseEvent): void {
    const { target } = event;
    if (this.editing || !event.isTrusted || !isElement(target)) return;
    if (target.closest(`:is(${CONTROLS}):not(code[${FILE_MARK}])`))
      return forwardButtonClick(event, target);
    const id = this.attention.selection()
      ? undefined
      : this.painter.marks.at(event, blockAround(target));
    if (id) this.post({ type: "markClicked", id });
  }

  private nodesChanged(): void {
    this.fileMarks?.scanSoon();
    this.contentChanged();
  }

  private contentChanged(): void {
    this.textReporter.changed();
    this.outline.changed();
    this.search.forget();
    this.finder.changed();
    this.reportLayoutSoon();
  }

  private itemStarts(): ItemStart[] {
    const marked = this.painter.shown.marks.flatMap(({ id, subject }): ItemStart[] => {
      const target = this.painter.marks.target(id);
      const node = target && ("startContainer" in target ? target.startContainer : target);
      return node ? [{ kind: subject ? "comment" : "finding", node }] : [];
    });
    return [...marked, ...this.editor.starts.map((node) => ({ kind: "edit", node }) as const)];
  }

  /** Sent without waiting for the next frame, since the panel will wait for one itself. */
  private selected(): void {
    if (getSelection()?.type === "Range") this.reportLayout();
  }

  private reportLayoutSoon(): void {
    this.layoutFrame ||= requestAnimationFrame(() => {
      this.layoutFrame = 0;
      this.reportLayout();
    });
  }

  private reportLayout(): void {
    const active = this.painter.marks.target(this.painter.shown.active);
    this.post({
      type: "layout",
      ...this.attention.boxes(),
      stepped: this.attention.ledByKeys,
      isImage: this.attention.block instanceof HTMLImageElement,
      activeMark: active ? boxOf(active) : null,
      dropLine: this.editor.dropLine,
      formats: this.editor.formats,
      width: Math.min(innerWidth, document.documentElement.clientWidth),
    });
  }
}
