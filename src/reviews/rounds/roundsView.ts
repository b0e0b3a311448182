import { titleOf } from "../../common/urls";
import type { PastComment, RoundView } from "../../contract/panel/rounds";
import type { SentComment, StoredBatch } from "../../contract/stored/storedReview";
import { shownText } from "../../documents/shownLines";
import { slice } from "../../documents/spans";
import { roundOf } from "../batches";
import type { ReviewContext } from "../context";
import { Checker } from "./checker";
import { outcomeOf } from "./outcomes";
import { nameOf } from "./roundFiles";

const MAX_QUOTE = 400;

/** Judges sent edits by the files as they are on disk. */
export function checkerOf({ review, tracker, files }: ReviewContext): Checker {
  return new Checker(review, tracker, (written) => files.documentOf(written));
}

/** The acknowledged batches, newest first, each item with what became of it. */
export function roundsView(context: ReviewContext, urlOf: (file: string) => string): RoundView[] {
  const { review } = context;
  const checker = checkerOf(context);
  const over = review.batches.filter((batch) => batch.acknowledgedAt).reverse();
  return over.map((batch) => ({
    ...{ id: batch.id, round: roundOf(review, batch), sentAt: batch.sentAt, note: batch.note },
    files: Object.fromEntries(
      [...batch.comments, ...batch.edits].map(({ file }) => [
        file,
        { name: nameOf(file, review), url: urlOf(file) },
      ]),
    ),
    comments: batch.comments.map((comment) => pastComment(context, comment, batch)),
    edits: batch.edits.map((edit) => {
      const { id, file, kind, before, after, html, settled, origin } = edit;
      const { verdict, instead } = checker.judge(edit, batch);
      return {
        ...{ id, file, kind, before, after, html, settled, verdict, instead: instead?.text },
        line: checker.lineOf(edit, batch),
        sourceName: origin?.file && titleOf(origin.file),
      };
    }),
  }));
}

function pastComment(
  context: ReviewContext,
  comment: SentComment,
  batch: StoredBatch,
): PastComment {
  const { id, file, feedback, subject, origin, settled } = comment;
  const document = context.files.documentOf(comment);
  const found = context.tracker.find(comment, document);
  const asWritten = origin?.raw || document?.isPlainText;
  const now =
    found &&
    document &&
    (asWritten ? slice(document.text, found.span) : shownText(document, found.span));
  const outcome = outcomeOf(context, comment, batch);
  return {
    ...{ id, file, feedback, settled, outcome },
    then: shortened(subject.anchor.quote),
    now: outcome === "changed" && found?.state === "changed" && now ? shortened(now) : null,
    line: found?.range.line ?? null,
    sourceName: origin?.file ? titleOf(origin.file) : undefined,
  };
}

function shortened(text: string): string {
  return text.length > MAX_QUOTE ? `${text.slice(0, MAX_QUOTE)}…` : text;
}
