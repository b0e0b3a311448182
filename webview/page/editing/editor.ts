/**
 * Edit mode, inside the reviewed page. The page is always its source plus a list of edits. So a
 * reload, an undo and a change by the agent all work the same way: restore the original nodes, then
 * make the edits again (see `replay`).
 *
 * A key press goes from `input.ts` to one of the `actions`, which changes the DOM. `report.ts` then
 * reads the edits from the DOM, and they are sent to the panel.
 *
 * - A slot is the part of the page that one edit owns (`slot.ts`).
 * - A pin is a place in the unedited page that an edit refers to.
 * - A line is the text and inline elements between two block tags, however it wraps (`lines.ts`).
 * - A stand-in is an editable copy of an app's element (`standIns.ts`).
 */
import type { Box, Formats } from "../../../src/contract/page/pageLayout";
import type {
  EditAction,
  EditList,
  PageMessage,
  PagePatch,
} from "../../../src/contract/page/pageMessages";
import { caretAt } from "../caretAt";
import type { Post } from "../channel";
import type { Picker } from "../selection/picker";
import type { SelectionKeeper } from "../selection/selectionKeeper";
import { currentFile } from "../served";
import { Actions } from "./actions/actions";
import { dropAt, isInText, movableAround } from "./actions/moving";
import { Pastes } from "./clipboard/pastes";
import { playKey } from "./heldKeys";
import { listenForInput, type InputContext } from "./input";
import { KeyOrder } from "./keyOrder";
import { Replay } from "./replay/replay";
import { reportEdits } from "./report";
import { slotAround } from "./slot";
import { Slots } from "./slots";
import { shownFor } from "./standIns";

/** Dragging a block within this many pixels of the top or bottom scrolls the page. */
const SCROLL_ZONE = 32;
/** A change to the file is not shown until typing has paused for this long. */
const TYPING_PAUSE_MS = 700;

type Cause = Extract<PageMessage, { type: "edited" }>["cause"];

/** Shows the edits on the page, and reports the ones that the person makes. */
export class Editor {
  /** Where a block that is being dragged would land. */
  dropLine: Box | null = null;
  /** An input method is in the middle of a word. */
  composing = false;
  readonly keys = new KeyOrder((key) => playKey(this.input, key));
  private lastActionAt = -Infinity;
  private readonly slots: Slots;
  private readonly actions: Actions;
  private readonly pastes: Pastes;
  private listening?: AbortController;
  private missedList = false;
  private lastListNumber = 0;
  private reports = 0;
  private waitingForScript = false;

  constructor(
    private readonly picker: Picker,
    private readonly post: Post,
    private readonly selection: SelectionKeeper,
  ) {
    this.slots = new Slots(picker);
    this.actions = new Actions(this.slots, post);
    this.pastes = new Pastes(post, (action) => this.run(action));
  }

  get formats(): Formats | null {
    return this.listening ? this.actions.formats() : null;
  }

  /**
   * Whether the edits must be made again, because a script redrew their part or has not drawn it
   * yet.
   */
  get isStale(): boolean {
    return this.waitingForScript || [...this.slots.live].some((slot) => slot.isOutdated);
  }

  /** How long to wait before asking again whether the person has paused, or 0 when they have. */
  get busyFor(): number {
    if (this.composing) return TYPING_PAUSE_MS;
    return Math.max(0, this.lastActionAt + TYPING_PAUSE_MS - performance.now());
  }

  /** Marks edits as sent. Typing in one of them then starts a new edit. */
  seal(ids: readonly string[]): void {
    for (const slot of this.slots.live) {
      if (!ids.includes(slot.id)) continue;
      if (!slot.pin) slot.sentTo = slot.reported?.to ?? undefined;
      Object.assign(slot, { sent: true, reported: undefined });
    }
  }

  /** Takes all edits off the page, when an app goes to another route. */
  clear(): void {
    this.slots.revertAll();
    [this.reports, this.waitingForScript] = [0, false];
  }

  setEditing(editing: boolean): void {
    if (editing === (this.listening !== undefined)) return;
    this.listening?.abort();
    this.listening = editing ? new AbortController() : undefined;
    const selectAgain = selectionRestorer();
    document.designMode = editing ? "on" : "off";
    selectAgain();
    this.composing = false;
    if (!this.listening) return;
    const { signal } = this.listening;
    listenForInput(this.input, this.keys, signal);
    addEventListener("focus", () => selectionRestorer()(), { signal });
  }

