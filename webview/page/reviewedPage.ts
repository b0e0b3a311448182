import type { Mark, PageCommand, PageIdentity } from "../../src/contract/pageMessages";
import type { Pick } from "../../src/contract/places";
import { Addresses } from "./addresses";
import { Attention, boxOf } from "./attention";
import { blockAround, CONTROLS } from "./blocks";
import type { Post } from "./channel";
import { forwardKeys } from "./keys";
import { routeLinks } from "./links";
import { MarkdownPage } from "./markdown/markdownPage";
import { Marks } from "./marks";
import { PlaceKeeper } from "./placeKeeper";
import { describeElement, describeSelection } from "./subjects";

/** How long a page's scripts may go on changing it before the marks are drawn again. */
const REPAINT_AFTER_MS = 100;

const SERVED_AT = new URL(location.href);

type SetUp = Extract<PageCommand, { type: "setUp" }>;

/** The review's side of a parsed page: it reports what the reader does and carries out commands. */
export class ReviewedPage {
  private revision: string;
  private readonly markdown?: MarkdownPage;
  private readonly marks = new Marks();
  private readonly attention = new Attention(() => this.reportLayoutSoon());
  private readonly placeKeeper: PlaceKeeper;
  private shown: { marks: Mark[]; active: string | null } = { marks: [], active: null };
  private layoutFrame = 0;
  private repaintTimer?: number;

  constructor(
    identity: PageIdentity,
    ownFiles: URL,
    private readonly post: Post,
    { inEditor, place }: SetUp,
  ) {
    this.revision = identity.revision;
    if (identity.kind === "markdown") this.markdown = new MarkdownPage(identity.file, ownFiles);
    this.placeKeeper = new PlaceKeeper(post, place);
    forwardKeys(post, inEditor);
    routeLinks(post);
    addEventListener("scroll", () => this.reportLayoutSoon(), { capture: true, passive: true });
    addEventListener("resize", () => this.reportLayoutSoon());
    addEventListener("pointerdown", () => post({ type: "pointerDown" }), true);
    addEventListener("click", (event) => this.clicked(event));
    new MutationObserver(() => this.repaintSoon()).observe(document, {
      subtree: true,
      childList: true,
      characterData: true,
    });
    post({ type: "shown", revision: this.revision });
    this.reportLayoutSoon();
  }

  obey(command: PageCommand): void {
    switch (command.type) {
      case "marks":
        if (command.revision !== this.revision) return;
        this.shown = command;
        return this.repaint();
      case "scrollToMark":
        return this.marks.scrollTo(command.id);
      case "pick":
        return this.pick(command.what);
      case "update":
        return void this.update();
      case "reload":
        return this.reload();
      case "paste":
        return void document.execCommand("insertText", false, command.text);
      case "theme":
        return this.markdown?.themeChanged();
      case "setUp":
        return;
    }
  }

  private addresses(): Addresses {
    return new Addresses(this.markdown?.blocks ?? [document.documentElement]);
  }

  private pick(what: "selection" | "block"): void {
    const range = what === "selection" ? this.attention.selection() : undefined;
    const picked = range ? this.pickRange(range) : this.pickBlock();
    if (!picked) return;
    getSelection()?.removeAllRanges();
    this.post({ type: "picked", pick: { revision: this.revision, ...picked } });
  }

  private pickRange(range: Range): Omit<Pick, "revision"> {
    const addresses = this.addresses();
    const first = addresses.ofGlyph({
      node: range.startContainer as Text,
      offset: range.startOffset,
    });
    const last = addresses.ofGlyph({
      node: range.endContainer as Text,
      offset: range.endOffset - 1,
    });
    return { subject: describeSelection(range), place: first && last ? { first, last } : null };
  }

  private pickBlock(): Omit<Pick, "revision"> | undefined {
    const { block } = this.attention;
    if (!block?.isConnected) return undefined;
    return { subject: describeElement(block), place: this.addresses().ofElement(block) ?? null };
  }

  private clicked(event: MouseEvent): void {
    const { target } = event;
    if (!(target instanceof Element) || target.closest(CONTROLS) || !event.isTrusted) return;
    const id = getSelection()?.isCollapsed ? this.marks.at(event, blockAround(target)) : undefined;
    if (id) this.post({ type: "markClicked", id });
  }

  private async update(): Promise<void> {
    const revision = await this.markdown?.update(this.revision);
    if (!revision) return this.reload();
    this.revision = revision;
    // The old addresses mean nothing now. The panel sends new ones when it hears of this.
    this.shown = { marks: [], active: null };
    this.post({ type: "shown", revision });
  }

  private reload(): void {
    this.placeKeeper.report();
    // A script may have rewritten the address, to a path that only the script knows.
    if (location.pathname === SERVED_AT.pathname) location.reload();
    else location.replace(SERVED_AT);
  }

  private repaintSoon(): void {
    if (this.shown.marks.length > 0)
      this.repaintTimer ??= setTimeout(() => this.repaint(), REPAINT_AFTER_MS);
    this.reportLayoutSoon();
  }

  private repaint(): void {
    clearTimeout(this.repaintTimer);
    this.repaintTimer = undefined;
    const ids = this.marks.paint(this.shown.marks, this.shown.active, this.addresses());
    this.post({ type: "marksMissing", ids });
    this.reportLayoutSoon();
  }

  private reportLayoutSoon(): void {
    this.layoutFrame ||= requestAnimationFrame(() => {
      this.layoutFrame = 0;
      const active = this.marks.target(this.shown.active);
      this.post({
        type: "layout",
        ...this.attention.boxes(),
        activeMark: active ? boxOf(active) : null,
        width: Math.min(innerWidth, document.documentElement.clientWidth),
      });
    });
  }
}
