import type { PageMessage } from "../../../src/contract/page/pageMessages";

/** Messages that do no harm if the page's scripts fake them. `Editing` checks edits itself. */
const HARMLESS = new Set([
  "layout",
  "marksMissing",
  "conflicts",
  "edited",
  "notice",
  "scrolled",
  "pageText",
  "holdKeys",
  "takesKeys",
]);

/** Any other message acts for the user, so it must follow a real click or key press. */
export function isTrusted(message: PageMessage): boolean {
  if (HARMLESS.has(message.type) || navigator.userActivation.isActive) return true;
  if (message.type === "ask") return message.what === "edits";
  // Browsers do not count Escape as user activation.
  return message.type === "key" && message.press.code === "Escape" && message.press.keyCode === 27;
}
