import { join } from "node:path";
import type { Batch } from "../../src/contract/batch";
import { messageOf } from "../../src/contract/errors";
import { writeDurably } from "../../src/store/durable";
import { AgentLink } from "../agentLink";
import type { Target } from "../findReview";
import { tell, toJson } from "../output";

export const MAX_TIMEOUT_S = 86_400;
/** Some agents end a command that has been silent for a few minutes. */
const HEARTBEAT_MS = 20_000;
/** Agents cut longer output, so a batch past this size is also written to a file. */
const MAX_INLINE_BYTES = 16_000;

/** How one kind of caller is told what to do next: as a command, or as a tool call. */
export interface Phrasing {
  poll(target: string, ack?: string): string;
  open(target: string): string;
}

export interface PollRequest {
  /** A batch's id, or null for the batch that the last poll wrote out. */
  ack?: string | null;
  timeoutSeconds: number;
  phrasing: Phrasing;
  heartbeat(): void;
  signal?: AbortSignal;
}

export interface Polled {
  reply: object;
  /** To be called once the reply has been written out in full. */
  confirm(): Promise<void>;
}

export async function pollReview(target: Target, request: PollRequest): Promise<Polled> {
  const { ack, timeoutSeconds, phrasing, signal } = request;
  const link = new AgentLink(target);
  if (ack !== undefined) await link.acknowledge(ack);

  const heartbeat = setInterval(() => request.heartbeat(), HEARTBEAT_MS);
  const outcome = await link
    .wait(timeoutSeconds * 1000, signal)
    .finally(() => clearInterval(heartbeat));

  if (outcome.status === "feedback") {
    const id = outcome.batch.batch_id;
    const nextStep = `Apply this feedback, then ${phrasing.poll(link.name, id)}`;
    return {
      reply: await batchReply(outcome.batch, nextStep, link.found.folder),
      // The batch is out, so a failure here must not become a second reply. It will be sent again.
      confirm: () => link.delivered(id).catch((error: unknown) => tell(messageOf(error))),
    };
  }
  const nextStep =
    outcome.status === "timeout"
      ? `No feedback yet. To keep waiting, ${phrasing.poll(link.name)}`
      : `The review has ended, so stop polling. If asked for another, ${phrasing.open(link.name)}`;
  return { reply: { status: outcome.status, next_step: nextStep }, confirm: async () => {} };
}

async function batchReply(batch: Batch, nextStep: string, folder: string): Promise<object> {
  const { batch_id, sent_at, ...content } = batch;
  const head = { status: "feedback", batch_id, sent_at, next_step: nextStep };
  const whole = { ...head, ...content };
  if (Buffer.byteLength(toJson(whole)) <= MAX_INLINE_BYTES) return whole;
  const file = join(folder, "batches", `${batch_id}.json`);
  try {
    // Indented, since agents' file readers cut long lines.
    await writeDurably(file, `${JSON.stringify(whole, null, 1)}\n`);
    return { ...head, batch_file: file, ...content };
  } catch (error) {
    // A full disk must not hold back a batch that can still be printed.
    tell(messageOf(error));
    return whole;
  }
}
