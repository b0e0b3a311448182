import type { Layout, PageMessage } from "../../src/contract/pageMessages";
import type { Pick } from "../../src/contract/places";
import { Banner } from "./banner";
import { Composer } from "./composer";
import { element } from "./dom";
import { Drawer } from "./drawer";
import { Memory } from "./memory";
import { Offers } from "./offers";
import { randomId } from "./outbox";
import { PageFrame } from "./pageFrame";
import { ReviewClient } from "./reviewClient";
import { Toolbar } from "./toolbar";
import type { Transport } from "./transport";

/** How often the age of the agent's work is brought up to date. */
const CLOCK_MS = 20_000;
/** Below this width, the drawer covers too much of the page to stay open beside a comment. */
const WIDE_PX = 800;

/** Joins the panel's parts: what one of them reports, this turns into what the others do. */
export class Panel {
  private readonly memory: Memory;
  private readonly client: ReviewClient;
  private readonly frame: PageFrame;
  private readonly composer: Composer;
  private readonly drawer: Drawer;
  private readonly offers = new Offers((what) => this.frame.command({ type: "pick", what }));
  private readonly banner = new Banner(() => this.client.change({ type: "end", ended: false }));
  private readonly toolbar = new Toolbar({
    backToTarget: () => this.frame.open(this.memory.state.target),
    toggleDrawer: () => this.setDrawer(!this.memory.state.drawerOpen),
  });
  private readonly stage = element("main", { class: "stage" });
  private layout?: Layout;
  private missing = new Set<string>();
  private awayFromTarget = false;

  constructor(transport: Transport, target: string) {
    this.memory = new Memory(transport, target);
    const client = (this.client = new ReviewClient(transport, this.memory, {
      changed: () => this.render(),
      showComment: (id) => this.reword(id),
      clipboard: (text) => this.frame.command({ type: "paste", text }),
    }));
    this.frame = new PageFrame(transport.inEditor, this.memory, {
      navigated: (file) => this.navigated(file),
      message: (message) => this.fromPage(message),
    });
    this.composer = new Composer(client, () => this.frame.element.focus());
    this.drawer = new Drawer(client, {
      send: () => this.send(),
      reword: (id) => this.reword(id),
      showOnPage: (id) => this.showOnPage(id),
      revealSource: transport.inEditor
        ? (id) => client.ask({ type: "revealSource", id })
        : undefined,
      setRemoved: (id, removed) => client.change({ type: "remove", id, removed }),
      discardDraft: ({ id, feedback }) => client.change({ type: "type", id, text: feedback }),
    });
  }

  mount(): void {
    const { frame, offers, composer, drawer } = this;
    this.stage.append(frame.element, ...offers.elements, composer.element, drawer.element);
    document.body.append(this.toolbar.element, this.banner.element, this.stage);
    // On the document, so that a key handled here can be kept from the editor's own listener.
    document.addEventListener("keydown", (event) => this.keyDown(event));
    setInterval(() => this.render(), CLOCK_MS);
    this.setDrawer(this.memory.state.drawerOpen);
    this.client.start();
  }

  private render(): void {
    const { view, trouble } = this.client;
    this.banner.show(trouble ?? view?.page.problem ?? null, view?.ended ?? false);
    if (!view) return;
    this.toolbar.show(view, this.awayFromTarget);
    this.frame.show(view);
    this.composer.show(view.comments.find((comment) => comment.id === view.composing));
    if (this.memory.state.drawerOpen) this.drawer.show(view, this.offPage());
  }

  private offPage(): Set<string> {
    const sourceless = this.client.view?.comments.filter((comment) => comment.line === null) ?? [];
    return new Set(sourceless.map((comment) => comment.id).filter((id) => this.missing.has(id)));
  }

  private setDrawer(open: boolean): void {
    this.memory.update({ drawerOpen: open });
    this.drawer.element.hidden = !open;
    this.toolbar.drawerButton.setAttribute("aria-expanded", String(open));
    this.render();
  }

  private navigated(file: string | null): void {
    this.awayFromTarget = file !== this.memory.state.target;
    this.offers.show();
    if (file) this.client.viewing(file);
    this.render();
  }

  private fromPage(message: PageMessage): void {
    switch (message.type) {
      case "layout":
        this.layout = message;
        this.offers.show(message);
        return this.composer.follow(message.activeMark);
      case "marksMissing":
        this.missing = new Set(message.ids);
        return this.render();
      default:
        // A page's scripts can forge these, so each needs a real click or key press behind it.
        if (navigator.userActivation.isActive || isEscape(message)) this.fromReader(message);
    }
  }

  private fromReader(message: PageMessage): void {
    switch (message.type) {
      case "picked":
        return this.startComment(message.pick);
      case "markClicked":
        return this.compose(message.id);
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

  private keyDown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    const chord = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (chord && event.altKey && event.code === "KeyM") {
      this.frame.command({ type: "pick", what: "selection" });
    } else if (event.key === "Escape" && this.client.view?.composing) this.composer.close();
    else if (event.key === "Escape" && this.memory.state.drawerOpen) {
      this.setDrawer(false);
      this.toolbar.drawerButton.focus();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  private startComment(pick: Pick): void {
    if (!this.frame.file) return;
    // Going on to the next comment is not leaving this one unfinished.
    this.composer.save();
    this.client.change({ type: "start", id: randomId("c"), file: this.frame.file, pick });
    this.composer.follow(this.layout?.selection ?? this.layout?.block ?? null);
    this.focusComposer();
  }

  private compose(id: string): void {
    if (!this.client.view?.comments.some((comment) => comment.id === id)) return;
    this.client.change({ type: "compose", id });
    this.focusComposer();
  }

  private focusComposer(): void {
    if (innerWidth < WIDE_PX) this.setDrawer(false);
    this.composer.focus();
  }

  private showOnPage(id: string): void {
    const comment = this.client.view?.comments.find((candidate) => candidate.id === id);
    if (comment) this.frame.scrollToMark(id, comment.file);
    if (innerWidth < WIDE_PX) this.setDrawer(false);
  }

  private reword(id: string): void {
    this.showOnPage(id);
    this.compose(id);
  }

  private send(): void {
    // Whoever presses Send with a comment still open means that comment to go too.
    this.composer.save();
    this.client.change({ type: "send", batchId: randomId("b"), offPage: [...this.offPage()] });
  }
}

/** Browsers do not count Escape as a user's activation. */
function isEscape(message: PageMessage): boolean {
  return message.type === "key" && message.press.code === "Escape" && message.press.keyCode === 27;
}
