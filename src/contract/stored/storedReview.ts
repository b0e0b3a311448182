/** The format of `review.json`. Read "Changing the format" in docs/store.md before you edit it. */
import * as z from "zod/mini";
import { STORE_FORMAT } from "../../common/version";
import { edit, token } from "../edits";
import { commentText, images, intent } from "../panel/drafts";
import { index, precision, sourceHint, subject } from "../places";

const revision = z.string().check(z.regex(/^[0-9a-f]+$/));

/** A range in one revision of a file. The review keeps a snapshot of that revision. */
const origin = z.object({
  /** Set when the source is not the page itself, as in an app. */
  file: z.optional(z.string()),
  revision,
  start: index,
  end: index,
  precision,
  /** Set when the range is a whole element. */
  tag: z.optional(z.string()),
  /** Set when it means only the start or the end of the range. */
  edge: z.optional(z.enum(["start", "end"])),
  /** Set when it was chosen in the source editor, so that its markup is part of it. */
  raw: z.optional(z.boolean()),
});
export type Origin = z.infer<typeof origin>;

const located = { origin: z.nullable(origin), candidates: z.optional(z.array(origin)) };
const pinned = { file: z.string(), subject, ...located };

const splice = z.object({ start: index, end: index, text: z.string() });

/** What Revert does: the splices that take an agent's change out of one revision of a file. */
const restore = z.object({ revision, splices: z.array(splice) });
export type Restore = z.infer<typeof restore>;

/** The place of an edit: what the person chose on the page, and where that is in the source. */
const pin = z.object({
  ...pinned,
  hints: z.optional(z.array(sourceHint)),
  /** Set if its edit is a Revert. */
  restore: z.optional(restore),
});
export type Pin = z.infer<typeof pin>;

const storedComment = z.extend(commentText, pinned);
export type StoredComment = z.infer<typeof storedComment>;

/** What the person did about an item that the agent missed. */
const settled = z.optional(z.enum(["resent", "dismissed"]));

/**
 * The round in which an item was settled or found made. No later change is on its account. It is 0
 * for a comment that was resolved with nothing done for it.
 */
const closedIn = z.optional(index);

export const REPLY_KINDS = ["done", "answered", "declined"] as const;

/** The agent's word on one item. */
const reply = z.object({
  as: z.enum(REPLY_KINDS),
  text: z.string(),
  /** The other lines that it says it changed for the item. */
  at: z.array(z.object({ file: z.string(), origin })),
  /** The files that it named which were not part of the round, and were written after the Send. */
  written: z.array(z.string()),
});
export type Reply = z.infer<typeof reply>;

const sentComment = z.object({
  id: z.string(),
  feedback: z.string(),
  ...intent,
  images,
  settled,
  closedIn,
  reply: z.optional(reply),
  ...pinned,
  /** For a comment with no origin: its text was no longer on the page when it was sent. */
  offPage: z.boolean(),
});
export type SentComment = z.infer<typeof sentComment>;

const storedEdit = z.extend(edit, {
  sentIn: z.nullable(z.string()),
  /** It was saved when it was sent, and is now part of the file like any other text. */
  inFile: z.boolean(),
  /** Only version 0.1 writes this: someone else's rewording of the text that this inserted. */
  overtaken: z.optional(z.string()),
  /** It was made in View mode, so it is left for the agent and not saved. */
  proposed: z.optional(z.boolean()),
  /** In an app, where its text was found. */
  found: z.optional(z.object(located)),
});
export type StoredEdit = z.infer<typeof storedEdit>;

const sentEdit = z.object({
  id: z.string(),
  ...pinned,
  kind: z.enum(["edited", "deleted", "inserted", "moved"]),
  before: z.string(),
  after: z.string(),
  html: z.optional(z.object({ before: z.string(), after: z.string() })),
  structure: z.optional(z.array(z.string())),
  neighbours: z.optional(z.object({ follows: z.string(), precedes: z.string() })),
  attachments: z.array(z.string()),
  saved: z.boolean(),
  /** It replaces whole lines of code, character for character. */
  exact: z.optional(z.boolean()),
  /** A script made its text, so its origin is only the element that shows it. */
  scripted: z.optional(z.boolean()),
  /** For a file that we render, the edit as it was made, from which `apply` writes it. */
  change: z.optional(
    z.object({
      group: z.string(),
      from: z.nullable(origin),
      to: z.nullable(z.object({ origin, side: z.enum(["before", "after"]), order: z.number() })),
      before: z.array(token),
      after: z.array(token),
    }),
  ),
  /** The edit was found in its file at some point, word for word. */
  landed: z.optional(z.boolean()),
  /** Where it was found. Later checks start from there. */
  landedAt: z.optional(origin),
  /**
   * Whether the rendered page last showed the edit, and the revision of the source at that time.
   */
  seen: z.optional(
    z.object({ landed: z.enum(["applied", "reworded", "not-applied"]), revision: z.string() }),
  ),
  restore: z.optional(restore),
  settled,
  closedIn,
  reply: z.optional(reply),
});
export type SentEdit = z.infer<typeof sentEdit>;
export type SentItem = SentComment | SentEdit;

