/**
 * The goldfish protocol. Several reviewers read the planning documents, and remember nothing from
 * earlier rounds. The review has "converged", and passes, when two rounds in a row are clean.
 */
import { SUGGESTED_WAIT_S } from "../../common/limits";
import { join } from "node:path";
import type { Choice, Decision, Weight } from "../../contract/panel/ledgerViews";
import { writeUnsynced } from "../../system/files/durable";
import { placeholder, type Next, type Policy, type Standing } from "../engine/policy";
import type { Finding } from "../engine/review";
import { markNotRun, submitOptions } from "../engine/rounds";
import { resolveEscalation } from "./answers";
import { ANSWERS_FORMAT } from "./answersFile";
import { setup, type Setup } from "./presets";
import { recordDecisions, resolution } from "./reports";
import {
  awaitingAction,
  roundLimitOf,
  currentHash,
  hasConverged,
  isChurn,
  leftToPerson,
  EXTRA_ROUNDS,
  verdictOfCycle,
  type Goldfish,
} from "./state";

const WEIGHTS: Record<string, Weight> = { P0: "error", P1: "warning", P2: "note" };
/** So many ids fit in the 8,191 characters that a command may have on Windows. */
const MAX_IN_COMMAND = 200;
const CONVERGED = "The reviewers have nothing serious left to say about this text.";

const ENDINGS: Choice[] = [
  {
    action: "accepted",
    label: "Accept as is",
    warning: "This ends the review, with all that is still open.",
  },
  { action: "rework", label: "Order rework", asks: "What has to be reworked" },
];

export const goldfish: Policy<Setup> = {
  name: "goldfish",
  settings: setup,
  title: ({ settings }) => settings.name,
  subjects: ({ settings }) => settings.documents.map(({ path }) => path),
  weigh: ({ state, severity = "" }) =>
    state === "fixed" || state === "settled" ? undefined : WEIGHTS[severity],
  report: resolution,

  standing(review) {
    const { documents, dropped, autonomous } = review.settings;
    const summary = [
      `${review.roundsInCycle.length} of ${roundLimitOf(review)} rounds`,
      ...(autonomous ? ["autonomous"] : []),
    ];
    return {
      ...standingOf(review),
      summary,
      extra: { documents: documents.map(({ path }) => path), dropped, cycle: review.cycle },
    };
  },

  decide(draft, { decision, action, text }) {
    const { review } = draft;
    if (decision !== "review") return resolveEscalation(draft, decision, action, text || undefined);
    if (action === "raise") return draft.note("raised");
    const how = action === "accepted" ? "accept-risk" : "ordered rework";
    for (const reviewer of review.pending)
      markNotRun(draft, reviewer, "A person ended the review.");
    // Findings that go back for rework are not marked settled, so they count again if they return.
    const state = action === "accepted" ? "settled" : "fixed";
    for (const { id } of awaitingAction(review))
      draft.add({ type: "moved", finding: id, state, how, why: text || undefined });
    const why =
      action === "accepted" ? "A person accepted it as it is." : `A person ordered rework: ${text}`;
    draft.note("verdict", { state: action, hash: currentHash(review), why });
  },

  conclude(draft) {
    const hash = currentHash(draft.review);
    if (verdictOfCycle(draft.review) || !hasConverged(draft.review, hash)) return;
    draft.note("verdict", { state: "converged", hash, why: CONVERGED });
  },

  publish(review, standing) {
    const file = reportFile(review);
    writeUnsynced(file, resolution(review, standing));
    recordDecisions(review);
    return file;
  },
};

