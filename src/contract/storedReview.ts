/** The format of `review.json`. */
import * as z from "zod/mini";
import { commentText } from "./drafts";
import { index, precision, subject } from "./places";

export const STORE_FORMAT = 1;

/** A range in one revision of a file. The review keeps a snapshot of that revision. */
const origin = z.object({
  revision: z.string().check(z.regex(/^[0-9a-f]+$/)),
  start: index,
  end: index,
  precision,
  /** Set when the range is a whole element. */
  tag: z.optional(z.string()),
});
export type Origin = z.infer<typeof origin>;

const pinned = { file: z.string(), subject, origin: z.nullable(origin) };

const storedComment = z.extend(commentText, pinned);
export type StoredComment = z.infer<typeof storedComment>;

const sentComment = z.object({
  id: z.string(),
  feedback: z.string(),
  ...pinned,
  /** For a comment with no origin: its text was no longer on the page when it was sent. */
  offPage: z.boolean(),
});
export type SentComment = z.infer<typeof sentComment>;

const storedBatch = z.object({
  id: z.string().check(z.regex(/^\w+$/)),
  sentAt: z.string(),
  /** When a poll confirmed that it had written the batch out in full. */
  deliveredAt: z.nullable(z.string()),
  acknowledgedAt: z.nullable(z.string()),
  note: z.string(),
  comments: z.array(sentComment),
});
export type StoredBatch = z.infer<typeof storedBatch>;

export const storedReview = z.object({
  format: z.literal(STORE_FORMAT),
  target: z.string(),
  /** The folder whose files the page may load. */
  root: z.string(),
  ended: z.boolean(),
  note: z.string(),
  composing: z.nullable(z.string()),
  comments: z.array(storedComment),
  batches: z.array(storedBatch),
});
export type StoredReview = z.infer<typeof storedReview>;
