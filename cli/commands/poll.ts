import { join } from "node:path";
import type { Batch } from "../../src/contract/batch";
import { messageOf } from "../../src/contract/errors";
import { DEFAULT_TIMEOUT_S, pollCommand, quoteTarget } from "../../src/review/commands";
import { writeDurably } from "../../src/store/durable";
import { reviewFolder } from "../../src/store/registry";
import { AgentLink } from "../agentLink";
import { parseInvocation, usageError } from "../arguments";
import { printJson, tell, toJson } from "../output";

const MAX_TIMEOUT_S = 86_400;
/** Some agents end a command that has been silent for a few minutes. */
const HEARTBEAT_MS = 30_000;
/** Agents cut longer output, so a batch past this size is also written to a file. */
const MAX_INLINE_BYTES = 16_000;

export async function run(args: string[]): Promise<void> {
  const { typed, target, flags } = parseInvocation(joinAck(args), {
    ack: { type: "string" },
    timeout: { type: "string" },
  });
  const timeout = parseTimeout(flags.timeout);
  const link = new AgentLink(target, typed);
  if (flags.ack !== undefined) await link.acknowledge(flags.ack || null);

  const heartbeat = setInterval(() => tell("Still waiting for feedback."), HEARTBEAT_MS);
  const outcome = await link.wait(timeout * 1000).finally(() => clearInterval(heartbeat));

  if (outcome.status === "feedback") {
    const { batch } = outcome;
    const command = pollCommand(typed, timeout, batch.batch_id);
    await printBatch(batch, `Apply this feedback, then run: ${command}`, reviewFolder(link.record));
    // The batch is out, so a failure here must not print a second object. It will be sent again.
    await link.delivered(batch.batch_id).catch((error: unknown) => tell(messageOf(error)));
    return;
  }
  const nextStep =
    outcome.status === "timeout"
      ? `No feedback yet. Keep waiting with: ${pollCommand(typed, timeout)}`
      : `The review has ended, so stop polling. If asked for another, run: doc-review ${quoteTarget(typed)}`;
  await printJson({ status: outcome.status, next_step: nextStep });
}

/** `parseArgs` has no optional values, so `--ack` is given one: the id after it, or none. */
function joinAck(args: string[]): string[] {
  const at = args.indexOf("--ack");
  if (at < 0) return args;
  const next = args[at + 1] ?? "-";
  const hasId = /^\w+$/.test(next);
  return args.toSpliced(at, hasId ? 2 : 1, `--ack=${hasId ? next : ""}`);
}

function parseTimeout(given = String(DEFAULT_TIMEOUT_S)): number {
  if (/^\d+(\.\d+)?$/.test(given) && Number(given) <= MAX_TIMEOUT_S) return Number(given);
  throw usageError(`--timeout takes seconds, from 0 to ${MAX_TIMEOUT_S}, not "${given}".`);
}

async function printBatch(batch: Batch, nextStep: string, folder: string): Promise<void> {
  const { batch_id, sent_at, ...content } = batch;
  const head = { status: "feedback", batch_id, sent_at, next_step: nextStep };
  const whole = { ...head, ...content };
  if (Buffer.byteLength(toJson(whole)) <= MAX_INLINE_BYTES) return printJson(whole);
  const file = join(folder, "batches", `${batch_id}.json`);
  // Indented, since agents' file readers cut long lines.
  await writeDurably(file, `${JSON.stringify(whole, null, 1)}\n`);
  await printJson({ ...head, batch_file: file, ...content });
}
