import { Refusal } from "../../src/agentReviews/engine/policy";
import { errorReply, ReviewError } from "../../src/common/errors";
import type { Call } from "./call";
import type { Outcome, Protocol, Verb } from "./protocol";
import { nextStep, replyFor } from "./reply";
import { sharedVerbs } from "./sharedVerbs";

/** The code of the rule that refuses something a viewpoint review cannot work on at all. */
const CANNOT_REVIEW = "VP1";

export interface NamedVerb<Settings> {
  name: string;
  /** Its line in the help. */
  help: string;
  /** The same, with the protocol's name and the options that every verb takes. */
  usage: string;
  run: Verb<Settings>;
}

export function verbsOf<Settings>(protocol: Protocol<Settings>): NamedVerb<Settings>[] {
  return Object.entries({ ...protocol.verbs, ...sharedVerbs(protocol) }).map(([help, run]) => {
    const [own = "", rest] = help.split(" -- ");
    const usage = `${protocol.policy.name} ${own} [--revision <n>]${rest ? ` -- ${rest}` : ""}`;
    return { name: help.split(" ")[0] ?? "", help, usage, run };
  });
}

/** `run` starts the review if need be, so it takes what `start` takes, with defaults. */
export function runHelp<Settings>(protocol: Protocol<Settings>): string {
  const ofStart = findVerb(protocol, "start")
    .help.replace(/^start| \[--isolation [^\]]+\]/g, "")
    .replace(/ (--[\w-]+ <[^>]+>)/g, " [$1]");
  return `run${ofStart} --with <claude|codex|copilot|gemini> [--model <name>] [--timeout <seconds>] [--dry-run]`;
}

export function findVerb<Settings>(protocol: Protocol<Settings>, name = ""): NamedVerb<Settings> {
  const verbs = verbsOf(protocol);
  const verb = verbs.find((each) => each.name === name);
  if (verb) return verb;
  const [kind, names] = [
    protocol.policy.name,
    ["run", ...verbs.map((each) => each.name)].join(", "),
  ];
  throw new ReviewError("usage", `${kind} takes one of: ${names}. See doc-review ${kind} --help.`);
}

/** Takes one step. A step that a rule refuses is an outcome too, and any other failure is thrown. */
export async function runVerb<Settings>(
  protocol: Protocol<Settings>,
  verb: NamedVerb<Settings>,
  call: Call,
): Promise<Outcome> {
  const { policy } = protocol;
  try {
    const done = await verb.run(call);
    return "reply" in done
      ? done
      : { reply: replyFor(policy, done, policy.standing(done), call.caller) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const reply = {
      ...errorReply(error),
      rule: error.rule,
      state: error.rule === CANNOT_REVIEW ? "blocked" : "not-started",
      next_step: "Correct that, and try again.",
      ...(error.rule !== CANNOT_REVIEW && whereItStands(protocol, call)),
    };
    return { reply, exitCode: 1 };
  }
}

function whereItStands<Settings>(protocol: Protocol<Settings>, call: Call): object | undefined {
  try {
    const review = protocol.ledgerOf(call).read();
    const standing = protocol.policy.standing(review);
    const next_step = nextStep(protocol.policy, review, standing, call.caller);
    return { state: standing.state, next_step };
  } catch {
    // There is no review to describe yet. The refusal itself says why.
    return undefined;
  }
}
