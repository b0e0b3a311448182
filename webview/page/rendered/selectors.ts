/** The parts of rendered Markdown that pointing and editing treat in their own way. */

/** The first line of a box, a tab, a fold, a component or a code block. */
export const TITLE = "dr-block :is(summary, .alert-title, .caption)";

/** A fold's title that we made up, such as "Comment". It has no text and no source. */
export const FOLD_LABEL = "dr-block summary[aria-label]";

/** Some lines of a long code block. See `longListings.ts`. */
export const LISTING_PART = "dr-block code > span.lines";

/** A mark in a line, around an invisible character or source that is folded. */
export const INLINE_MARK = "dr-block span:is(.unseen, .aside)";
