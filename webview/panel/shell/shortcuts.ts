/**
 * The panel's keyboard shortcuts. Keys pressed in the page arrive as messages, which the page's
 * scripts could fake. So no shortcut sends feedback or starts Edit mode: it only moves the focus to
 * the control that does.
 */
import {
  altShortcutOf,
  findKeyOf,
  hasCommandKey,
  type AltShortcut,
  type FindKey,
} from "../../modifiers";
import type { Parts } from "./parts";

type Shortcut = AltShortcut | FindKey | "toolbar" | "undo" | "redo" | "escape";

export function listenForShortcuts(parts: Parts): void {
  // VS Code listens on the window, so a listener on the document can keep a key from it.
  document.addEventListener("keydown", (event) => {
    const shortcut = event.isComposing ? undefined : shortcutOf(event);
    if (!shortcut || !run(shortcut, parts)) return;
    event.preventDefault();
    event.stopPropagation();
  });
}

function shortcutOf(event: KeyboardEvent): Shortcut | undefined {
  const { key, altKey, shiftKey, target } = event;
  if (key === "Escape") return "escape";
  if (key === "F10" && altKey) return "toolbar";
  if (altKey) return altShortcutOf(event);
  const findKey = findKeyOf(event);
  if (findKey || !hasCommandKey(event)) return findKey;
  const isField = target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement;
  if (key.toLowerCase() === "z" && !isField) return shiftKey ? "redo" : "undo";
  return undefined;
}

/** Returns false if there was nothing to do, which leaves the key to the editor. */
function run(shortcut: Shortcut, parts: Parts): boolean {
  const { pageControls, focus, drawer, editing, outline, find, frame } = parts;
  switch (shortcut) {
    case "comment":
      pageControls.comment("selection");
      return true;
    case "toolbar":
      focus.toToolbar();
      return true;
    case "note":
      drawer.setOpen(true);
      focus.toNote();
      return true;
    case "outline":
      if (outline.hasFocus) focus.toPage();
      else if (outline.hasHeadings) outline.focus();
      return outline.hasHeadings;
    case "find":
    case "nextMatch":
    case "previousMatch":
      if (frame.file === null) return false;
      if (shortcut === "find") find.open();
      else find.step(shortcut === "nextMatch" ? 1 : -1);
      return true;
    case "attention":
      parts.links.goToNextOpen();
      return true;
    case "nextFile":
    case "previousFile":
      parts.files.step(shortcut === "nextFile" ? 1 : -1);
      return Boolean(parts.client.view?.collection);
    case "nextChange":
    case "previousChange":
      return stepChange(parts, shortcut === "nextChange" ? 1 : -1);
    case "undo":
    case "redo":
      if (!editing.canStep(shortcut)) return false;
      editing.step(shortcut);
      return true;
    case "escape":
      return closeTopmost(parts);
  }
}

/** After a file's last change comes the next file. */
function stepChange({ changes, files }: Parts, by: 1 | -1): boolean {
  if (!changes.isOn) return false;
  const next = changes.index + by;
  if ((next < 0 || next >= changes.stops) && files.neighbour(by)) files.step(by);
  else if (changes.stops > 0) changes.step(by);
  return true;
}

function closeTopmost(parts: Parts): boolean {
  const { client, commenting, drawer, finishing, focus, outline, find } = parts;
  if (outline.hasFocus) {
    outline.setOpen(false);
    focus.toPage();
    return true;
  }
  if (find.hasFocus || (find.isOpen && !finishing.question && !client.view?.composing)) {
    find.close();
    return true;
  }
  if (finishing.question) {
    finishing.cancel();
    return true;
  }
  if (client.view?.composing) {
    commenting.close();
    return true;
  }
  if (!drawer.isOpen) return false;
  if (parts.asking.isOpen) {
    parts.asking.close();
    return true;
  }
  drawer.setOpen(false);
  focus.toDrawerButton();
  return true;
}
