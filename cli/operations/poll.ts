import type { Batch } from "../../src/contract/agent/batch";
import { messageOf } from "../../src/common/errors";
import { VERDICTS } from "../../src/feedback/labels";
import { writeDurably } from "../../src/system/files/durable";
import { batchFile } from "../../src/system/store/readReview";
import { AgentLink } from "../agentLink";
import type { Target } from "../target";
import { tell, toJson } from "../output";
import type { Phrasing } from "../phrasing";
import { ensureBrowserHost } from "../startBrowserHost";

export const MAX_TIMEOUT_S = 86_400;
/** Some agents end a command that has been silent for a few minutes. */
const HEARTBEAT_MS = 20_000;
/** Agents cut longer output, so a batch past this size is also written to a file. */
const MAX_INLINE_BYTES = 16_000;
const MAX_WARNINGS = 10;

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
  const warned = ack === undefined ? undefined : await warningFor(link);
  // At once, since the reply may be minutes away.
  if (warned) tell(warned.warning);

  const heartbeat = setInterval(() => request.heartbeat(), HEARTBEAT_MS);
  const outcome = await link
    .wait(timeoutSeconds * 1000, ensureBrowserHost, signal)
    .finally(() => clearInterval(heartbeat));

  const warning = warned && (await warningFor(link));
  if (outcome.status === "feedback") {
    const id = outcome.batch.batch_id;
    const nextStep = `Apply this feedback, then ${phrasing.poll(link.name, id)}`;
    return {
      reply: await batchReply(outcome.batch, { ...warning, next_step: nextStep }, link.folder),
      // The batch is out, so a failure here must not become a second reply. It will be sent again.
      confirm: () => link.delivered(id).catch((error: unknown) => tell(messageOf(error))),
    };
  }
  const nextStep =
    outcome.status === "timeout"
      ? `No feedback yet. To keep waiting, ${phrasing.poll(link.name)}`
      : `The review has ended, so stop polling. If asked for another, ${phrasing.open(link.name)}`;
  return {
    reply: { status: outcome.status, ...warning, next_step: nextStep },
    confirm: async () => {},
  };
}

export interface Warning {
  edits_not_applied: string[];
  warning: string;
}

/** About the batches that the agent has said it is done with. */
export async function warningFor(link: AgentLink): Promise<Warning | undefined> {
  const done = link.found.review.batches
    .filter((batch) => batch.acknowledgedAt)
    .map(({ id }) => id);
  const missed = (await link.missed()).filter(({ batch_id }) => done.includes(batch_id));
  if (missed.length === 0) return undefined;
  const lines = missed.slice(-MAX_WARNINGS).map(({ id, verdict, file, line, after }) => {
    const wanted = after ? `should read ${JSON.stringify(after)}` : "should be gone";
    return `${id} (${VERDICTS[verdict].toLowerCase()}) at ${file}${line ? `:${line}` : ""} ${wanted}.`;
  });
  return {
    edits_not_applied: missed.map(({ id }) => id),
    warning: `These edits of the user's are not in the file as they typed them. Make each verbatim: ${lines.join(" ")}`,
  };
}

async function batchReply(batch: Batch, advice: object, folder: string): Promise<object> {
  const { batch_id, sent_at, ...content } = batch;
  const head = { status: "feedback", batch_id, sent_at, ...advice };
  const whole = { ...head, ...content };
  if (Buffer.byteLength(toJson(whole)) <= MAX_INLINE_BYTES) return whole;
  const file = batchFile(folder, batch_id);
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
