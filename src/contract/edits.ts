/**
 * A change that the person made on the page. The page, the panel and the store share this record.
 */
import * as z from "zod/mini";
import { MAX_PAGE_TEXT } from "../common/limits";
import { id, pick } from "./places";

const tag = z.string().check(z.regex(/^[a-zA-Z][^\s/>]*$/));
const attributes = z.record(z.string().check(z.regex(/^[^\s"'>/=]+$/)), z.string());

/** One piece of HTML: some text, a start tag, an end tag, or a whole element. */
export const token = z.union([
  z.object({ text: z.string() }),
  z.object({ open: tag, attributes }),
  z.object({ close: tag }),
  /** An element that is edited only as a whole. `html` is its content, if it has any. */
  z.object({ atom: tag, attributes, html: z.optional(z.string()) }),
]);
export type Token = z.infer<typeof token>;

/**
 * Where a new or moved block goes: before or after a pin. `order` sorts blocks that go to one
 * place.
 */
const destination = z.object({
  pin: id,
  side: z.enum(["before", "after"]),
  order: z.number(),
  /** The first words of its new neighbours. */
  follows: z.string(),
  precedes: z.string(),
});

export const edit = z.object({
  id,
  /** Edits that one action made, such as the two halves of a join. All are made, or none. */
  group: id,
  file: z.string(),
  /** The id of its pin: the stored place of the text that it replaces. Null for new content. */
  from: z.nullable(id),
  /** Set for a block that is new or was moved. */
  to: z.nullable(destination),
  before: z.array(token),
  after: z.array(token),
  /** It replaces whole lines of code, character for character. `codeEdits.ts` reads its tokens. */
  exact: z.optional(z.boolean()),
  /** The person chose to send it although it has no place on the page any more. */
  adrift: z.optional(z.boolean()),
  /**
   * Set when it changes inserted text that was sent but is not in the file yet: where that text
   * goes.
   */
  sentTo: z.optional(destination),
});
export type Edit = z.infer<typeof edit>;

export const editChange = z.object({
  type: z.literal("edit"),
  file: z.string(),
  /** The new pins that these edits use, by id. The host finds each in the source. */
  pins: z.record(id, pick),
  put: z.array(edit),
  drop: z.array(id),
  /**
   * Edits that were only adjusted to a change nearby. The person did not touch them, so they are
   * not saved.
   */
  passive: z.optional(z.array(id)),
  /** They were made in View mode, which changes no file. They are all `passive` too. */
  proposes: z.optional(z.boolean()),
});
export type EditChange = z.infer<typeof editChange>;

/** The edits that replace one edit, with the new pins that they use. */
export const replacement = z.pick(editChange, { put: true, pins: true });
export type Replacement = z.infer<typeof replacement>;

/**
 * The whole text of a page, one block to a line. Edits of text with no source are checked against
 * it.
 */
export const pageText = z.string().check(z.maxLength(MAX_PAGE_TEXT));

/** An edit in words: what the drawer shows and what the agent reads. */
export interface Wording {
  kind: "edited" | "deleted" | "inserted" | "moved";
  /** The change, widened to whole sentences. */
  before: string;
  after: string;
  /** The block's text before these sentences, which tells equal sentences apart. */
  lead: string;
  /** Present when more than the words changed. */
  html?: { before: string; after: string };
  /** What changed besides the words, in plain sentences with no full stop. */
  structure?: string[];
}
