/** An edit is data: the same record on the page, in the panel's history and in the store. */
import * as z from "zod/mini";
import { MAX_PAGE_TEXT } from "../common/limits";
import { id, pick } from "./places";

const tag = z.string().check(z.regex(/^[a-zA-Z][^\s/>]*$/));
const attributes = z.record(z.string().check(z.regex(/^[^\s"'>/=]+$/)), z.string());

export const token = z.union([
  z.object({ text: z.string() }),
  z.object({ open: tag, attributes }),
  z.object({ close: tag }),
  /** An element that is edited only as a whole. `html` is its content, if it has any. */
  z.object({ atom: tag, attributes, html: z.optional(z.string()) }),
]);
export type Token = z.infer<typeof token>;

/** Beside a pin, as the nth such there. */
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
  /** Edits that one action made, such as the two halves of a join. They stand or fall together. */
  group: id,
  file: z.string(),
  /** The pin of what it replaces. Null for new content. */
  from: z.nullable(id),
  /** Where it stands when that is not where it was. */
  to: z.nullable(destination),
  before: z.array(token),
  after: z.array(token),
  /** The person chose to send it although it has no place on the page any more. */
  adrift: z.optional(z.boolean()),
  /** It changes new text that was sent, and has no source yet. This is where that text was put. */
  sentTo: z.optional(destination),
});
export type Edit = z.infer<typeof edit>;

export const editChange = z.object({
  type: z.literal("edit"),
  file: z.string(),
  /** Places that these edits are the first to name. The host ties each to the source. */
  pins: z.record(id, pick),
  put: z.array(edit),
  drop: z.array(id),
  /** Those that only follow a change around them. The person did not act on them, so they are not saved. */
  passive: z.optional(z.array(id)),
});
export type EditChange = z.infer<typeof editChange>;

/** Edits that take the place of one, with the places that they are the first to name. */
export const replacement = z.pick(editChange, { put: true, pins: true });
export type Replacement = z.infer<typeof replacement>;

/** All that a page says, one block to a line. Edits of text with no source are checked against it. */
export const pageText = z.string().check(z.maxLength(MAX_PAGE_TEXT));

/** An edit in words: what the drawer shows and what the agent reads. */
export interface Wording {
  kind: "edited" | "deleted" | "inserted" | "moved";
  /** The change, widened to whole sentences. */
  before: string;
  after: string;
  /** The text of the block ahead of them, which tells equal sentences apart. */
  lead: string;
  /** Present when more than the words changed. */
  html?: { before: string; after: string };
}
