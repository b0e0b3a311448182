import type { CommentView, ReviewView } from "../../contract/panel/panelMessages";
import type { Placement } from "../../contract/places";
import type { Pin, StoredComment } from "../../contract/stored/storedReview";
import { isUrl, titleOf } from "../../common/urls";
import { openComments, pendingBatches, roundsSent } from "../batches";
import { listenPrompt } from "../agent/commands";
import { placeOfGone } from "../places/destinations";
import { editView } from "./editView";
import { Checker } from "../rounds/checker";
import { nameOf } from "../rounds/roundFiles";
import { needsPageText } from "../rounds/routes";
import type { Session } from "../session";
import { kindOf } from "../../targets/target";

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
  const checker = new Checker(review, session.tracker, (written) => pages.latestOf(written));
  const pending = pendingBatches(review);
  const acknowledged = roundsSent(review) - pending.length;
  return {
    target: review.target,
    ended: review.ended,
    note: review.note,
    images: review.images,
    composing: review.composing,
    comments,
    edits: review.edits.map((edit) => editView(session, edit, checker)),
    pins: Object.fromEntries(
      Object.entries(review.pins).map(([id, pin]) => [
        id,
        {
          subject: pin.subject,
          hasSource: pin.origin !== null,
          placement: placementOf(session, pin, shown, true),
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
      isUnfinished: pages.writers.waitToShow(shown) > 0,
      problem: pages.problem(shown),
    },
    files: Object.fromEntries(
      [...files].map((file) => [file, { name: nameOf(file, review), url: urlOf(file) }]),
    ),
  };
}

/** Where any item is on the page on screen. For one whose text is gone, what stands nearest. */
export function placeOnPage(
  session: Session,
  id: string,
  shown: string,
): { revision: string; placement: Placement } | undefined {
  const [pin, document] = [session.pinOf(id), session.pages.shown(shown)];
  if (!pin || !document || pin.file !== shown) return undefined;
  const placement =
    placementOf(session, pin, shown, true) ??
    placeOfGone(pin, document, session.tracker)?.placement;
  return placement ? { revision: document.revision, placement } : undefined;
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

function placementOf(session: Session, pin: Pin, shown: string, anyTwin = false): Placement | null {
  const document = pin.file === shown ? session.pages.shown(shown) : undefined;
  return session.tracker.find(pin, document, anyTwin)?.placement ?? null;
}
