import type { PageMessage } from "../../../src/contract/page/pageMessages";

/** Reports that do no harm if a page's scripts forge them. Edits have a guard of their own. */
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

/** Anything else acts for the person, and so needs a real click or key press behind it. */
export function isTrusted(message: PageMessage): boolean {
  if (HARMLESS.has(message.type) || navigator.userActivation.isActive) return true;
  if (message.type === "ask") return message.what === "edits";
  // Browsers do not count Escape as a user's activation.
  return message.type === "key" && message.press.code === "Escape" && message.press.keyCode === 27;
}
