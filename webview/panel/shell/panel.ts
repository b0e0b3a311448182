import { randomId } from "../../../src/common/ids";
import type { Layout } from "../../../src/contract/page/pageLayout";
import type { PageCommand, PageMessage } from "../../../src/contract/page/pageMessages";
import type { FirstPage } from "../../../src/contract/panel/panelMessages";
import type { Pick } from "../../../src/contract/places";
import { titleOf } from "../../../src/common/urls";
import { AgentReviews } from "../findings/agentReviews";
import { Banner } from "../banner";
import { ChangesBar } from "../changesBar";
import { Composer } from "../composer";
import { element } from "../dom";
import { Drawer } from "../drawer";
import { Editing } from "../edits/editing";
import { FormatBar } from "../formatBar";
import { isTrusted } from "../page/trust";
import { KeyCatcher } from "../page/keyCatcher";
import type { SavedState } from "../connection/savedState";
import { NOTICES } from "../ui/notices";
import { Offers } from "../offers";
import { MissingComments } from "../comments/missingComments";
import { PageFrame } from "../page/pageFrame";
import { missedEdits } from "../pastRounds";
import { ReviewClient, type HostEvent } from "../connection/reviewClient";
import { Screenshots } from "../comments/screenshots";
import { onShortcuts } from "./shortcuts";
import { Spotlight } from "./itemNavigator";
import type { Stage } from "../page/stage";
import { Toolbar } from "../toolbar";
import { PageHistory } from "../page/pageHistory";
import type { Transport } from "../connection/transport";
import { Viewport } from "../page/pageWidth";

/** How often the age of the agent's work is brought up to date. */
const CLOCK_MS = 20_000;
const NOTICE_MS = 6000;

/** Joins the panel's parts: what one of them reports, this turns into what the others do. */
export class Panel {
  private readonly client: ReviewClient;
  private readonly frame: PageFrame;
  private readonly keyCatcher: KeyCatcher;
  private readonly offPage: MissingComments;
  private readonly composer: Composer;
  private readonly drawer: Drawer;
  private readonly offers: Offers;
  private readonly changesBar: ChangesBar;
  private readonly screenshots: Screenshots;
  private readonly agentReviews: AgentReviews;
  private readonly spotlight: Spotlight;
  private readonly noPage = element(
    "p",
    { class: "empty", hidden: "" },
    "This file has no page. Comment on it in the source editor, with the + beside a line.",
  );
  private readonly editing: Editing;
  private readonly formatBar = new FormatBar({
    act: (action) => this.frame.command({ type: "act", action }),
    step: (direction) => this.editing.step(direction),
    focusPage: () => this.frame.element.focus(),
  });
  private readonly banner = new Banner(() => this.client.change({ type: "end", ended: false }));
  private readonly toolbar: Toolbar;
  private readonly viewport: Viewport;
  private readonly trail = new PageHistory();
  private layout?: Layout;
  private notice: string | null = null;

