import type { Span } from "../../contract/places";
import type { Origin, SentEdit } from "../../contract/stored/storedReview";
import { Skipped, UNSUPPORTED } from "./skipped";

/** Collects the edits that `doc-review apply` makes in one file. */
export interface EditWriter {
  /** Adds edits that stand or fall together, or throws `Skipped`. */
  add(edits: readonly SentEdit[]): void;
  /** The file with all the edits that were added. */
  text(): string;
}

/** A place in the document as it is now: a whole element, or else the text around a span. */
export type Place = Span & { tag?: string };

export interface WriterContext {
  path: string;
  /** Where a place that an edit names is now. Throws `Skipped` when it is gone. */
  place(origin: Origin | null, edit: SentEdit): Place;
  canEncode(character: string): boolean;
}

/** The place of an edit that changes only words. Any other edit is skipped. */
export function placeOfWords(edit: SentEdit, context: WriterContext): Place {
  if (edit.kind !== "edited" || edit.html) throw new Skipped(UNSUPPORTED);
  return context.place(edit.origin, edit);
}
