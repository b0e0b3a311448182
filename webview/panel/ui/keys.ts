/** The name of the shortcut key on this platform, for tooltips. */
export const MODIFIER = /Mac/.test(navigator.platform) ? "Cmd" : "Ctrl";

export function isSubmit(event: KeyboardEvent): boolean {
  return event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.isComposing;
}