function standingOf(review: Goldfish): Standing {
  const { name } = review.settings;
  const hash = currentHash(review);
  const ended = verdictOfCycle(review)?.details;
  const round = (say: string): Next => ({
    say,
    run: ["round", name, "--isolation", placeholder("full|partial")],
  });
  const done: Next = { say: "The review is over. For the summary,", run: ["report", name] };
  if (ended?.state === "rework") {
    return {
      state: "rework",
      outcome: "ended",
      reason: ended.why,
      next: round("Rework the documents as the person asked. Then, to review them afresh,"),
    };
  }
  if (ended?.state === "accepted" && ended.hash === hash)
    return { state: "accepted", outcome: "passed", reason: ended.why, next: done };
  if (ended?.state !== "accepted" && hasConverged(review, hash))
    return { state: "converged", outcome: "passed", reason: CONVERGED, next: done };
  if (ended) {
    const reason = `It was ${ended.state}, but ${ended.hash === hash ? "its set-up has" : "the documents have"} changed since.`;
    return {
      state: "in-progress",
      outcome: "agent",
      stale: true,
      reason,
      next: round("To start a new cycle,"),
    };
  }

  const task = agentsTask(review);
  const escalations = leftToPerson(review);
  const isCapped =
    !task && escalations.length === 0 && review.roundsInCycle.length >= roundLimitOf(review);
  const raise: Choice = { action: "raise", label: `Allow ${EXTRA_ROUNDS} more rounds` };
  const whole: Decision = isCapped
    ? {
        id: "review",
        waiting: true,
        question: `It has not converged in ${roundLimitOf(review)} rounds.`,
        choices: [raise, ...ENDINGS],
      }
    : { id: "review", waiting: false, question: "End this review now?", choices: ENDINGS };
  const decisions = [
    ...review
      .inState("escalated")
      .map((finding) => escalation(finding, escalations.includes(finding))),
    whole,
  ];
  if (!isCapped && escalations.length === 0) {
    const reason = task?.reason ?? "It needs another round.";
    return {
      state: "in-progress",
      outcome: "agent",
      reason,
      decisions,
      next: task?.next ?? round("To get the reviewers' packets,"),
    };
  }
  return {
    state: "needs-human",
    outcome: "person",
    reason: isCapped ? whole.question : `${escalations.length} escalated for a person to decide.`,
    decisions,
    next: task?.next ?? {
      say: "A person must decide. To wait for that,",
      run: ["status", name, "--wait", String(SUGGESTED_WAIT_S)],
    },
  };
}

function agentsTask(review: Goldfish): { reason: string; next: Next } | undefined {
  const { name } = review.settings;
  const [reviewer] = review.pending;
  if (reviewer) {
    const say =
      "Give each pending reviewer its packet and nothing else, as a new subagent. Save each reply untouched, then for each";
    const run = ["submit", name, ...submitOptions(review, reviewer)];
    return { reason: `Waiting for ${review.pending.join(", ")}.`, next: { say, run } };
  }
  if (review.inState("open").length > 0) {
    const say = `Answer all the open findings in one file. ${ANSWERS_FORMAT} Every finding of every round is in ${reportFile(review)}. Make your fixes, write the file, then`;
    return {
      reason: "Findings wait for the author's answer.",
      next: { say, run: ["answer", name, "--file", placeholder("answers.json")] },
    };
  }
  const proposed = review.inState("fix-proposed");
  if (proposed.length > 0) {
    return {
      reason: "Fixes wait to be applied.",
      next: {
        say: "Make each proposed fix in the documents, then",
        run: ["applied", name, ...idsOf(proposed)],
      },
    };
  }
  const persons = new Set(leftToPerson(review));
  const own = review.inState("escalated").filter((finding) => !persons.has(finding));
  if (own.length === 0) return undefined;
  const run = [
    "resolve",
    name,
    ...idsOf(own),
    "--as",
    placeholder("fix|accept-risk"),
    "--why",
    placeholder("reason"),
  ];
  return { reason: "An escalated P2 waits for the agent.", next: { say: "To resolve it,", run } };
}

function idsOf(findings: Finding[]): string[] {
  return findings.slice(0, MAX_IN_COMMAND).map(({ id }) => id);
}

function reportFile({ folder }: Goldfish): string {
  return join(folder, "resolution.md");
}

function escalation(finding: Finding, waiting: boolean): Decision {
  const { id, severity, claim, history } = finding;
  const { why, link } = history.at(-1) ?? {};
  return {
    id,
    finding: id,
    waiting,
    question: `${severity}: ${claim}\n${isChurn(finding) ? `The fix for ${link} caused this.` : `The agent asks: ${why}`}`,
    choices: [
      { action: "fix", label: "Fix it" },
      { action: "accept-risk", label: "Accept the risk" },
      { action: "reject", label: "Reject the finding" },
    ],
  };
}
