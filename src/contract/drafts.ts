/**
 * What a person types, and the changes to it. The host applies a change to the store, and the
 * panel applies the same change to its view until the host confirms it. A change may arrive twice.
 */
import * as z from "zod/mini";
import { imageName } from "./images";
import { id, pick } from "./places";

/** Screenshots that were pasted into a comment or a note. */
export const images = z._default(z.array(imageName), []);

export const commentText = z.object({
  id,
  /** The saved wording. Empty until the first save. */
  feedback: z.string(),
  /** Wording that was typed but not saved. */
  draft: z.nullable(z.string()),
  images,
  /** The batch that carries the saved wording. */
  sentIn: z.nullable(z.string()),
  /** A removed comment is kept until the next batch, so that removing can be undone. */
  removed: z.boolean(),
});
export type CommentText = z.infer<typeof commentText>;

export interface Drafts<Comment extends CommentText> {
  note: string;
  images: string[];
  /** The comment that is open in the composer. */
  composing: string | null;
  comments: Comment[];
}

const startComment = z.object({ type: z.literal("start"), id, file: z.string(), pick });
export type StartComment = z.infer<typeof startComment>;

export const draftChange = z.discriminatedUnion("type", [
  startComment,
  z.object({ type: z.literal("compose"), id: z.nullable(id) }),
  z.object({ type: z.literal("type"), id, text: z.string() }),
  z.object({ type: z.literal("save"), id, text: z.string() }),
  z.object({ type: z.literal("remove"), id, removed: z.boolean() }),
  z.object({ type: z.literal("note"), text: z.string() }),
  /** A null `id` stands for the overall note. */
  z.object({
    type: z.literal("attach"),
    id: z.nullable(id),
    image: imageName,
    attached: z.boolean(),
  }),
]);
export type DraftChange = z.infer<typeof draftChange>;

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
    // A comment that was closed empty meanwhile is gone, and its screenshot must not be.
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

/** Moving the composer away drops only a comment in which nothing was typed. */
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
