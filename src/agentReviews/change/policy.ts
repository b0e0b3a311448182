/**
 * The change protocol. A Git change is reviewed once and may be corrected once. Then it is either
 * approved, with a receipt as proof, or handed to a person. `steps.ts` has the order of events.
 */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { writeUnsynced } from "../../system/files/durable";
import {
  bullets,
  fenced,
  findingList,
  page,
  plainText,
  reviewersOf,
  section,
  verdictOf,
} from "../engine/markdown";
import { placeholder, type Policy, type Standing } from "../engine/policy";
import { submitOptions } from "../engine/rounds";
import { approvalStanding } from "./approval";
import { TESTS_PASSED, type Basis } from "./basis";
import { named } from "./diff";
import { isSevere } from "./findings";
import { restart, verification, waitFor, withReason } from "./nextSteps";
import { RECEIPT_FILE, receiptOf, receiptText } from "./receipt";
import { Repository } from "./repository";
import { hasLaterReview } from "./reviews";
import {
  commitMarker,
  correctionsOf,
  hasSuccessor,
  isUnsettled,
  changeSettings,
  MAX_JUDGMENT_ROUNDS,
  needsEvidence,
  NOTES,
  phaseOf,
  type Change,
  type ChangeSettings,
} from "./state";
import { StoredReviews } from "./stored";

export const change: Policy<ChangeSettings> = {
  name: "change",
  settings: changeSettings,
  title: ({ settings: { paths } }) =>
    `${paths[0]}${paths.length > 1 ? ` and ${paths.length - 1} more` : ""}`,
  subjects: ({ settings }) => settings.paths,

  weigh({ state, severity }, review) {
    if (state === "refuted" || state === "corrected" || phaseOf(review) === "abandoned")
      return undefined;
    if (isSevere(severity) && state !== "follow-up") return "error";
    return severity === "SUGGESTION" ? "note" : "warning";
  },

  standing(review) {
    const { id, tier, reasons, lenses, lines, budget, paths, branch, buildsOn } = review.settings;
    const standing = standingOf(review);
    const receipt = receiptOf(review) && join(review.folder, RECEIPT_FILE);
    return {
      ...standing,
      retired:
        standing.retired ||
        (!isUnsettled(review) && standing.outcome !== "person" && hasLaterReview(review.folder)),
      summary: [`${tier} tier`, `${lines} lines`, budgetSummary(review), ...testsSummary(review)],
      extra: {
        ...{ review_id: id, tier, reasons, lenses, lines, budget, files: paths.length, receipt },
        ...{ basis: verifiedBasis(review), branch, builds_on: buildsOn, ...standing.extra },
      },
    };
  },

  decide(draft, { action, text }) {
    if (action === "recovered")
      rmSync(commitMarker(new Repository(draft.review.project)), { force: true });
    draft.note(action, { why: text });
  },

  report(review, standing) {
    const { id, tier, reasons, lenses, lines, judgment, buildsOn } = review.settings;
    const said = (kind: "escalated" | "abandoned" | "successor"): string =>
      bullets(review.notes(kind, NOTES[kind]).map(({ details }) => plainText(details.why)));
    const { seen = [], claimed = [] } = verifiedBasis(review) ?? {};
    return page(
      `# Change review ${id}`,
      verdictOf(standing),
      bullets([
        plainText(`Tier: ${tier}, since ${reasons.join("; ")}`),
        judgment ? "Reviewed by two judges" : `Lenses: ${lenses.join(", ") || "none"}`,
        `${lines} authored lines; ${budgetSummary(review)}`,
        ...(buildsOn ? [`Approved earlier, and not reviewed again: ${buildsOn.join(", ")}`] : []),
        ...review.rounds.map(reviewersOf),
      ]),
      section(
        "Findings",
        findingList(review.findings.filter(({ state }) => state !== "follow-up")),
      ),
      section("Seen by doc-review", bullets(seen.map(plainText))),
      section("Only claimed by the agent", bullets(claimed.map(plainText))),
      section("Follow-ups", findingList(review.inState("follow-up"))),
      section("Why it escalated", said("escalated")),
      section("Why it was abandoned", said("abandoned")),
      section("Why a successor was authorised", said("successor")),
      section("Receipt", receiptOf(review) && fenced(receiptText(review), "json")),
    );
  },

  publish(review, standing) {
    const file = join(review.folder, "report.md");
    writeUnsynced(file, this.report(review, standing));
    return file;
  },
};

function verifiedBasis(review: Change): Basis | undefined {
  return review.notes("verified", NOTES.verified)[0]?.details.basis;
}

function testsSummary(review: Change): string[] {
  return verifiedBasis(review)?.claimed.includes(TESTS_PASSED) ? ["tests only claimed"] : [];
}

function budgetSummary(review: Change): string {
  const { budget } = review.settings;
  const corrections = correctionsOf(review);
  if (budget === null) return `${corrections.length} of ${MAX_JUDGMENT_ROUNDS} fix rounds used`;
  return `${Math.max(0, budget - (corrections[0]?.lines ?? 0))} of ${budget} lines of budget left`;
}

function standingOf(review: Change): Standing {
  const state = phaseOf(review);
  if (state === "approved")
    return approvalStanding(review, (repository) => new StoredReviews(repository, change));
  if (state === "abandoned")
    return { state, outcome: "ended", reason: "A person abandoned it.", next: restart(review) };
  if (state === "escalated") {
    const why = review.notes("escalated", NOTES.escalated)[0]?.details.why ?? "";
    const reason = `${why.replace(/(?<![.!?])$/, ".")} The review is of ${named(review.settings.paths)}.`;
    if (hasSuccessor(review))
      return {
        state,
        outcome: "ended",
        reason: `${reason} A person has authorised a successor.`,
        next: restart(review),
      };
    return {
      state,
      outcome: "person",
      reason,
      next: waitFor(review, "They can authorise a new review of these files."),
      decisions: [withReason("successor", "Authorise a successor", reason, true)],
    };
  }
  const decisions = [withReason("abandoned", "Abandon", "Give this review up?", false)];
  return { state, outcome: "agent", decisions, ...agentsTask(review) };
}

function agentsTask(review: Change): Pick<Standing, "reason" | "next"> {
  const [reviewer] = review.pending;
  if (reviewer) {
    const say =
      "Give each pending reviewer its packet and nothing else, as a new read-only subagent. Save each reply outside the repository, then for each";
    const run = ["submit", ...submitOptions(review, reviewer)];
    return { reason: `Waiting for ${review.pending.join(", ")}.`, next: { say, run } };
  }
  if (phaseOf(review) === "validating") {
    const { isCarried, buildsOn } = review.settings;
    const reason = isCarried && buildsOn ? "All of it was approved before." : "No blocker is left.";
    return { reason, next: verification(needsEvidence(review)) };
  }
  const reason = `${review.inState("blocker").length} blocking, to be corrected.`;
  return review.settings.judgment || review.notes("forecast", NOTES.forecast).length > 0
    ? {
        reason,
        next: {
          say: "Fix every blocker and nothing else, within the reviewed files, then",
          run: ["corrected"],
        },
      }
    : {
        reason,
        next: {
          say: "Before you edit anything,",
          run: ["forecast", "--lines", placeholder("added plus deleted")],
        },
      };
}
