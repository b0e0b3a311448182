/**
 * The viewpoint protocol reviews a file or folder from one angle, such as security. In each cycle a
 * new reviewer reads it and the agent fixes what was found. It passes, as "quiet", when a reviewer
 * finds nothing. A cycle of this protocol is one round of the engine.
 */
import { dirname, join } from "node:path";
import type { Decision, Weight } from "../../contract/panel/ledgerViews";
import { writeUnsynced } from "../../system/files/durable";
import { canonicalPath, isWithin } from "../../system/files/paths";
import { askedFolderOf } from "../asked";
import { placeholder, type Next, type Policy, type Standing } from "../engine/policy";
import type { Finding } from "../engine/review";
import { restoreBaseline } from "./patches";
import { familyOf, reportOf } from "./report";
import { isFreeForReport } from "./settings";
import {
  viewpointSettings,
  NOTES,
  phaseOf,
  type ViewpointSettings,
  someOf,
  type Viewpoint,
} from "./state";
import { lastChecked } from "./steps";

const WEIGHTS: Record<string, Weight | undefined> = {
  open: "warning",
  fixing: "warning",
  unresolved: "warning",
  recurred: "error",
  question: "note",
};

const REJECTION: Decision = {
  id: "review",
  waiting: false,
  question: "Take back all that this review changed?",
  choices: [
    {
      action: "reject",
      label: "Reject and restore",
      isFinal: true,
      warning:
        "This puts the artifact back as it was at the start. Every change since, yours too, is kept only as a patch.",
    },
  ],
};

export const viewpoint: Policy<ViewpointSettings> = {
  name: "viewpoint",
  settings: viewpointSettings,
  title: ({ settings }) => `${settings.artifact} (${settings.viewpoint})`,
  subjects: ({ settings, round }) => [
    ...new Set([settings.artifact, ...Object.keys(round?.files ?? {})]),
  ],
  weigh: ({ state }, review) =>
    review.notes("reverted", NOTES.reverted).length > 0 ? undefined : WEIGHTS[state],

  standing(review) {
    const { round, rounds, settings } = review;
    const standing = standingOf(review);
    const questions = review.inState("question").map(({ id, claim }): Decision => ({
      id,
      finding: id,
      waiting: false,
      question: claim,
      choices: [{ action: "answer", label: "Answer", asks: "Your answer" }],
    }));
    const answers = review
      .inState("answered")
      .map(({ id, history }) => ({ finding: id, answer: history.at(-1)?.why }));
    return {
      ...standing,
      decisions: standing.state === "reverted" ? [] : [...questions, REJECTION],
      summary: [
        `${rounds.length} of ${settings.budget} cycles`,
        ...(round ? [familyOf(round)] : []),
        verification(review),
      ],
      extra: {
        verification: verification(review),
        checks: lastChecked(review)?.checks,
        family: round && familyOf(round),
        answers,
      },
    };
  },

  decide(draft, { decision, text }) {
    if (decision === REJECTION.id) restoreBaseline(draft);
    else
      draft.add({ type: "moved", finding: decision, state: "answered", how: "answer", why: text });
  },

  report: reportOf,

  publish(review, standing, asked) {
    const file = join(review.project, review.settings.report);
    const isOurs = isWithin(review.project, canonicalPath(dirname(file))) && isFreeForReport(file);
    if (isOurs && !askedFolderOf(review.folder) && (asked || standing.outcome !== "agent"))
      writeUnsynced(file, reportOf(review, standing));
    return file;
  },
};

