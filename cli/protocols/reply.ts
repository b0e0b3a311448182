/** What every protocol command prints: where the review stands, and the one next step. */
import { join } from "node:path";
import { basisOfRounds, isolationOf, shownReviewers } from "../../src/agentReviews/engine/basis";
import { historyOf } from "../../src/agentReviews/engine/markdown";
import type { Next, Policy, Standing } from "../../src/agentReviews/engine/policy";
import type { Review } from "../../src/agentReviews/engine/review";
import { packetName } from "../../src/agentReviews/engine/rounds";
import { isDocument } from "../../src/documents/formats/fileTypes";
import type { Caller } from "./caller";
import { preferringRun } from "./preferringRun";
import { commandLine } from "./commandLine";

/**
 * Agents cut off long output. Later findings appear as these are dealt with, and the report has
 * all.
 */
const MAX_LISTED = 40;

export function nextStep<Settings>(
  policy: Policy<Settings>,
  review: Review<Settings>,
  standing: Standing,
  caller: Caller,
): string {
  const [next, { outcome }] = [preferringRun(review, standing.next), standing];
  const step = next.run ? `${next.say} ${caller.phraseStep(next.run, next.needsShell)}` : next.say;
  if (outcome !== "person") return step;
  const document = policy.name === "change" ? undefined : policy.subjects(review).find(isDocument);
  const where = document
    ? `in the panel. To open that, ${caller.phraseOpen(join(review.project, document))}`
    : "in the Reviews view of VS Code";
  // The step that waits for a decision names the review, between its verb and `--wait`.
  const subject = next.run?.slice(1, next.run.indexOf("--wait")) ?? [];
  return `Tell the person that a decision waits ${where}\n${decideInTerminal(policy.name, subject)}\n${step}`;
}

/** Never worded as a step to run, since it is not the agent's to take. */
export function decideInTerminal(protocol: string, subject: NonNullable<Next["run"]>): string {
  return `In a terminal of their own, they can decide with: ${commandLine(protocol, ["decide", ...subject])}`;
}

export function replyFor<Settings>(
  policy: Policy<Settings>,
  review: Review<Settings>,
  standing: Standing,
  caller: Caller,
): object {
  const { round, folder, revision } = review;
  const active = review.findings.filter((finding) => policy.weigh(finding, review));
  return {
    status: standing.state,
    state: standing.state,
    reason: standing.reason,
    stale: standing.stale ?? false,
    next_step: nextStep(policy, review, standing, caller),
    revision,
    state_dir: folder,
    ...standing.extra,
    basis: standing.extra?.basis ?? basisOfRounds(round ? [round] : []),
    round: round?.number ?? 0,
    isolation: round && isolationOf(round).level,
    hash: round?.hash,
    reviewers:
      round &&
      shownReviewers(round).map(({ name, status, cause, why, run, details }) => ({
        ...{ name, status, cause, why, ...run },
        bound: status === "ran" ? details.bound === true : undefined,
        packet: review.pending.includes(name)
          ? join(folder, packetName(round.number, name))
          : undefined,
      })),
    decisions: standing.decisions
      ?.filter(({ waiting }) => waiting)
      .slice(0, MAX_LISTED)
      .map(({ id, question, choices }) => ({
        id,
        question,
        choices: choices.map(({ action }) => action),
      })),
    active_findings: active.length,
    findings: active.slice(0, MAX_LISTED).map((finding) => {
      const { id, round, reviewer, severity, state, location, claim, evidence, suggestion } =
        finding;
      return {
        id,
        round,
        reviewer,
        severity,
        state,
        location,
        claim,
        evidence,
        suggestion,
        history: historyOf(finding),
      };
    }),
  };
}
