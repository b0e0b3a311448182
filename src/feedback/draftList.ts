/**
 * How typing changes the comments and the note. The host runs this on the store. The panel runs it
 * on its own copy, so the change shows before the host confirms it. Applying one twice is harmless.
 */
import type { CommentText, DraftChange, Drafts, StartComment } from "../contract/panel/drafts";

export function applyDraftChange<Comment extends CommentText>(
  drafts: Drafts<Comment>,
  change: DraftChange,
  create: (text: CommentText, change: StartComment) => Comment,
): void {
  if (change.type === "note") {
    drafts.note = change.text;
    return;
  }
  const comment = drafts.comments.find((candidate) => candidate.id === change.id);
  if (change.type === "attach") {
    // If the comment was closed while empty it is gone, so its screenshot goes to the note.
    const owner = comment ?? drafts;
    const others = owner.images.filter((image) => image !== change.image);
    owner.images = change.attached ? [...others, change.image] : others;
    if (comment) comment.sentIn = null;
    return;
  }
  if (change.type === "start" && !comment)
    drafts.comments.push(create(blankComment(change.id), change));
  if (change.type === "start" || change.type === "compose") return compose(drafts, change.id);
  if (!comment) return;

  comment.removed = change.type === "remove" && change.removed;
  if (change.type === "type") {
    comment.draft = change.text === comment.feedback ? null : change.text;
    return;
  }
  if (change.type === "save") {
    if (change.text !== comment.feedback) comment.sentIn = null;
    comment.feedback = change.text;
    comment.draft = null;
  }
  if (drafts.composing === comment.id) compose(drafts, null);
}

/** Opens a comment for typing, or none. Any other comment that is still empty is dropped. */
function compose(drafts: Drafts<CommentText>, id: string | null): void {
  drafts.composing = id;
  drafts.comments = drafts.comments.filter((comment) => comment.id === id || hasContent(comment));
}

export function isUnsent(comment: CommentText): boolean {
  return comment.feedback !== "" && comment.sentIn === null && !comment.removed;
}

export function unsentCount(review: {
  comments: CommentText[];
  edits: { sentIn: string | null }[];
}): number {
  const edits = review.edits.filter((edit) => edit.sentIn === null);
  return review.comments.filter(isUnsent).length + edits.length;
}

export function hasContent({ feedback, draft, images }: CommentText): boolean {
  return Boolean(feedback || draft) || images.length > 0;
}

export function blankComment(id: string): CommentText {
  return { id, feedback: "", draft: null, images: [], sentIn: null, removed: false };
}