/** A splice: a range of a text, and what one edit replaces it with. */
const editSplice = z.extend(splice, {
  edit: z.string(),
  group: z.string(),
  /** For a new or moved block, the side and the pin that the edit named when this was written. */
  beside: z.optional(z.string()),
  /** Someone else has formatted this text, and a later save must keep that. */
  restyled: z.optional(z.boolean()),
  /** Someone else has rewritten some of the words of the edit. */
  disputed: z.optional(z.boolean()),
});
export type EditSplice = z.infer<typeof editSplice>;

/** One write of an HTML file: the splices that turned `base` into `written`. */
const save = z.object({
  base: revision,
  written: revision,
  splices: z.array(editSplice),
  /** The splices of the edits that this save did not write. */
  withheld: z.optional(z.array(editSplice)),
  /** By edit id: where `base` has someone else's rewording of the text that the edit inserted. */
  rivals: z.optional(z.record(z.string(), z.object({ start: index, end: index }))),
  inBuffer: z.boolean(),
  /** The pasted images that were copied beside the file. */
  images: z.array(z.string()),
});
export type Save = z.infer<typeof save>;

const storedBatch = z.object({
  id: z.string().check(z.regex(/^\w+$/)),
  /** Counts from 1, and goes on counting when earlier batches are forgotten. */
  round: z.optional(index),
  sentAt: z.string(),
  /** When a poll confirmed that it had written the batch out in full. */
  deliveredAt: z.nullable(z.string()),
  acknowledgedAt: z.nullable(z.string()),
  note: z.string(),
  images,
  /** By page or file, the text that it had when the batch was sent. */
  revisions: z._default(z.record(z.string(), revision), {}),
  /** By path, a hash of each picture or other file that a page had loaded and that is not text. */
  media: z.optional(z.record(z.string(), z.string())),
  /**
   * For each file that had saved edits of this batch in it, its text without them. A batch from
   * version 0.1 lacks this.
   */
  bases: z.optional(z.record(z.string(), revision)),
  comments: z.array(sentComment),
  edits: z.array(sentEdit),
  /** The ids of the unasked changes of its round that the person has accepted. */
  accepted: z.optional(z.array(z.string())),
  /** It holds the notes of an approval. */
  approves: z.optional(z.boolean()),
});
export type StoredBatch = z.infer<typeof storedBatch>;

/** The files at some moment, for later ones to be compared with. */
export type Baseline = Pick<StoredBatch, "id" | "revisions" | "media">;

/** The person's last approval, with the files as they saw them. Its notes, if any, have its id. */
const approval = z.extend(z.pick(storedBatch, { id: true, revisions: true, media: true }), {
  approvedAt: z.string(),
  /** The edits that were still with the agent, and are part of the approved text. */
  awaited: z.array(z.string()),
  /** It is why the review has ended. False once the review was opened again. */
  endsReview: z.boolean(),
  /** For a folder or a change, which of its files could be run. */
  executable: z.optional(z.array(z.string())),
  /** A poll has printed it. */
  delivered: z.boolean(),
});
export type Approval = z.infer<typeof approval>;

/** Where a Git change starts. */
const base = z.object({
  /** As `--base` gave it. */
  given: z.optional(z.string()),
  /** As the panel calls it. */
  name: z.string(),
  /** Empty in a repository that had no commit. */
  commit: z.string().check(z.regex(/^[0-9a-f]*$/)),
  /** The refs of another branch. The change starts wherever it last left those, and else at `commit`. */
  follows: z.array(z.string().check(z.startsWith("refs/"))),
});
export type Base = z.infer<typeof base>;

export const storedReview = z.object({
  format: z.literal(STORE_FORMAT),
  target: z.string(),
  /** For a URL, the folder that it was opened from. */
  project: z.string(),
  /** The folder whose files the page may load. */
  root: z.string(),
  /** The host that last showed it. Windows with no folder share one store. */
  host: z.string(),
  ended: z.boolean(),
  note: z.string(),
  images,
  composing: z.nullable(z.string()),
  comments: z.array(storedComment),
  edits: z.array(storedEdit),
  /** The places that edits refer to, by id. They stay after an undo, so that redo can use them. */
  pins: z.record(z.string(), pin),
  /** By file, newest first. */
  saves: z.record(z.string(), z.array(save)),
  batches: z.array(storedBatch),
  /** The other files that the person has opened in it. */
  visited: z.optional(z.array(z.string())),
  approval: z.optional(approval),
  base: z.optional(base),
  /** By file, the hash that it had when the person ticked Viewed. */
  viewed: z.optional(z.record(z.string(), z.string())),
  /** The ids of the last batches that were dropped from the history. */
  forgotten: z._default(z.array(z.string()), []),
});
export type StoredReview = z.infer<typeof storedReview>;