function standingOf(review: Viewpoint): Standing {
  const { artifact, viewpoint: name, checks } = review.settings;
  const phase = phaseOf(review);
  const next = (say: string, verb: string, ...rest: NonNullable<Next["run"]>): Next => ({
    say,
    run: [verb, join(review.project, artifact), "--viewpoint", name, ...rest],
    needsShell: checks.length > 0 && (verb === "round" || verb === "fixed"),
  });
  const over = (state: string, reason: string): Standing => ({
    state,
    outcome: state === "quiet" ? "passed" : "ended",
    reason: `${reason} (${verification(review)})`,
    next: next("The review is over. For the summary,", "report"),
  });
  const working = (state: string, reason: string, step: Next): Standing => ({
    state,
    outcome: "agent",
    reason,
    next: { ...step, say: [...afterLastFix(review), step.say].join(" ") },
  });
  const [fixing, open] = ["fixing", "open"].map((state) => review.inState(state)[0]?.id);
  switch (phase.name) {
    case "quiet":
      return over("quiet", quietReason(review));
    case "reverted":
      return over("reverted", "A person rejected the changes, and the baseline is restored.");
    case "blocked":
    case "non-converged":
      return over(
        phase.name,
        [phase.why, "Verified fixes are kept.", ...leftOver(review)].join(" "),
      );
    case "reviewing":
      return working(
        "reviewing",
        "The reviewer has not reported yet.",
        next(
          "Give the reviewer its packet and nothing else. Save its reply untouched, then",
          "submit",
          "--round",
          String(review.rounds.length),
          "--file",
          placeholder("reply.json"),
        ),
      );
    case "fixing":
      return fixing
        ? working(
            "fixing",
            `The fix of ${fixing} is open.`,
            next("Make the smallest fix, inside the artifact, then", "fixed", fixing),
          )
        : working(
            "fixing",
            "Findings wait for their fixes.",
            next("Before you edit anything,", "fix", open ?? ""),
          );
    case "stale":
    case "between": {
      const flags = [
        "--reviewer",
        placeholder("new id"),
        "--family",
        placeholder("its model family"),
        "--fixer-family",
        placeholder("yours"),
        "--isolation",
        placeholder("full|partial"),
      ];
      const stale = phase.name === "stale";
      return {
        ...working(
          "reviewing",
          stale ? "It was quiet, but has changed since." : "It needs a new reviewer.",
          next("To start a cycle,", "round", ...flags),
        ),
        stale,
      };
    }
  }
}

function quietReason(review: Viewpoint): string {
  const asked = review.findingsOf(review.round).length > 0;
  const found = `A new reviewer found nothing${asked ? " for the agent to fix" : ""}.`;
  return [found, ...leftOver(review)].join(" ");
}

/** What a verdict must not hide: open questions, and findings that were never mended. */
function leftOver(review: Viewpoint): string[] {
  const closed = review.notes("closed", NOTES.closed).map(({ details }) => details);
  const dropped = closed.filter(({ kept }) => !kept);
  const wasTried = ({ id }: Finding): boolean => dropped.some(({ finding }) => finding === id);
  const ids = (findings: Finding[]): string[] => findings.map(({ id }) => id);
  return Object.entries({
    "Open for a person": ids(review.inState("question")),
    "Fix undone": dropped.flatMap(({ finding, left }) => (left?.length ? [] : finding)),
    "Fix not kept, with some edits left in place": dropped.flatMap(({ finding, left }) =>
      left?.length ? finding : [],
    ),
    "Left unresolved": ids(review.inState("unresolved").filter((each) => !wasTried(each))),
    "Written outside the artifact during a fix": [
      ...new Set(closed.flatMap(({ written = [] }) => written)),
    ],
  }).flatMap(([what, names]) => (names.length > 0 ? `${what}: ${someOf(names)}.` : []));
}

/** Only the agent knows which of the edits around its last fix were its own. */
function afterLastFix(review: Viewpoint): string[] {
  const closed = review.notes("closed", NOTES.closed).at(-1);
  if (closed?.round !== review.rounds.length || review.inState("fixing").length > 0) return [];
  const { finding, kept, left = [], written = [] } = closed.details;
  const files = [...left, ...written];
  if (kept || files.length === 0) return [];
  return [
    `The fix of ${finding} is not kept, but edits in ${someOf(files)} were left, since a person may have made them. Take back those that are yours, and no others.`,
  ];
}

function verification(review: Viewpoint): string {
  if (review.settings.checks.length === 0) return "reviewer-verified only";
  const checks = lastChecked(review)?.checks;
  return !checks
    ? "checks not run yet"
    : checks.every(({ passed }) => passed)
      ? "checks passed"
      : "checks fail";
}