  constructor(
    transport: Transport,
    private readonly saved: SavedState,
    private readonly stage: Stage,
  ) {
    const client = (this.client = new ReviewClient(transport, this.saved, {
      changed: () => this.render(),
      connectionChanged: (open) => (open ? this.changesBar.ask() : this.screenshots.giveUp()),
      message: (message) => this.fromHost(message),
    }));
    const command = (made: PageCommand): void => this.frame.command(made);
    this.screenshots = new Screenshots(client, (notice) => this.tell(notice));
    this.changesBar = new ChangesBar(client, command, transport.inEditor, {
      shown: () => this.setEditing(false),
      open: ({ file, url }) => this.frame.visit(file, url),
    });
    this.offPage = new MissingComments(client);
    this.keyCatcher = new KeyCatcher(command, stage.frame);
    this.offers = new Offers((made) => command(this.viewport.inPage(made)), transport.inEditor);
    this.editing = new Editing(client, command, (notice) => this.tell(notice));
    this.frame = new PageFrame(stage, transport.inEditor, this.saved, {
      navigated: (file, replaced) => this.navigated(file, replaced),
      message: (message) => isTrusted(message) && this.fromPage(message),
      needsEdits: () => this.editing.forgetPage(),
      repainted: () => this.changesBar.paint(),
      findingMarks: (revision) => this.agentReviews.marksIn(revision),
      syncEdits: (view) => this.editing.syncPage(view),
      isEditing: () => this.editing.active,
      showing: (file, revision) => client.ask({ type: "onScreen", file, revision }),
      find: (id) => client.ask({ type: "findItem", id }),
    });
    this.viewport = new Viewport(stage.frame, stage.element);
    this.toolbar = new Toolbar(
      {
        go: (step) => this.frame.open(this.trail.go(step) ?? ""),
        setEditing: (editing) => {
          this.setEditing(editing);
          this.frame.element.focus();
        },
        toggleDrawer: () => this.setDrawer(!this.saved.state.drawerOpen),
      },
      this.changesBar.toggle,
      this.viewport.control,
    );
    this.composer = new Composer(client, this.screenshots, () => this.frame.element.focus());
    this.agentReviews = new AgentReviews(client, this.saved, {
      inEditor: transport.inEditor,
      showOnPage: (mark, file) => this.spotlight.scrollTo(mark, file),
    });
    const { frame, composer, agentReviews } = this;
    this.spotlight = new Spotlight(client, {
      frame,
      composer,
      agentReviews,
      setDrawer: (open) => this.setDrawer(open),
    });
    this.drawer = new Drawer(client, this.editing, this.screenshots, this.agentReviews, {
      resend: (from, id) => client.change({ type: "resend", from, id, batchId: randomId("b") }),
      dismiss: (from, id) => client.change({ type: "dismiss", from, id }),
      showChanges: (since) => {
        this.changesBar.set(true, since);
        this.spotlight.makeRoom();
      },
      discardEdit: (id) => this.editing.discard([id]),
      keepMine: (edit) => this.editing.keepMine(edit),
      saveAgain: (id) => this.editing.saveAgain(id),
      send: () => this.send(),
      reword: (id) => this.spotlight.showAndOpen(id),
      showOnPage: (id) => this.spotlight.showOnPage(id),
      revealSource: transport.inEditor
        ? (id) => client.ask({ type: "revealSource", id })
        : undefined,
      setRemoved: (id, removed) => client.change({ type: "remove", id, removed }),
      discardDraft: ({ id, feedback }) => client.change({ type: "type", id, text: feedback }),
    });
  }

  mount(firstPage: FirstPage | null): void {
    const { frame, offers, composer, drawer } = this;
    if (firstPage) frame.expect(firstPage);
    this.stage.element.append(
      this.noPage,
      ...offers.elements,
      composer.element,
      this.keyCatcher.element,
    );
    const bars = [this.toolbar, this.formatBar, this.changesBar, this.banner];
    const header = element("header", {}, ...bars.map((bar) => bar.element));
    // The drawer comes before the page, so that Tab leads into it from its button.
    this.stage.element.before(header, drawer.element);
    this.listenToKeys();
    setInterval(() => this.render(), CLOCK_MS);
    this.setDrawer(this.saved.state.drawerOpen);
    this.client.start();
  }

  private render(): void {
    const { view, trouble } = this.client;
    const { waiting } = this.agentReviews;
    const isNew = this.agentReviews.takeNews();
    // Opening the drawer would cover what the person is in the middle of writing.
    if (isNew && !view?.composing && !this.editing.active) return this.setDrawer(true);
    const decision =
      waiting.length > 0 && !this.saved.state.drawerOpen
        ? "A review waits for your decision under Comments."
        : null;
    this.banner.show(
      trouble ?? view?.page.problem ?? this.notice ?? this.editing.warning ?? decision,
      view,
    );
    this.formatBar.show(this.editing.active, this.editing.history);
    if (!view) return;
    document.title = `Review ${titleOf(view.target)}`;
    const isCode = view.page.kind === "code";
    if (isCode && this.noPage.hidden) {
      this.noPage.hidden = false;
      this.frame.element.hidden = this.viewport.control.hidden = true;
      return this.setDrawer(true);
    }
    this.toolbar.show(view, this.trail, missedEdits(this.client.rounds));
    this.changesBar.render(view);
    this.frame.show(view);
    this.composer.show(view.comments.find((comment) => comment.id === view.composing));
    if (this.saved.state.drawerOpen) this.drawer.show(view, this.offPage.ids);
  }

  private tell(notice: string | null): void {
    this.notice = notice;
    if (notice) setTimeout(() => this.notice === notice && this.tell(null), NOTICE_MS);
    this.render();
  }

  private setEditing(editing: boolean): void {
    if (editing) this.changesBar.set(false);
    this.editing.setActive(editing);
    this.toolbar.showMode(editing);
    this.render();
  }

  private setDrawer(open: boolean): void {
    this.saved.update({ drawerOpen: open });
    this.drawer.element.hidden = !open;
    this.toolbar.drawerButton.setAttribute("aria-expanded", String(open));
    this.render();
  }

  private navigated(file: string | null, replaced = false): void {
    this.trail.arrived(file, replaced);
    this.offers.show(false);
    this.editing.newDocument();
    if (file) this.client.viewing(file);
    else this.keyCatcher.letClicksThrough();
    this.render();
  }

