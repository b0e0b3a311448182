import type { Batch, BatchComment, BatchEdit, SourceRange } from "../contract/batch";
import type { AnchorState } from "../contract/places";
import type { SentComment, SentEdit, StoredBatch } from "../contract/storedReview";
import type { SourceDocument } from "../source/document";
import { findQuote } from "../source/locate";
import { slice } from "../source/spans";
import { readDocumentIfAny } from "./documents";
import type { Tracked, Tracker } from "./tracker";

/** A batch as an agent reads it, with ranges in the files as they are on disk at this moment. */
export function describeBatch(
  batch: StoredBatch,
  tracker: Tracker,
  documentOf: (file: string) => SourceDocument | undefined = readDocumentIfAny,
): Batch {
  const files = new Set([...batch.comments, ...batch.edits].map(({ file }) => file));
  return {
    batch_id: batch.id,
    sent_at: batch.sentAt,
    overall_note: batch.note,
    pages: [...files].map((file) => {
      const document = documentOf(file);
      const comments = batch.comments
        .filter((comment) => comment.file === file)
        .map((comment) => describeComment(comment, tracker, document));
      const edits = batch.edits
        .filter((edit) => edit.file === file)
        .map((edit) => describeEdit(edit, tracker, document));
      return { kind: "file", file, comments, edits };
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
  const source = sourceOf(document, found, anchor.quote, kind === "element");
  return { ...described, anchor_state: found.state, source };
}

function describeEdit(edit: SentEdit, tracker: Tracker, document?: SourceDocument): BatchEdit {
  const { id, kind, before, after, html, neighbours, subject, origin } = edit;
  const quote = edit.saved ? after : before;
  const found = tracker.find(
    { origin, subject: { ...subject, anchor: { ...subject.anchor, quote } } },
    document,
  );
  const { follows, precedes } = neighbours ?? {};
  const source =
    found && document ? sourceOf(document, found, before, origin?.tag !== undefined) : null;
  return {
    id,
    kind,
    label: subject.section,
    // The file may have been overwritten since the batch was sent.
    saved: edit.saved && document !== undefined && stillSaved(edit, document, found),
    before,
    after,
    before_html: html?.before,
    after_html: html?.after,
    ...(kind === "moved" && { moved_after: follows, moved_before: precedes }),
    ...(kind === "inserted" && { inserted_after: follows, inserted_before: precedes }),
    cell: subject.cell,
    attachments: edit.attachments.length > 0 ? edit.attachments : undefined,
    source,
    anchor: source ? undefined : { ...subject.anchor, quote: before || subject.anchor.quote },
  };
}

function stillSaved(edit: SentEdit, document: SourceDocument, found?: Tracked): boolean {
  if (edit.origin?.revision === document.revision) return true;
  if (edit.kind !== "deleted" || !found) return found?.state === "attached";
  // Text that was deleted has nothing to follow, so the place where it stood is searched.
  const reach = edit.before.length * 2 + 200;
  const near = { start: found.span.start - reach, end: found.span.end + reach };
  return !findQuote(document, near, edit.before, "");
}

function sourceOf(
  document: SourceDocument,
  found: Tracked,
  quote: string,
  isElement: boolean,
): SourceRange {
  const written = slice(document.text, found.span);
  const text = isElement || written === quote || written === "" ? undefined : written;
  return { ...found.range, precision: found.precision, text };
}