  perform(action: EditAction, block?: Element): void {
    if (action.name === "image") this.pastes.stored(action.image);
    else this.run(action, block);
  }

  private run(action: EditAction, block?: Element): void {
    if (this.listening)
      this.act(action.name === "resize" ? "typing" : "action", () =>
        this.actions.perform(action, block && shownFor(block)),
      );
  }

  /** In View mode, takes the selected text off the page as an edit that is not saved. */
  proposeCut(): void {
    this.act("cut", () => this.actions.erase("before"));
  }

  drag(block: Element, x: number, y: number, dropped: boolean): void {
    const moving = movableAround(block);
    const caret = isInText(moving) ? caretAt(x, y) : null;
    const drop = isInText(moving) ? undefined : dropAt(moving, x, y);
    const box = caret?.getClientRects()[0] ?? drop?.reference.getBoundingClientRect();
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
      this.act("action", () =>
        this.actions.moveInto(moving, caret.startContainer, caret.startOffset),
      );
    else if (y < SCROLL_ZONE || y > innerHeight - SCROLL_ZONE)
      scrollBy({ top: y < SCROLL_ZONE ? -16 : 16, behavior: "instant" });
  }

  /** The edit that has changed the part of the page where a node is. */
  editAt(node: Node): string | undefined {
    const slot = slotAround(node);
    return slot && (slot.reported || slot.sent) ? slot.id : undefined;
  }

  /** Where each edit that is on the page starts. */
  get starts(): Node[] {
    return [...this.slots.live].flatMap(({ reported, sent, start }) =>
      reported || sent ? start : [],
    );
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
   * Whether a list of edits from the panel can be shown now. It cannot if it was made before the
   * panel heard of the last keystroke, or during an input method's composition. The panel then
   * sends another.
   */
  takes(list: EditList): boolean {
    this.missedList = this.composing;
    return list.seen >= this.reports && !this.composing;
  }

  /**
   * Takes all edits off the page, runs `whileUnedited` (which applies `patch`, if there is one),
   * and then makes the edits of `list`.
   */
  show(list: EditList, whileUnedited: () => void, patch?: PagePatch): void {
    const { slots } = this;
    this.lastListNumber = list.number;
    let replay: Replay | undefined;
    const unedit = (): void => {
      slots.revertAll();
      whileUnedited();
    };
    const edit = (): void => {
      replay = new Replay(slots, list, this.picker.addresses());
      replay.run();
      if (slots.touched.size > 0) this.report("rebase");
    };
    this.selection.across(
      { unedit, edit },
      { slots, patch, editing: this.listening !== undefined },
    );
    slots.touched.clear();
    this.waitingForScript = replay?.waiting ?? false;
    this.post({ type: "conflicts", conflicts: replay?.conflicts ?? [] });
  }

  private get input(): InputContext {
    const { actions, slots, pastes, post } = this;
    const setComposing = (composing: boolean): void => {
      this.composing = composing;
      if (!composing && this.missedList) queueMicrotask(() => post({ type: "ask", what: "edits" }));
    };
    return {
      actions,
      slots,
      pastes,
      post,
      setComposing,
      act: (cause, change) => this.act(cause, change),
    };
  }

  private act(cause: Exclude<Cause, "rebase">, change: () => void): void {
    this.lastActionAt = performance.now();
    try {
      this.slots.attempt(change);
    } finally {
      this.report(cause);
    }
  }

  private report(cause: Cause): void {
    const report = reportEdits(this.slots, currentFile(), cause !== "rebase");
    if (report.put.length + report.drop.length === 0) return;
    this.reports++;
    this.post({ type: "edited", ...report, cause, list: this.lastListNumber });
  }
}

/**
 * Returns a function that makes the present selection again. The browser ignores typing in a
 * selection that was made before Edit was on, or while the page had no focus.
 */
function selectionRestorer(): () => void {
  const selection = getSelection();
  const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0 } = selection ?? {};
  return () => {
    if (!anchorNode || !focusNode || document.activeElement?.matches("input, textarea")) return;
    selection?.removeAllRanges();
    selection?.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
  };
}
