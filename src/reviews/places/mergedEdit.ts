import type { Edit } from "../../contract/edits";
import { tagAt } from "../../documents/locate";
import { tokensOf, unitsOf } from "../../documents/markup";
import { merge } from "../../documents/matching/merging/merge";
import { tokensAt } from "../../documents/splice/tokensAt";
import type { ReviewContext } from "../context";

/**
 * An unsent edit, with the words that others have written in its block since. The page does this
 * merge too, but it may not be on screen, and one that runs scripts is not believed in View mode.
 * It is the very same edit if nothing changed, or if the two collide.
 */
export function mergedEdit(context: ReviewContext, edit: Edit): Edit {
  const { review, pages, tracker, saved } = context;
  const pin = review.pins[edit.from ?? ""];
  const shown = pin?.origin && !edit.adrift ? pages.shown(edit.file) : undefined;
  const found = pin && tracker.find(pin, shown, true);
  if (!shown || found?.state !== "changed") return edit;
  const tag = pin?.origin?.tag && tagAt(shown, found.placement);
  const theirs = tokensAt(shown, { ...found.span, tag });
  const agreed = saved.plan(edit.file)?.isAgreed(edit);
  const merged =
    theirs && merge(unitsOf(edit.before), unitsOf(edit.after), unitsOf(theirs), { agreed });
  return merged ? { ...edit, before: theirs, after: tokensOf(merged) } : edit;
}
