import { relative, sep } from "node:path";
import type { CommentView, ReviewView } from "../contract/panelMessages";
import type { StoredComment } from "../contract/storedReview";
import { openComments, pendingBatches } from "./batches";
import { listenPrompt } from "./commands";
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
  const files = new Set([review.target, shown, ...comments.map((comment) => comment.file)]);
  const pending = pendingBatches(review);
  const acknowledged = review.batches.length - pending.length;
  return {
    target: review.target,
    ended: review.ended,
    note: review.note,
    composing: review.composing,
    comments,
    agent: session.agent,
    undelivered: pending.filter((batch) => !batch.deliveredAt).length,
    prompt: listenPrompt(review.target),
    page: {
      file: shown,
      revision: pages.current(shown)?.revision ?? "",
      // Scripts may show data that no watcher sees, so an acknowledgement reloads an HTML page.
      reloads: pages.assetChanges + (kindOf(shown) === "html" ? acknowledged : 0),
      problem: pages.problem(shown),
    },
    files: Object.fromEntries(
      [...files].map((file) => {
        const name = relative(review.root, file).replaceAll(sep, "/");
        return [file, { name, url: urlOf(file) }];
      }),
    ),
  };
}

function commentView(session: Session, comment: StoredComment, shown: string): CommentView {
  const { origin, ...rest } = comment;
  const found = session.tracker.find(comment, session.pages.current(comment.file));
  return {
    ...rest,
    state: found?.state ?? (origin ? "detached" : "attached"),
    line: found?.range.line ?? null,
    placement: comment.file === shown ? (found?.placement ?? null) : null,
  };
}
