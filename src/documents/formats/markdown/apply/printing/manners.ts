/** A way to write what is new in an edit. */
export interface Manner {
  escape(text: string): string;
  /** What is written as HTML, although Markdown has signs for it. */
  html?: "inline" | "blocks";
}

const escapeMarkup = (text: string): string => text.replace(/[\\`*_[\]<&~|$]/g, "\\$&");

export const PLAINLY: Manner = { escape: (text) => text };

/**
 * Whether a character must be escaped, and whether a sign such as `*` works, depends on its
 * neighbours. So these are tried in turn, the lightest first.
 */
export const MANNERS: readonly Manner[] = [
  PLAINLY,
  { escape: escapeMarkup },
  { escape: (text) => text.replace(/[!-/:-@[-`{-~]/g, "\\$&") },
  { escape: escapeMarkup, html: "inline" },
  { escape: escapeMarkup, html: "blocks" },
];
