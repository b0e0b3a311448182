/**
 * Runs a command such as `doc-review goldfish round spec`, where `goldfish` is the protocol and
 * `round` is the verb. Every protocol gets the verbs `status`, `report` and `decide` from here.
 */
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Draft } from "../../src/agentReviews/engine/draft";
import { ledgerPath, type Ledger } from "../../src/agentReviews/engine/ledger";
import { Refusal, type Policy } from "../../src/agentReviews/engine/policy";
import type { Review } from "../../src/agentReviews/engine/review";
import { errorReply, ReviewError } from "../../src/common/errors";
import { INSTALLATION } from "../installation";
import { printJson, tell } from "../output";
import { Call } from "./call";
import { nextStep, replyFor } from "./reply";

export const SKILLS = join(INSTALLATION, "skills");

const EXIT_CODES = { passed: 0, agent: 2, person: 3, ended: 4 };
/** The code of the rule that refuses something a viewpoint review cannot work on at all. */
const CANNOT_REVIEW = "VP1";
const WAIT_POLL_MS = 100;
const HEARTBEAT_MS = 20_000;

/**
 * A verb returns the review, which is then printed in the usual way, or else a reply of its own.
 */
export type Verb<Settings> = (
  call: Call,
) => Promise<Review<Settings> | { reply: object; exitCode?: number }>;

interface Protocol<Settings> {
  policy: Policy<Settings>;
  /** The part of a usage line that says which review is meant, such as `<name>`. */
  subject: string;
  ledgerOf(call: Call): Ledger<Settings>;
  /** The key of each verb is its usage line, which also declares its arguments. */
  verbs: Record<string, Verb<Settings>>;
}

/**
 * Makes a verb that adds one step to the ledger. If it is `repeatable`, running the same command
 * twice in a round adds the step only once.
 */
export function step<Settings>(
  ledgerOf: (call: Call) => Ledger<Settings>,
  make: (draft: Draft<Settings>, call: Call, content: string) => void,
  { repeatable = true } = {},
): Verb<Settings> {
  return (call) => {
    const content = call.flag("file") ? call.content("file") : "";
    const retry = repeatable ? [call.request, content] : undefined;
    return ledgerOf(call).step({ retry, revision: call.number("revision") }, (draft) =>
      make(draft, call, content),
    );
  };
}

export async function runProtocol<Settings>(
  protocol: Protocol<Settings>,
  [name, ...args]: string[],
): Promise<void> {
  const { policy } = protocol;
  const verbs = Object.entries({ ...protocol.verbs, ...sharedVerbs(protocol) });
  const help = verbs.map(([usage]) => `  doc-review ${policy.name} ${usage}\n`).join("");
  if (name === "--help" || name === "-h" || args[0] === "--help")
    return void process.stdout.write(help);
  const [usage, verb] = verbs.find(([line]) => line.split(" ")[0] === name) ?? [];
  if (!usage || !verb) {
    const names = verbs.map(([line]) => line.split(" ")[0]).join(", ");
    throw new ReviewError(
      "usage",
      `${policy.name} takes one of: ${names}. See doc-review ${policy.name} --help.`,
    );
  }
  const [own = "", rest] = usage.split(" -- ");
  const call = new Call(`${policy.name} ${own} [--revision <n>]${rest ? ` -- ${rest}` : ""}`, args);
  try {
    const done = await verb(call);
    process.exitCode = "reply" in done ? done.exitCode : 0;
    await printJson("reply" in done ? done.reply : replyFor(policy, done, policy.standing(done)));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    process.exitCode = 1;
    const state = error.rule === CANNOT_REVIEW ? "blocked" : "not-started";
    await printJson({
      ...errorReply(error),
      rule: error.rule,
      state,
      next_step: "Correct that, and run the command again.",
      ...whereItStands(protocol, call, error),
    });
  }
}

function whereItStands<Settings>(
  protocol: Protocol<Settings>,
  call: Call,
  { rule }: Refusal,
): object | undefined {
  try {
    const review = protocol.ledgerOf(call).read();
    const standing = protocol.policy.standing(review);
    return rule === CANNOT_REVIEW
      ? undefined
      : { state: standing.state, next_step: nextStep(protocol.policy, review, standing) };
  } catch {
    // There is no review to describe yet. The refusal itself says why.
    return undefined;
  }
}

function sharedVerbs<Settings>(protocol: Protocol<Settings>): Record<string, Verb<Settings>> {
  const { policy, subject } = protocol;
  const usage = (verb: string, flags = ""): string =>
    [verb, subject, flags].filter(Boolean).join(" ");
  return {
    async [usage("status", "[--wait <seconds>]")](call) {
      const seconds = call.number("wait") ?? 0;
      const review = await untilDecided(protocol.ledgerOf(call), seconds);
      const standing = policy.standing(review);
      return { reply: replyFor(policy, review, standing), exitCode: EXIT_CODES[standing.outcome] };
    },
    [usage("report")](call) {
      const review = protocol.ledgerOf(call).read();
      const standing = policy.standing(review);
      const { state } = standing;
      const next_step =
        standing.outcome === "agent" || standing.outcome === "person"
          ? nextStep(policy, review, standing)
          : "Tell the user the verdict, decisions first.";
      const file = policy.publish(review, standing, true);
      return Promise.resolve({
        reply: { status: state, state, next_step, file, report: policy.report(review, standing) },
      });
    },
    async [usage("decide")](call) {
      const ledger = protocol.ledgerOf(call);
      const review = ledger.read();
      const { askPerson } = await import("./askPerson");
      return ledger.decide(
        await askPerson(policy.standing(review).decisions ?? [], review.revision),
      );
    },
  };
}

/** Waits for a person's decision, up to `seconds`. Returns at once if none is expected. */
async function untilDecided<Settings>(
  ledger: Ledger<Settings>,
  seconds: number,
): Promise<Review<Settings>> {
  let review = ledger.read();
  if (seconds === 0) return review;
  const { outcome, decisions = [] } = ledger.policy.standing(review);
  const mayStill = outcome !== "agent" && decisions.length > 0 && review.lastStepBy === "agent";
  if (outcome !== "person" && !mayStill) return review;
  const { decisionsMade } = review;
  const heartbeat = setInterval(() => tell("Still waiting for a person."), HEARTBEAT_MS);
  let seen = 0;
  try {
    for (
      const deadline = Date.now() + seconds * 1000;
      Date.now() < deadline && review.decisionsMade === decisionsMade;
    ) {
      await sleep(WAIT_POLL_MS);
      const { size } = statSync(ledgerPath(ledger.folder));
      if (size !== seen) review = ledger.read();
      seen = size;
    }
  } finally {
    clearInterval(heartbeat);
  }
  return review;
}
