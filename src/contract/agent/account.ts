/** What `doc-review changes` prints. Fields may be added, never renamed; see docs/cli.md. */
import type { SourceRange } from "./batch";

/** A change that no comment or edit accounts for. */
export interface UnaskedChange {
  file: string;
  /** `replaced` and `deleted` are about a whole file whose text cannot be compared. */
  kind: "content" | "move" | "numbering" | "format" | "replaced" | "deleted";
  /** Where `after` is. It is empty where text was only removed, and null for a whole file. */
  source: SourceRange | null;
  before: string;
  after: string;
}

export interface Account {
  /** The ids of the comments whose place has changed, and of the edits that are in their files. */
  done: string[];
  not_done: string[];
  unasked: UnaskedChange[];
}
