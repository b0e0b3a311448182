/**
 * The panel's keys. Those pressed in the page arrive as replays, which its scripts could forge, so
 * none of them sends a batch or starts Edit: they only take the keyboard to where that is done.
 */
export type Shortcut = "comment" | "toolbar" | "note" | "undo" | "redo" | "escape";

/** An action answers false to leave its key to the editor. */
export function onShortcuts(actions: Record<Shortcut, () => unknown>): void {
  // On the document, so that a key handled here can be kept from the editor's own listener.
  document.addEventListener("keydown", (event) => {
    const shortcut = event.isComposing ? undefined : shortcutOf(event);
    if (!shortcut || actions[shortcut]() === false) return;
    event.preventDefault();
    event.stopPropagation();
  });
}

function shortcutOf(event: KeyboardEvent): Shortcut | undefined {
  const { key, code, altKey, shiftKey, target } = event;
  if (key === "Escape") return "escape";
  if (key === "F10" && altKey) return "toolbar";
  if (!(event.ctrlKey || event.metaKey) || event.getModifierState("AltGraph")) return undefined;
  if (altKey && code === "KeyM") return "comment";
  if (altKey && key === "Enter") return "note";
  const isField = target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement;
  if (key.toLowerCase() === "z" && !isField) return shiftKey ? "redo" : "undo";
  return undefined;
}
