import type { Mark } from "../../../src/contract/page/pageMessages";
import type { Post } from "../channel";
import type { Addresses } from "../sourceMap/addresses";
import { ChangeMarks } from "./changeMarks";
import { findAnchor } from "./findAnchor";
import { Marks, placed } from "./marks";

/** How long a page's scripts may go on changing it before the marks are drawn again. */
const REPAINT_AFTER_MS = 100;

interface Painted {
  addresses(): Addresses;
  /** Whether a script has replaced what an edit was made in. */
  hasStaleEdits(): boolean;
  /** Something other than our own script has changed the page. */
  changedByScripts(): void;
  repainted(): void;
}

/** Keeps the marks of comments and of Changes on a page, also while its scripts change it. */
export class Painter {
  readonly marks = new Marks();
  readonly changes = new ChangeMarks();
  shown: { marks: Mark[]; active: string | null } = { marks: [], active: null };
  private readonly mutations = new MutationObserver(() => this.repaintSoon());
  private timer?: number;

  constructor(
    private readonly post: Post,
    private readonly page: Painted,
  ) {}

  get hasMarks(): boolean {
    return this.shown.marks.length + this.changes.marks.length > 0;
  }

  watchScripts({ attributes }: { attributes: boolean }): void {
    const all = { subtree: true, childList: true, characterData: true, attributes };
    this.mutations.observe(document, all);
  }

  /** Call after changing the page, so that the change is not taken for a script's. */
  ignoreOwnChanges(): void {
    this.mutations.takeRecords();
  }

  /** Call when the marks' addresses have lost their meaning. The panel then sends new ones. */
  forget(): void {
    this.changes.marks = [];
    this.shown = { marks: [], active: null };
  }

  repaint(): void {
    const byScripts = this.mutations.takeRecords().length > 0;
    this.changes.paint(this.page.addresses());
    this.ignoreOwnChanges();
    if (byScripts) this.repaintSoon();
    const addresses = this.page.addresses();
    const ids = this.marks.paint(
      this.shown.marks,
      this.shown.active,
      ({ placement, subject }) =>
        placed(placement, addresses, subject) ?? (subject && findAnchor(subject)),
    );
    this.page.repainted();
    this.post({ type: "marksMissing", ids });
  }

  repaintSoon(): void {
    this.page.changedByScripts();
    if (!this.hasMarks && !this.page.hasStaleEdits()) return;
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      if (this.page.hasStaleEdits()) this.post({ type: "ask", what: "edits" });
      this.repaint();
    }, REPAINT_AFTER_MS);
  }
}