  private fromHost(message: HostEvent): void {
    switch (message.type) {
      case "showItem":
        return this.spotlight[message.open ? "showAndOpen" : "showOnPage"](message.id);
      case "send":
        this.setDrawer(true);
        return this.send();
      case "notice":
        return this.tell(message.message);
      case "decided":
        this.agentReviews.decided(message.key);
        return this.render();
      case "changes":
        return this.changesBar.received(message.changes);
      case "patch":
        return this.frame.expectPatch(message.patch);
      case "follow":
        return message.file === this.frame.file ? this.frame.command(message) : undefined;
      case "reveal":
        return this.frame.command(message);
      case "image":
        return this.screenshots.loaded(message.name, message.base64);
      case "imageKept": {
        const { name: image, error } = message;
        if (this.screenshots.kept(image, error)) return;
        return error
          ? this.tell(error)
          : this.frame.command({ type: "act", action: { name: "image", image } });
      }
      case "clipboard":
        return this.frame.command({ type: "paste", text: message.text });
    }
  }

  private fromPage(message: PageMessage): void {
    const file = this.frame.file ?? "";
    switch (message.type) {
      case "layout":
        this.layout = this.viewport.onStage(message);
        this.offers.show(this.editing.active, this.layout);
        this.formatBar.showFormats(message.formats);
        return this.composer.follow(this.layout.activeMark);
      case "marksMissing":
        this.offPage.report(file, message.ids);
        return this.render();
      case "holdKeys":
        return this.keyCatcher.hold(!message.inField && this.editing.active);
      case "takesKeys":
        return this.keyCatcher.release();
      case "edited":
        return this.editing.pageEdited(message, file, this.client.view?.page.kind !== "markdown");
      case "conflicts":
        this.editing.pageConflicts(message.conflicts);
        return this.render();
      case "ask":
        if (message.what === "link") return this.formatBar.askForLink();
        if (message.what !== "edits")
          return this.editing.active ? this.editing.step(message.what) : undefined;
        this.editing.forgetPage();
        return this.render();
      case "keepImage":
        return this.editing.active ? this.client.ask(message) : undefined;
      case "notice":
        return this.tell(NOTICES[message.notice]);
      case "picked":
        if (message.purpose === "comment") return this.startComment(message.pick);
        return this.client.ask({ type: "revealPick", file, pick: message.pick });
      case "scrolled":
      case "pageText":
        return this.client.ask({ ...message, file });
      case "markClicked":
        return this.spotlight.open(message.id);
      case "pointerDown":
        return this.composer.closeIfUntouched();
      case "key":
        return void document.body.dispatchEvent(
          new KeyboardEvent(message.phase, { ...message.press, bubbles: true, cancelable: true }),
        );
      case "openExternal":
        if (/^(https?|mailto):/.test(message.url)) this.client.ask(message);
        return;
      case "copy":
        return this.client.ask({ type: "writeClipboard", text: message.text });
      case "wantPaste":
        return this.client.ask({ type: "readClipboard" });
      default:
    }
  }

  private listenToKeys(): void {
    const step = (direction: "undo" | "redo") => (): unknown =>
      this.editing.active && this.editing.step(direction);
    onShortcuts({
      comment: () => this.frame.command({ type: "pick", what: "selection", purpose: "comment" }),
      toolbar: () => this.toolbar.focus(),
      note: () => {
        this.setDrawer(true);
        this.drawer.focusNote();
      },
      undo: step("undo"),
      redo: step("redo"),
      escape: () => {
        if (this.client.view?.composing) return this.composer.close();
        if (!this.saved.state.drawerOpen) return false;
        this.setDrawer(false);
        return this.toolbar.drawerButton.focus();
      },
    });
  }

  private startComment(pick: Pick): void {
    if (!this.frame.file) return;
    // Going on to the next comment is not leaving this one unfinished.
    this.composer.save();
    pick.subject.viewport = this.viewport.chosen;
    this.client.change({ type: "start", id: randomId("c"), file: this.frame.file, pick });
    this.composer.follow(this.layout?.selection ?? this.layout?.block ?? null);
    this.spotlight.focusComposer();
  }

  private send(): void {
    if (this.screenshots.arePending) return void setTimeout(() => this.send(), 50);
    // Whoever presses Send with a comment still open means that comment to go too.
    this.composer.save();
    this.client.change({
      type: "send",
      batchId: randomId("b"),
      offPage: [...this.offPage.ids],
      held: this.editing.held,
    });
    this.editing.sending();
  }
}
