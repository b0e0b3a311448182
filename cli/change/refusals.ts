/** Words what `change` refuses, so that each refusal has a way out and a next command. */
import { join } from "node:path";
import type { Verdict } from "../../src/agentReviews/change/gates/verdict";
import { Obstacle } from "../../src/agentReviews/change/obstacles";
import { change } from "../../src/agentReviews/change/policy";
import { isOver, phaseOf, type ChangeSettings } from "../../src/agentReviews/change/state";
import { placeholder, Refusal } from "../../src/agentReviews/engine/policy";
import { packetName, submitOptions } from "../../src/agentReviews/engine/rounds";
import { errorReply } from "../../src/common/errors";
import { tell } from "../output";
import type { Call } from "../protocols/call";
import type { Outcome, Verb } from "../protocols/protocol";
import { decideInTerminal, nextStep } from "../protocols/reply";
import { ledgerOf } from "./subject";

/** The rule that refuses a step for an earlier round or revision, whatever the reply in it. */
const MOVED_ON = "EN1";

/** `next_step` is set in the verdict that a gate has printed before, in the hook of `change commit`. */
export function gateReply(
  { next, ...verdict }: Verdict & { next_step?: string },
  call: Call,
): Outcome {
  const reply = { status: verdict.state, ...verdict };
  if (verdict.state === "allow") return { reply: { ...reply, next_step: "Go on." }, exitCode: 0 };
  const next_step =
    verdict.next_step ?? `Do not go on, and do not bypass this. ${wayOn(next, call)}`;
  // Git's hooks throw the standard output away.
  tell(`doc-review: ${verdict.state}. ${verdict.reason}\n${next_step}`);
  return { reply: { ...reply, next_step }, exitCode: 4 };
}

function wayOn(next: Verdict["next"], call: Call): string {
  const { caller } = call;
  if (next && "folder" in next) return nextStep(change, next, change.standing(next), caller);
  if (next?.run) return `${next.say} ${caller.phraseStep(next.run, next.needsShell)}`;
  const flags = ["base", "tag"].flatMap((name) =>
    call.flag(name) ? [`--${name}`, call.text(name)] : [],
  );
  return `Put that right. To ask again, ${caller.phraseStep(["gate", call.optional("gate") ?? "pre-commit", ...flags])}`;
}

/** The review in the way may be another branch's, which the usual next step would not name. */
export function explainingObstacles(verb: Verb<ChangeSettings>): Verb<ChangeSettings> {
  return async (call) => {
    try {
      return await verb(call);
    } catch (error) {
      if (!(error instanceof Obstacle)) throw error;
      const { review } = error;
      const { id } = review.settings;
      const next_step =
        phaseOf(review) === "escalated"
          ? nextStep(change, review, change.standing(review), call.caller)
          : [
              "If you cannot go back to the reviewed change, tell the person that a decision waits in the Reviews view of VS Code.",
              decideInTerminal(change.name, ["--review", id]),
              `To see where it stands, ${call.caller.phraseStep(["status", "--review", id])}`,
            ].join("\n");
      return refused(error, { state: phaseOf(review), review_id: id, next_step });
    }
  };
}

/** After a reply that cannot be used, the next step is to ask that same reviewer again. */
export function explainingRetry(submit: Verb<ChangeSettings>): Verb<ChangeSettings> {
  return async (call) => {
    try {
      return await submit(call);
    } catch (error) {
      if (!(error instanceof Refusal) || error.rule === MOVED_ON) throw error;
      const [review, reviewer] = [ledgerOf(call).read(), call.text("reviewer")];
      if (isOver(review) || !review.pending.includes(reviewer)) throw error;
      const packet = join(review.folder, packetName(review.rounds.length, reviewer));
      const which = call.flag("review") ? ["--review", review.settings.id] : [];
      const again = ["submit", ...submitOptions(review, reviewer), ...which];
      const giveUp = [
        "not-run",
        "--reviewer",
        reviewer,
        "--why",
        placeholder("the cause"),
        ...which,
      ];
      const next_step = [
        `Do not repair the reply yourself. Give ${reviewer} its packet ${packet} again, with this message, then ${call.caller.phraseStep(again)}`,
        `If it cannot answer, a person must decide. To hand the review over, ${call.caller.phraseStep(giveUp)}`,
      ].join("\n");
      return refused(error, { state: phaseOf(review), next_step });
    }
  };
}

function refused(refusal: Refusal, fields: object): Outcome {
  return { reply: { ...errorReply(refusal), rule: refusal.rule, ...fields }, exitCode: 1 };
}
