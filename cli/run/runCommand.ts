/** `<protocol> run --with <agent>`: takes a review from nothing to its reviewers' results. */
import { shownReviewers } from "../../src/agentReviews/engine/basis";
import type { Review } from "../../src/agentReviews/engine/review";
import { REVIEWING_AGENTS, type ReviewingAgent } from "../../src/agents/reviewers/installed";
import { ReviewError } from "../../src/common/errors";
import type { Call } from "../protocols/call";
import type { Outcome, Verb } from "../protocols/protocol";
import { replyFor } from "../protocols/reply";
import { findVerb } from "../protocols/runVerb";
import { parametersOf } from "../protocols/usageLine";
import type { Runner } from "./runner";
import { runRounds } from "./runRounds";
import { asSoleRun } from "./soleRun";

const DEFAULT_TIMEOUT_S = 600;
const MAX_TIMEOUT_S = 86_400;

export function runVerbOf<Settings>(runner: Runner<Settings>): Verb<Settings> {
  return async (call) => {
    const agent = call.requiredChoice("with", REVIEWING_AGENTS);
    const seconds = Math.min(call.number("timeout", 1) ?? DEFAULT_TIMEOUT_S, MAX_TIMEOUT_S);
    const { protocol } = runner;
    const known = protocol.ledgerOf(call);
    const earlier = known.exists ? known.read() : undefined;
    const starts = !earlier || needsStart(runner, call, earlier);
    const start = findVerb(protocol, "start");
    const startCall = call.as(start.usage, runner.startDefaults?.(call));
    if (call.flag("dry-run")) {
      const preview = runner.preview(startCall, starts ? undefined : earlier);
      const next_step = "To run them, leave out --dry-run.";
      return { reply: { status: "preview", state: "preview", agent, ...preview, next_step } };
    }
    assertNetwork();
    const signal = cancellation();
    if (starts) await start.run(startCall);
    const ledger = protocol.ledgerOf(call);
    await asSoleRun(ledger.folder, async (workspace) => {
      await openRoundIfDue(runner, call, ledger.read(), agent);
      const model = call.optional("model");
      await runRounds({ runner, ledger, call, workspace, agent, model, seconds, signal });
    });
    return outcomeOf(runner, call, ledger.read(), signal.aborted);
  };
}

function needsStart<Settings>(
  runner: Runner<Settings>,
  call: Call,
  review: Review<Settings>,
): boolean {
  const { protocol } = runner;
  const subject = parametersOf(protocol.subject).map(({ name }) => name);
  const hasOptions = parametersOf(findVerb(protocol, "start").help).some(
    ({ name }) => call.flag(name) && !subject.includes(name),
  );
  return hasOptions || (runner.startsOver?.(protocol.policy.standing(review)) ?? false);
}

/** If the rules allow no round now, the verb's refusal says what must come first. */
async function openRoundIfDue<Settings>(
  runner: Runner<Settings>,
  call: Call,
  review: Review<Settings>,
  agent: ReviewingAgent,
): Promise<void> {
  const { protocol } = runner;
  if (!runner.roundOptions || review.pending.length > 0) return;
  if (protocol.policy.standing(review).outcome === "passed") return;
  const round = findVerb(protocol, "round");
  // The isolation that each reviewer really has is recorded with its reply.
  const options = { ...runner.roundOptions(review, call, agent), isolation: "partial" };
  await round.run(call.as(round.usage, options));
}

function outcomeOf<Settings>(
  { protocol: { policy } }: Runner<Settings>,
  call: Call,
  review: Review<Settings>,
  isCancelled: boolean,
): Outcome {
  const reply = replyFor(policy, review, policy.standing(review), call.caller);
  const failed =
    review.round && shownReviewers(review.round).find(({ status }) => status === "not-run");
  const error =
    isCancelled && review.pending.length > 0
      ? {
          code: "cancelled",
          message: "It was cancelled. Running it again goes on where it stopped.",
        }
      : failed && { code: "not_run", message: `${failed.name} did not run. ${failed.why}` };
  return error ? { reply: { ...reply, status: "error", ...error }, exitCode: 1 } : { reply };
}

/** Codex says so when its sandbox has no network, where an agent would only time out. */
function assertNetwork(): void {
  if (process.env.CODEX_SANDBOX_NETWORK_DISABLED)
    throw new ReviewError(
      "sandboxed",
      "Reviewers need the network, which this sandbox blocks. Ask the user to approve this command outside it.",
    );
}

/** Windows has no signal that can be caught, so a program that starts us may close its channel instead. */
function cancellation(): AbortSignal {
  const controller = new AbortController();
  for (const event of ["SIGINT", "SIGTERM", "SIGHUP", "disconnect"])
    process.once(event, () => controller.abort());
  if (process.send && !process.connected) controller.abort();
  process.channel?.unref();
  // Whoever cancelled may no longer read our progress.
  process.stderr.on("error", () => undefined);
  return controller.signal;
}
