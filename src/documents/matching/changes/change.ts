import type { ChangeInWords } from "../../../contract/page/pageMessages";
import type { Span } from "../../../contract/places";
import type { Block } from "../tree/blocks";

/** One difference between two versions, as the Changes view marks it. */
export interface Change extends ChangeInWords {
  /**
   * What is new, moved or different. For a pure removal, it is the text beside the removed part.
   */
  span: Span;
  /** For a pure removal: on which side of `span` the text was. */
  side?: "before" | "after";
  /** For a removal of whole lines: the block that they were beside. */
  beside?: Block;
}
