import { isUrl } from "../../common/urls";
import type { Batch, BatchComment, BatchEdit, SourceRange } from "../../contract/agent/batch";
import type { AnchorState } from "../../contract/places";
import type {
  Origin,
  SentComment,
  SentEdit,
  StoredBatch,
  StoredReview,
} from "../../contract/stored/storedReview";
import type { SourceDocument } from "../../documents/document";
import { slice } from "../../documents/spans";
import { pastedImageFile } from "../../system/store/pastedImages";
import type { DocumentOf } from "../../targets/file/documents";
import type { Tracked, Tracker } from "../places/tracker";
import { Checker } from "../rounds/checker";
import { structureOfSent } from "../rounds/sentStructure";

/** Where the text of a deleted file stood. */
const TOP_OF_FILE: SourceRange = {
  line: 1,
  column: 1,
  end_line: 1,
  end_column: 1,
  precision: "exact",
};

/** A batch as an agent reads it, with ranges in the files as they are on disk at this moment. */
export function describeBatch(
  review: StoredReview,
  batch: StoredBatch,
  tracker: Tracker,
  documentOf: DocumentOf,
): Batch {
  const checker = new Checker(review, tracker, documentOf);
  const files = new Set([...batch.comments, ...batch.edits].map(({ file }) => file));
  return {
    batch_id: batch.id,
    sent_at: batch.sentAt,
    verdict: batch.approves ? "approved" : "changes-requested",
    overall_note: batch.note,
    attachments: attachmentsOf(batch),
    pages: [...files].map((file) => {
      const candidatesOf = (item: SentComment | SentEdit): { candidates?: SourceRange[] } => ({
        candidates: item.candidates?.flatMap((origin) => {
          const document = documentOf({ file, origin });
          const found = tracker.find({ ...item, origin }, document);
          return found && document
            ? sourceOf(document, found, origin, item.subject.anchor.quote)
            : [];
        }),
      });
      const comments = batch.comments
        .filter((comment) => comment.file === file)
        .map((comment) => ({
          ...describeComment(comment, tracker, documentOf(comment)),
          ...candidatesOf(comment),
        }));
      const edits = batch.edits
        .filter((edit) => edit.file === file)
        .map((edit) => ({
          ...describeEdit(edit, checker.isStillSaved(edit, batch), tracker, documentOf(edit)),
          ...candidatesOf(edit),
        }));
      return {
        ...(isUrl(file) ? { kind: "url", url: file } : { kind: "file" }),
        file,
        comments,
        edits,
      };
    }),
  };
}

function attachmentsOf({ images }: { images: string[] }): string[] | undefined {
  return images.length > 0 ? images.map(pastedImageFile) : undefined;
}

function describeComment(
  comment: SentComment,
  tracker: Tracker,
  document?: SourceDocument,
): BatchComment {
  const { kind, anchor, section, cell, viewport, removedAt, wholeFile } = comment.subject;
  const { id, feedback, question, follows } = comment;
  const described = {
    id,
    kind,
    quote: anchor.quote,
    feedback,
    side: removedAt === undefined ? undefined : ("old" as const),
    whole_file: wholeFile || undefined,
    intent: question ? ("question" as const) : undefined,
    follows,
    section,
    cell,
    viewport,
    attachments: attachmentsOf(comment),
  };
  const found = tracker.find(comment, document);
  if (described.side && !comment.origin)
    return { ...described, anchor_state: "attached", source: TOP_OF_FILE };
  if (!found || !document) {
    const state: AnchorState = comment.origin || comment.offPage ? "detached" : "attached";
    return { ...described, anchor_state: state, source: null, anchor };
  }
  const source = sourceOf(document, found, comment.origin, anchor.quote);
  return {
    ...described,
    notebook_cell: found.notebookCell,
    anchor_state: found.state,
    source: wholeFile ? { ...source, text: undefined } : source,
  };
}

function describeEdit(
  edit: SentEdit,
  saved: boolean,
  tracker: Tracker,
  document?: SourceDocument,
): BatchEdit {
  const { id, kind, before, after, html, neighbours, subject, origin } = edit;
  const found = findSentEdit({ ...edit, saved }, tracker, document);
  const { follows, precedes } = neighbours ?? {};
  const source = found && document ? sourceOf(document, found, origin, before) : null;
  return {
    id,
    kind,
    label: subject.section,
    saved,
    before,
    after,
    revert: edit.restore && true,
    structure: structureOfSent(edit),
    before_html: html?.before,
    after_html: html?.after,
    ...(kind === "moved" && { moved_after: follows, moved_before: precedes }),
    ...(kind === "inserted" && { inserted_after: follows, inserted_before: precedes }),
    cell: subject.cell,
    notebook_cell: found?.notebookCell,
    attachments: edit.attachments.length > 0 ? edit.attachments : undefined,
    source,
    anchor: source ? undefined : { ...subject.anchor, quote: before || subject.anchor.quote },
  };
}

function findSentEdit(
  { origin, subject, saved, before, after }: SentEdit,
  tracker: Tracker,
  document?: SourceDocument,
): Tracked | undefined {
  const anchor = { ...subject.anchor, quote: saved ? after : before };
  return tracker.find({ origin, subject: { ...subject, anchor } }, document, true);
}

function sourceOf(
  document: SourceDocument,
  found: Tracked,
  origin: Origin | null,
  quote: string,
): SourceRange {
  const written = slice(document.text, found.span);
  const text =
    origin?.tag !== undefined || written === quote || written === "" ? undefined : written;
  return { file: origin?.file, ...found.range, precision: found.precision, text };
}
