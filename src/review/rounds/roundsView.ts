import type { ChangesView } from "../../contract/panelMessages";
import type { Outcome, PastComment, RoundView } from "../../contract/rounds";
import type { SentComment, StoredBatch } from "../../contract/storedReview";
import { isUrl, titleOf } from "../../contract/urls";
import { changesInDocument, changesInText } from "../../documents/check/changes";
import { collapsed } from "../../documents/check/compare";
import { shownLines, shownText } from "../../documents/shownLines";
import { slice } from "../../documents/spans";
import { roundOf } from "../batches";
import type { Session } from "../session";

/** Past this many, marks would slow the page and tell nothing that the diff does not. */
const MAX_MARKS = 2000;
const MAX_QUOTE = 400;

/** The acknowledged batches, newest first, each item with what became of it. */
export function roundsView(session: Session): RoundView[] {
  const { review, checker } = session;
  const over = review.batches.filter((batch) => batch.acknowledgedAt).reverse();
  return over.map((batch) => ({
    ...{ id: batch.id, round: roundOf(review, batch), sentAt: batch.sentAt, note: batch.note },
    comments: batch.comments.map((comment) => pastComment(session, comment, batch)),
    edits: batch.edits.map((edit) => {
      const { id, kind, before, after, html, settled, origin } = edit;
      const { verdict, instead } = checker.judge(edit, batch);
      return {
        ...{ id, kind, before, after, html, settled, verdict, instead: instead?.text },
        line: checker.lineOf(edit, batch),
        sourceName: origin?.file && titleOf(origin.file),
      };
    }),
  }));
}

/** The words of a page that came and went since a batch was sent: by default, the last one. */
export function changesView(session: Session, file: string, batchId: string | null): ChangesView {
  const { review, pages, tracker } = session;
  const batch = batchSince(session, batchId);
  const since = batch?.revisions[file];
  const now = pages.shown(file);
  const revisions = since && now && tracker.revisions(since, now);
  const [then, text] = isUrl(file)
    ? [session.snapshot(since ?? ""), session.pageTexts.get(file)]
    : [];
  const marks = revisions
    ? changesInDocument(revisions)
    : then && text
      ? changesInText(then, text)
      : undefined;
  return {
    round: batch ? roundOf(review, batch) : 0,
    file,
    revision: now?.revision ?? "",
    marks: marks?.slice(0, MAX_MARKS) ?? [],
    count: marks?.length ?? null,
  };
}

export function batchSince({ review }: Session, batchId: string | null): StoredBatch | undefined {
  return review.batches.find(({ id }) => id === batchId) ?? review.batches.at(-1);
}

function pastComment(session: Session, comment: SentComment, batch: StoredBatch): PastComment {
  const { id, feedback, subject, origin, settled } = comment;
  const document = session.pages.documentOf(comment);
  const found = session.tracker.find(comment, document);
  const asWritten = origin?.raw || document?.kind === "code";
  const now =
    found &&
    document &&
    (asWritten ? slice(document.text, found.span) : shownText(document, found.span));
  const outcome = outcomeOf(session, comment, batch);
  return {
    ...{ id, feedback, settled, outcome },
    then: shortened(subject.anchor.quote),
    now: outcome === "changed" && now ? shortened(now) : null,
    line: found?.range.line ?? null,
    sourceName: origin?.file ? titleOf(origin.file) : undefined,
  };
}

function outcomeOf(session: Session, comment: SentComment, batch: StoredBatch): Outcome {
  const { pages, tracker } = session;
  const { origin, file, subject } = comment;
  if (!origin) {
    const text = session.pageTexts.get(file);
    if (text === undefined) return "unchecked";
    return collapsed(text).includes(collapsed(subject.anchor.quote.replace(/…$/, "")))
      ? "unchanged"
      : "changed";
  }
  const document = pages.documentOf(comment);
  const found = tracker.find(comment, document);
  if (!document) return "unchecked";
  if (!found) return "removed";
  // What the person changed before sending is not the agent's doing.
  const since = (origin.file ? undefined : batch.revisions[file]) ?? origin.revision;
  if (since === document.revision) return "unchanged";
  const alignment = tracker.alignment(since, document);
  if (!alignment) return "unchecked";
  if (!alignment.differsIn(found.span)) {
    return shownLines(document, found.span).some((line) => alignment.differsIn(line))
      ? "nearby"
      : "unchanged";
  }
  return found.state === "changed" ? "changed" : "nearby";
}

function shortened(text: string): string {
  return text.length > MAX_QUOTE ? `${text.slice(0, MAX_QUOTE)}…` : text;
}
