import { relative, sep } from "node:path";
import type { CommentView, EditView, ReviewView } from "../contract/panelMessages";
import type { Placement } from "../contract/places";
import type { Pin, StoredComment, StoredEdit } from "../contract/storedReview";
import { isUrl, titleOf } from "../contract/urls";
import { openComments, pendingBatches, roundsSent } from "./batches";
import { listenPrompt } from "./commands";
import { isStillSaved } from "./describeBatch";
import { needsPageText } from "./rounds/routes";
import type { Session } from "./session";
import { kindOf } from "./target";

/** All that a panel shows, while `shown` is the file on its screen. */
export function reviewView(
  session: Session,
  shown: string,
  urlOf: (file: string) => string,
): ReviewView {
  const { review, pages } = session;
  const comments = openComments(review).map((comment) => commentView(session, comment, shown));
  const files = new Set([
    review.target,
    shown,
    ...[...comments, ...review.edits].map(({ file }) => file),
  ]);
  const document = pages.shown(shown);
  const pending = pendingBatches(review);
  const acknowledged = roundsSent(review) - pending.length;
  return {
    target: review.target,
    ended: review.ended,
    note: review.note,
    images: review.images,
    composing: review.composing,
    comments,
    edits: review.edits.map((edit) => editView(session, edit)),
    pins: Object.fromEntries(
      Object.entries(review.pins).map(([id, pin]) => [
        id,
        {
          subject: pin.subject,
          hasSource: pin.origin !== null,
          placement: placementOf(session, pin, shown),
        },
      ]),
    ),
    agent: session.agent,
    undelivered: pending.filter((batch) => !batch.deliveredAt).length,
    rounds: roundsSent(review),
    unsaved: [...files].filter((file) => pages.isUnsaved(file)),
    prompt: listenPrompt(review),
    page: {
      file: shown,
      kind: kindOf(shown) ?? (isUrl(shown) ? "app" : "code"),
      wantsText: needsPageText(review, shown),
      revision: document?.revision ?? "",
      // Scripts may show data that no watcher sees, so an acknowledgement reloads their page.
      reloads: pages.reloads + (kindOf(shown) === "markdown" ? 0 : acknowledged),
      isEmpty: document !== undefined && !/\S/.test(document.text),
      problem: pages.problem(shown),
    },
    files: Object.fromEntries(
      [...files].map((file) => {
        const name = isUrl(file) ? titleOf(file) : relative(review.root, file).replaceAll(sep, "/");
        return [file, { name, url: urlOf(file) }];
      }),
    ),
  };
}

function commentView(session: Session, comment: StoredComment, shown: string): CommentView {
  const { origin, id, file, subject, feedback, draft, images, sentIn, removed } = comment;
  const found = session.tracker.find(comment, session.pages.latestOf(comment));
  return {
    ...{ id, file, subject, feedback, draft, images, sentIn, removed },
    onSource: subject.anchor.selector === "",
    sourceName: origin?.file && titleOf(origin.file),
    state: found?.state ?? (origin ? "detached" : "attached"),
    line: found?.range.line ?? null,
    placement: placementOf(session, comment, shown),
  };
}

function editView(session: Session, edit: StoredEdit): EditView {
  const pin = session.pinOf(edit.id);
  const found = pin && session.tracker.find(pin, session.pages.latestOf(pin));
  const sent =
    edit.inFile &&
    session.review.batches.flatMap((batch) => batch.edits).findLast(({ id }) => id === edit.id);
  const isInFile = sent && isStillSaved(sent, session.tracker, session.pages.current(edit.file));
  const landing = isInFile ? "saved" : session.autosave.landing(edit);
  return {
    ...edit,
    landing,
    sourceChanged: Boolean(pin?.origin) && found?.state !== "attached",
    sourceName: pin?.origin?.file && titleOf(pin.origin.file),
    line: found?.range.line ?? null,
  };
}

function placementOf(session: Session, pin: Pin, shown: string): Placement | null {
  const document = pin.file === shown ? session.pages.shown(shown) : undefined;
  return session.tracker.find(pin, document)?.placement ?? null;
}
