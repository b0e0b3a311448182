/** The JSON that agents read. Fields may be added, never renamed; see docs/batch.md. */
import type { Wording } from "../edits";
import type { AnchorState, Precision, Subject, TextAnchor } from "../places";
import type { ApprovalStatus } from "./approvalStatus";

/** 1-based, in UTF-16 units, end exclusive. */
export interface LineRange {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface SourceRange extends LineRange {
  /** Present when it is not the page's own. */
  file?: string;
  precision: Precision;
  /** The slice of the file. Left out when it equals the quote, and for a whole element. */
  text?: string;
}

/** The cell of a Jupyter notebook that a range starts in. */
export interface NotebookCell {
  /** From 1, counting cells of every type. */
  number: number;
  /** Older notebooks have none. */
  id?: string;
  type: string;
  /** The cell's key that the range is under, such as `source` or `outputs`. */
  field?: string;
  /** In `source`, the line of the cell's own text, from 1. */
  line?: number;
}

export interface BatchComment {
  id: string;
  kind: Subject["kind"];
  quote: string;
  feedback: string;
  /** The quote is text that the change has removed, and `source` is the empty place where it stood. */
  side?: "old";
  /** It is about the whole file, which `source` covers if the file is text. */
  whole_file?: true;
  /** A question asks for a reply, and for no change. */
  intent?: "question";
  /** The earlier item that this follows up, and what the agent replied to that. */
  follows?: { id: string; feedback: string; reply: string | null };
  section: string;
  cell?: Subject["cell"];
  notebook_cell?: NotebookCell;
  viewport?: Subject["viewport"];
  anchor_state: AnchorState;
  attachments?: string[];
  source: SourceRange | null;
  /** Where it may be written, when `source` is null because several places have the text. */
  candidates?: SourceRange[];
  /** Present when `source` is null. */
  anchor?: TextAnchor;
}

export interface BatchEdit {
  id: string;
  kind: Wording["kind"];
  /** The headings above it. */
  label: string;
  /** The file on disk has it already. */
  saved: boolean;
  before: string;
  after: string;
  /** It takes back a change of the agent's that nobody had asked for. */
  revert?: true;
  /** What changes besides the words, in plain sentences. */
  structure?: string[];
  before_html?: string;
  after_html?: string;
  /** The first words of the blocks that it now stands between. Empty where there is none. */
  moved_after?: string;
  moved_before?: string;
  inserted_after?: string;
  inserted_before?: string;
  cell?: Subject["cell"];
  notebook_cell?: NotebookCell;
  attachments?: string[];
  source: SourceRange | null;
  /** Where it may be written, when `source` is null because several places have the text. */
  candidates?: SourceRange[];
  anchor?: TextAnchor;
}

export interface BatchPage {
  kind: "file" | "url";
  url?: string;
  file: string;
  comments: BatchComment[];
  edits: BatchEdit[];
}

export interface Batch {
  batch_id: string;
  sent_at: string;
  /** `approved` means that these are the notes of an approval. */
  verdict: "changes-requested" | "approved";
  /** With those, whether the files are still what was approved. */
  approval?: ApprovalStatus;
  overall_note: string;
  /** The screenshots of the overall note. */
  attachments?: string[];
  pages: BatchPage[];
}
