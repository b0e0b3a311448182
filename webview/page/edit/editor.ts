import type { Box, Formats } from "../../../src/contract/pageLayout";
import type { Caret, EditAction, EditList } from "../../../src/contract/pageMessages";
import type { Post } from "../channel";
import type { Picker } from "../picker";
import { currentFile } from "../served";
import { Actions } from "./actions";
import { captureCaret, restoreCaret } from "./caret";
import { listenForInput } from "./input";
import { dropAt, isAmongWords, movableAround } from "./moving";
import { Replay } from "./replay";
import { reportEdits } from "./report";
import { slotAround } from "./slot";
import { Slots } from "./slots";
import { shownFor } from "./standIns";

/** How near the top or bottom a dragged block scrolls the page. */
const SCROLL_ZONE = 32;

/** Keeps the page equal to its source plus the edits, and reports the ones that a person makes. */
export class Editor {
  /** Where a block that is being dragged would land. */
  dropLine: Box | null = null;
  lastActionAt = -Infinity;
  private readonly slots: Slots;
  private readonly actions: Actions;
  private listening?: AbortController;
  private composing = false;
  private listTaken = 0;
  private reports = 0;
  private waitingForScript = false;

  constructor(
    private readonly picker: Picker,
    private readonly post: Post,
    private caretBeforeReload: Caret | null,
  ) {
    this.slots = new Slots(picker);
    this.actions = new Actions(this.slots);
  }

  get formats(): Formats | null {
    return this.listening ? this.actions.formats() : null;
  }

  /** Some edit is not on the page as it should be, because a script made its part again or late. */
  get isStale(): boolean {
    return this.waitingForScript || [...this.slots.live].some((slot) => slot.isOutdated);
  }

  seal(ids: readonly string[]): void {
    for (const slot of this.slots.live) {
      if (ids.includes(slot.id)) Object.assign(slot, { sent: true, reported: undefined });
    }
  }

  /** For a new route, whose edits are others. */
  clear(): void {
    this.slots.revertAll();
    [this.reports, this.waitingForScript] = [0, false];
  }

  setEditing(editing: boolean): void {
    if (editing === (this.listening !== undefined)) return;
    this.listening?.abort();
    this.listening = editing ? new AbortController() : undefined;
    const range = getSelection()?.rangeCount
      ? getSelection()?.getRangeAt(0).cloneRange()
      : undefined;
    document.designMode = editing ? "on" : "off";
    // A selection that was made before takes no typing until it is made again.
    if (range) getSelection()?.removeAllRanges();
    if (range) getSelection()?.addRange(range);
    if (!this.listening) return;
    const { actions, slots, post } = this;
    const setComposing = (composing: boolean): boolean => (this.composing = composing);
    listenForInput(
      { actions, slots, post, act: (cause, change) => this.act(cause, change), setComposing },
      this.listening.signal,
    );
  }

  perform(action: EditAction, block?: Element): void {
    if (this.listening)
      this.act(action.name === "resize" ? "typing" : "action", () =>
        this.actions.perform(action, block && shownFor(block)),
      );
  }

  drag(block: Element, x: number, y: number, dropped: boolean): void {
    const moving = movableAround(block);
    const caret = isAmongWords(moving) ? document.caretPositionFromPoint(x, y) : null;
    const drop = isAmongWords(moving) ? undefined : dropAt(moving, x, y);
    const box = caret?.getClientRect() ?? drop?.reference.getBoundingClientRect();
    this.dropLine =
      !box || dropped
        ? null
        : drop
          ? {
              x: box.x,
              y: drop.side === "before" ? box.top : box.bottom,
              width: box.width,
              height: 0,
            }
          : { x: box.x, y: box.y, width: 0, height: box.height };
    if (dropped && drop)
      this.act("action", () =>
        this.actions.move(shownFor(moving), { ...drop, reference: shownFor(drop.reference) }),
      );
    else if (dropped && caret)
      this.act("action", () => this.actions.moveInto(moving, caret.offsetNode, caret.offset));
    else if (y < SCROLL_ZONE || y > innerHeight - SCROLL_ZONE)
      scrollBy({ top: y < SCROLL_ZONE ? -16 : 16, behavior: "instant" });
  }

  /** The edit that has changed the part of the page where a node is. */
  editAt(node: Node): string | undefined {
    const slot = slotAround(node);
    return slot && (slot.reported || slot.sent) ? slot.id : undefined;
  }

  elementOf(edit: string): Element | undefined {
    const slot = [...this.slots.live].find(({ id }) => id === edit);
    return (
      slot?.nodes.find((node) => node instanceof Element) ??
      slot?.start.previousElementSibling ??
      slot?.start.parentElement ??
      undefined
    );
  }

  /**
   * Shows a list of edits, and runs `whileUnedited` when the page has none. A list that was made
   * before the panel heard of the last keystroke is turned down, and the panel then sends another.
   */
  show(list: EditList, whileUnedited: () => void): void {
    if (list.seen < this.reports || this.composing) return;
    this.listTaken = list.number;
    if (this.slots.isEmpty && list.edits.length === 0) return whileUnedited();
    const caret = captureCaret() ?? this.caretBeforeReload;
    this.caretBeforeReload = null;
    const originals = [...this.slots.live].find(({ id }) => id === caret?.edit)?.originals;
    this.slots.revertAll();
    whileUnedited();

    const replay = new Replay(this.slots, list.pins, this.picker.addresses());
    replay.run(list.edits);
    this.waitingForScript = replay.waiting;
    if (caret && this.listening) this.putCaret(caret, originals);
    this.post({ type: "conflicts", conflicts: replay.conflicts });
    if (this.slots.touched.size > 0) this.report("rebase");
  }

  private putCaret(caret: Caret, originals: readonly Node[] = []): void {
    const nodes = [...this.slots.live].find(({ id }) => id === caret.edit)?.nodes ?? originals;
    if (nodes[0]?.isConnected) restoreCaret(caret, nodes);
  }

  private act(cause: "typing" | "action", change: () => void): void {
    this.lastActionAt = performance.now();
    try {
      this.slots.attempt(change);
    } finally {
      this.report(cause);
    }
  }

  private report(cause: "typing" | "action" | "rebase"): void {
    const report = reportEdits(this.slots, currentFile(), cause !== "rebase");
    if (report.put.length + report.drop.length === 0) return;
    this.reports++;
    this.post({ type: "edited", ...report, cause, list: this.listTaken });
  }
}
