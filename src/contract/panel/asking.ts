/** Ask Fresh Reviewers: what the panel asks its host for, and what it is told. */
import * as z from "zod/mini";

/** A kind of review and an agent, each by its id. The host suggests the one that is left out. */
const choice = z.object({ kind: z.optional(z.string()), agent: z.optional(z.string()) });
export type AskChoice = z.infer<typeof choice>;

export const askingMessage = z.discriminatedUnion("type", [
  /** The offer that answers it has the same `turn`. */
  z.object({ type: z.literal("offerReviewers"), turn: z.number(), choice }),
  /** `agreed` is the `digest` of the plan that the person saw. Any other plan is only offered. */
  z.object({ type: z.literal("askReviewers"), turn: z.number(), choice, agreed: z.string() }),
  z.object({ type: z.literal("cancelReviewers") }),
  z.object({
    type: z.literal("dismissFindings"),
    ledger: z.string(),
    findings: z.array(z.string()),
    undone: z.boolean(),
  }),
  z.object({ type: z.literal("clearFindings"), ledger: z.string() }),
]);
export type AskingMessage = z.infer<typeof askingMessage>;

export interface Option {
  id: string;
  title: string;
}

/** Who will be given what. */
export interface AskPlan {
  reviewers: string[];
  /** Relative to the project. */
  files: string[];
  /** A reviewer may also read a copy of the project's other files. */
  copy: boolean;
  digest: string;
}

export interface Offer {
  /** The one that fits best is first. */
  kinds: (Option & { question: string })[];
  agents: Option[];
  choice: AskChoice;
  /** Absent when there is a `problem`. */
  plan?: AskPlan;
  problem?: string;
}

export interface AskingState {
  /** Whether this review can have fresh reviewers at all. */
  isOffered: boolean;
  running?: { title: string; progress: string };
  /** Why the last run did not finish. */
  failure?: string;
}
