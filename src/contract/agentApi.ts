/** The loopback API between the CLI and a host: `POST /api/<verb>`, JSON both ways. */
import * as z from "zod/mini";
import type { Batch } from "./batch";

const target = z.string();

export const agentRequests = {
  ping: z.object({ target: z.optional(target) }),
  open: z.object({ target, cwd: z.string(), show: z.boolean() }),
  /** A null `batchId` stands for the batch that a poll has written out in full. */
  ack: z.object({ target, batchId: z.nullable(z.string()) }),
  poll: z.object({ target, timeoutMs: z.number().check(z.nonnegative()) }),
  delivered: z.object({ target, batchId: z.string() }),
  stop: z.object({}),
};

export type Verb = keyof typeof agentRequests;
export type AgentRequest<V extends Verb> = z.infer<(typeof agentRequests)[V]>;

export type PollOutcome =
  | { status: "feedback"; batch: Batch }
  | { status: "timeout" | "closed" }
  /** This host no longer has the review, so the caller should look for the one that does. */
  | { status: "elsewhere" };

export interface AgentReplies {
  ping: { listening: boolean };
  open: { url?: string };
  ack: object;
  poll: PollOutcome;
  delivered: object;
  stop: object;
}

export type AgentState =
  | { state: "listening" | "not-listening" }
  /** `since` is an ISO time. */
  | { state: "working"; since: string };

export const AGENT_STATE_NAMES: Record<AgentState["state"], string> = {
  listening: "Listening",
  working: "Working",
  "not-listening": "Not listening",
};
