import type { EditList, PagePatch } from "../../../src/contract/page/pageMessages";
import type { Post } from "../channel";
import type { Editor } from "../editing/editor";
import type { Painter } from "../highlights/painter";
import { keepingLandmarks } from "../place/landmarks";
import type { RenderedPage } from "../rendered/renderedPage";
import type { Picker } from "../selection/picker";
import type { SelectionKeeper } from "../selection/selectionKeeper";
import { Reloading } from "./reloading";
import { replaceElements } from "./replaceElements";

interface Revised {
  picker: Picker;
  editor: Editor;
  selection: SelectionKeeper;
  painter: Painter;
  rendered(): RenderedPage | undefined;
  isEditing(): boolean;
  willPatch(): void;
  willLeave(): void;
  /** The edits were made again, maybe on a new revision. */
  changed(): void;
}

/** Takes a page to a new revision, by a patch or by loading it again, and puts the edits on it. */
export class Revisions {
  private readonly reloading: Reloading;
  /** A new revision waits for its edits, so that the page never shows it without them. */
  private patch?: PagePatch;

  constructor(
    private readonly post: Post,
    private readonly page: Revised,
  ) {
    this.reloading = new Reloading(post, () => page.editor.composing);
  }

  /** Asks for the edits of a revision, once it is known where the selection goes in it. */
  async announce(revision: string): Promise<void> {
    await this.page.selection.prepare(revision, this.patch);
    this.post({ type: "shown", revision });
  }

  /** A page that has missed a revision cannot use the patch that it is given. */
  update(wanted: string, given?: PagePatch): void {
    this.onceIdle(async () => {
      const { revision } = this.page.picker;
      const isUsable = given?.from === revision;
      this.patch = isUsable ? given : await this.page.rendered()?.fetchPatch(revision, wanted);
      await (this.patch ? this.announce(this.patch.revision) : this.loadAgain(wanted));
    });
  }

  reload(revision: string): void {
    this.onceIdle(() => this.loadAgain(revision));
  }

  keysHeld(): void {
    this.page.editor.keys.receive([], false);
    this.reloading.keysHeld();
  }

  showEdits(list: EditList): void {
    const { patch, page } = this;
    const { editor, painter } = page;
    if (list.revision !== (patch ?? page.picker).revision || !editor.takes(list)) return;
    if (patch && !page.selection.isPrepared(patch)) return void this.announce(patch.revision);
    painter.changes.clear();
    const show = (): void => editor.show(list, () => patch && this.apply(patch), patch);
    if (patch) keepingLandmarks(show);
    else show();
    page.rendered()?.setEditing(page.isEditing());
    painter.ignoreOwnChanges();
    page.changed();
    if (painter.hasMarks) painter.repaint();
    this.post({ type: "takesKeys" });
  }

  private apply(patch: PagePatch): void {
    const { page } = this;
    this.patch = undefined;
    page.willPatch();
    if (patch.within && !replaceElements(patch.within, page.picker.addresses()))
      return void this.loadAgain(patch.revision);
    page.painter.forget();
    page.rendered()?.apply(patch);
    page.picker.revision = patch.revision;
  }

  /** By the time that the person pauses, there may be a newer revision, or only half of one. */
  private onceIdle(change: () => Promise<void>): void {
    const { editor } = this.page;
    if (editor.busyFor === 0) return void change();
    const wait = (): unknown =>
      editor.busyFor > 0 ? setTimeout(wait, editor.busyFor) : this.post({ type: "paused" });
    wait();
  }

  private loadAgain(revision: string): Promise<void> {
    const { page } = this;
    return this.reloading.start(revision, page.isEditing(), () => {
      page.painter.changes.clear();
      page.willLeave();
      this.post({ type: "leaving", selection: page.selection.capture() });
    });
  }
}
