/**
 * Turns the browser's editing events into actions. We cancel the events and change the DOM
 * ourselves, because the browser would add markup of its own. Only an input method writes to the
 * DOM directly.
 */
import type { Chord, EditAction } from "../../../src/contract/page/pageMessages";
import { hasCommandKey } from "../../modifiers";
import { caretAt } from "../caretAt";
import type { Post } from "../channel";
import { isInDialog } from "../webview/dialogBox";
import type { Actions } from "./actions/actions";
import { listItemOf } from "./actions/lists";
import { breakLine, splitParagraph } from "./actions/paragraphs";
import { rememberCopy } from "./clipboard/ownCopy";
import type { Pastes } from "./clipboard/pastes";
import type { KeyOrder } from "./keyOrder";
import type { Slots } from "./slots";

export interface InputContext {
  actions: Actions;
  slots: Slots;
  pastes: Pastes;
  post: Post;
  /**
   * Runs a change and reports it. Undo takes back a stretch of typing at once, and other actions
   * singly.
   */
  act(cause: "typing" | "action", change: () => void): void;
  setComposing(composing: boolean): void;
}

const SHORTCUTS: Record<string, EditAction> = {
  "Mod+b": { name: "bold" },
  "Mod+i": { name: "italic" },
  "Mod+e": { name: "code" },
  "Mod+Shift+Digit8": { name: "bullets" },
  "Mod+Shift+Digit7": { name: "numbers" },
  "Mod+Shift+k": { name: "deleteBlock" },
  "Alt+ArrowUp": { name: "moveBlock", side: "before" },
  "Alt+ArrowDown": { name: "moveBlock", side: "after" },
};

const PANEL_SHORTCUTS = {
  "Mod+z": "undo",
  "Mod+Shift+z": "redo",
  "Mod+y": "redo",
  "Mod+k": "link",
} as const;

/** Form fields and our dialog work as usual, even though the caret is still in the page's text. */
function isForControl(event: Event): boolean {
  const [target] = event.composedPath();
  const isField =
    target instanceof Element && target.matches("textarea, select, input:not([type=checkbox])");
  return isField || isInDialog(event);
}

/** Listens until the signal is aborted. */
export function listenForInput(context: InputContext, keys: KeyOrder, signal: AbortSignal): void {
  const { actions, slots } = context;
  const on = <Type extends keyof DocumentEventMap>(
    type: Type,
    handle: (event: DocumentEventMap[Type]) => void,
  ): void => {
    const listener = (event: Event): void => {
      // Chromium ends a composition with an event that it does not mark as trusted.
      const isPersons = event.isTrusted || type === "compositionend";
      if (isPersons && !isForControl(event) && !keys.holdsBack(event))
        handle(event as DocumentEventMap[Type]);
    };
    addEventListener(type, listener, { capture: true, signal });
  };

  on("beforeinput", (event) => beforeInput(context, event));
  on("keydown", (event) => keyDown(context, event));
  on("pointerdown", () => actions.caretMoved());
  on("copy", rememberCopy);
  on("cut", rememberCopy);
  on("paste", (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (event.clipboardData) context.pastes.take(event.clipboardData);
  });
  on("click", ({ target }) => {
    if (target instanceof HTMLInputElement) context.act("action", () => actions.tick(target));
  });

  const openCaretLine = (): void =>
    actions.replaceSelection((at) => {
      slots.openLine(at.node);
      return at;
    });
  on("compositionstart", () => {
    slots.attempt(openCaretLine);
    context.setComposing(true);
  });
  on("compositionend", () => {
    context.setComposing(false);
    context.act("typing", () => actions.afterComposition());
  });

  let dragged: Element | undefined;
  on("dragstart", (event) => {
    dragged = event.target instanceof HTMLImageElement ? event.target : undefined;
    if (!dragged) event.preventDefault();
  });
  on("dragend", () => (dragged = undefined));
  on("drop", (event) => {
    event.preventDefault();
    const place = caretAt(event.clientX, event.clientY);
    const picture = dragged;
    if (!place || !event.dataTransfer) return;
    if (picture)
      return context.act("action", () =>
        actions.moveInto(picture, place.startContainer, place.startOffset),
      );
    getSelection()?.collapse(place.startContainer, place.startOffset);
    context.pastes.take(event.dataTransfer);
  });
}

function beforeInput(context: InputContext, event: InputEvent): void {
  const { actions, slots, post } = context;
  const { inputType, data, dataTransfer } = event;
  if (inputType.includes("Composition")) return;
  event.preventDefault();
  const [target] = event.getTargetRanges();
  // With a selection, the browser's range may spill into the next block.
  const range = getSelection()?.isCollapsed ? target : undefined;
  if (inputType === "insertText") context.act("typing", () => actions.type(data ?? ""));
  else if (inputType === "insertReplacementText") {
    context.act("action", () =>
      actions.type(data ?? dataTransfer?.getData("text/plain") ?? "", target),
    );
  } else if (inputType === "insertParagraph" || inputType === "insertLineBreak") {
    const split = inputType === "insertParagraph" ? splitParagraph : breakLine;
    context.act("action", () => actions.replaceSelection((at) => split(slots, at)));
  } else if (inputType.startsWith("delete") && inputType !== "deleteByDrag") {
    context.act(range ? "typing" : "action", () =>
      actions.erase(inputType.endsWith("Backward") ? "before" : "after", range),
    );
  } else if (inputType === "historyUndo" || inputType === "historyRedo") {
    post({ type: "ask", what: inputType === "historyUndo" ? "undo" : "redo" });
  }
}

function keyDown(context: InputContext, event: KeyboardEvent): void {
  if (event.isComposing) return;
  if (event.metaKey && /^[cx]$/.test(event.key)) rememberCopy();
  const isOurs = actOnChord(context, event);
  if (isOurs) event.preventDefault();
  // The page's own single-key shortcuts must not fire while someone types.
  const isPlain = !event.ctrlKey && !event.metaKey && !/^(F\d+|Escape)$/.test(event.key);
  if (isOurs || isPlain) event.stopPropagation();
}

/** Acts on a keyboard shortcut. Returns false if it is not one of ours. */
export function actOnChord(context: InputContext, press: Chord): boolean {
  const { actions, post } = context;
  const chord = chordOf(press);
  const caret = getSelection()?.focusNode;
  const inList = caret instanceof Text && listItemOf(caret);
  const action: EditAction | undefined =
    inList && /^(Shift\+)?Tab$/.test(chord)
      ? { name: press.shiftKey ? "outdent" : "indent" }
      : SHORTCUTS[chord];
  if (/^(Arrow|Home|End|Page)/.test(press.key)) actions.caretMoved();

  if (action) context.act("action", () => actions.perform(action, actions.caretBlock()));
  else if (Object.hasOwn(PANEL_SHORTCUTS, chord))
    post({ type: "ask", what: PANEL_SHORTCUTS[chord as keyof typeof PANEL_SHORTCUTS] });
  // In a button or a summary, the browser would treat a space as a click.
  else if (press.key === " " && caret?.parentElement?.closest("button, summary"))
    context.act("typing", () => actions.type(" "));
  else return false;
  return true;
}

function chordOf(press: Chord): string {
  const { ctrlKey, metaKey, altKey, shiftKey, key, code } = press;
  const modifier = hasCommandKey(press) ? "Mod" : (ctrlKey || metaKey) && "Other";
  const name = code.startsWith("Digit") ? code : key.length === 1 ? key.toLowerCase() : key;
  return [modifier, altKey && "Alt", shiftKey && "Shift", name].filter(Boolean).join("+");
}
