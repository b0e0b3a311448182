import { lineOf } from "../lines";
import { hasContent, holdsBlocks, isPlaceholder } from "../nodes";
import type { Slots } from "../slots";

/** Elements that are removed when their last child is. */
const REMOVED_WHEN_EMPTY = "ul, ol, li, blockquote, dl, table, thead, tbody, tfoot, p, a, picture";

export function removeBlock(slots: Slots, block: Element): void {
  let removed = block;
  for (
    let parent = removed.parentElement;
    parent?.matches(REMOVED_WHEN_EMPTY);
    parent = removed.parentElement
  ) {
    if (
      [...parent.childNodes].some(
        (node) =>
          node !== removed && (hasContent(node) || holdsBlocks(node) || isPlaceholder(node)),
      )
    )
      break;
    removed = parent;
  }
  if (holdsBlocks(removed) || !lineOf(removed).nodes.some((node) => node.textContent?.trim()))
    slots.open([removed]);
  else slots.openLine(removed);
  removed.remove();
}
