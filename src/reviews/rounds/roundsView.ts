import type { PastComment, RoundView } from "../../contract/panel/rounds";
import type { SentComment, StoredBatch } from "../../contract/stored/storedReview";
import { titleOf } from "../../common/urls";
import { shownText } from "../../documents/shownLines";
import { slice } from "../../documents/spans";
import { roundOf } from "../batches";
import type { Session } from "../session";
import { outcomeOf } from "./outcomes";
import { nameOf } from "./roundFiles";

const MAX_QUOTE = 400;

/** The acknowledged batches, newest first, each item with what became of it. */
export function roundsView(session: Session, urlOf: (file: string) => string): RoundView[] {
  const { review, checker } = session;
  const over = review.batches.filter((batch) => batch.acknowledgedAt).reverse();
  return over.map((batch) => ({
    ...{ id: batch.id, round: roundOf(review, batch), sentAt: batch.sentAt, note: batch.note },
    files: Object.fromEntries(
      [...batch.comments, ...batch.edits].map(({ file }) => [
        file,
        { name: nameOf(file, review), url: urlOf(file) },
      ]),
    ),
    comments: batch.comments.map((comment) => pastComment(session, comment, batch)),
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

function pastComment(session: Session, comment: SentComment, batch: StoredBatch): PastComment {
  const { id, file, feedback, subject, origin, settled } = comment;
  const document = session.pages.documentOf(comment);
  const found = session.tracker.find(comment, document);
  const asWritten = origin?.raw || document?.kind === "code";
  const now =
    found &&
    document &&
    (asWritten ? slice(document.text, found.span) : shownText(document, found.span));
  const outcome = outcomeOf(session, comment, batch);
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
