import type { ChangeInWords } from "../../../contract/page/pageMessages";
import type { Span } from "../../../contract/places";
import type { Block } from "../tree/blocks";

export interface Change extends ChangeInWords {
  /** What is new, moved or different. Where text is only gone, what it stood beside. */
  span: Span;
  /** Set where text is only gone. */
  side?: "before" | "after";
  /** Set where whole lines are gone: the block that they stood beside. */
  beside?: Block;
}
