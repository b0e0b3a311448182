import type { Batch, BatchComment } from "../contract/batch";
import type { AnchorState } from "../contract/places";
import type { SentComment, StoredBatch } from "../contract/storedReview";
import type { SourceDocument } from "../source/document";
import { slice } from "../source/spans";
import { readDocumentIfAny } from "./documents";
import type { Tracker } from "./tracker";

/** A batch as an agent reads it, with ranges in the files as they are on disk at this moment. */
export function describeBatch(
  batch: StoredBatch,
  tracker: Tracker,
  documentOf: (file: string) => SourceDocument | undefined = readDocumentIfAny,
): Batch {
  const files = new Set(batch.comments.map((comment) => comment.file));
  return {
    batch_id: batch.id,
    sent_at: batch.sentAt,
    overall_note: batch.note,
    pages: [...files].map((file) => {
      const document = documentOf(file);
      const comments = batch.comments
        .filter((comment) => comment.file === file)
        .map((comment) => describeComment(comment, tracker, document));
      return { kind: "file", file, comments, edits: [] };
    }),
  };
}

function describeComment(
  comment: SentComment,
  tracker: Tracker,
  document?: SourceDocument,
): BatchComment {
  const { kind, anchor, section, cell } = comment.subject;
  const { id, feedback } = comment;
  const described = { id, kind, quote: anchor.quote, feedback, section, cell };
  const found = tracker.find(comment, document);
  if (!found || !document) {
    const state: AnchorState = comment.origin || comment.offPage ? "detached" : "attached";
    return { ...described, anchor_state: state, source: null, anchor };
  }
  const written = slice(document.text, found.span);
  const text = kind === "element" || written === anchor.quote ? undefined : written;
  const source = { ...found.range, precision: found.precision, text };
  return { ...described, anchor_state: found.state, source };
}
