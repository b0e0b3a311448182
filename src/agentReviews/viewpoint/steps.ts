/** The cycles of a viewpoint review. The CLI runs the checks, and passes their results in. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import type { Isolation } from "../../contract/stored/ledger";
import type { Draft } from "../engine/draft";
import { fenced, page, paths, section, readSkillFile } from "../engine/markdown";
import { ensure } from "../engine/policy";
import { listOf, oneOf, optionalText, parseResult, requiredText } from "../engine/results";
import { markNotRun, openRound, roundOf, storeResult } from "../engine/rounds";
import { recordOtherEdits } from "./patches";
import {
  artifactOf,
  isOver,
  NOTES,
  phaseOf,
  REVIEWER,
  type ViewpointSettings,
  type CheckRun,
  type Viewpoint,
} from "./state";

const HUMAN_OWNED = /^(taste|style|architecture|choice of problem)$/i;

const result = z.object({
  status: z.optional(oneOf("complete", "failed")),
  reason: optionalText,
  findings: z.optional(
    listOf(
      z.object({
        ...{
          location: requiredText,
          defect: requiredText,
          evidence: requiredText,
          minimal_fix: requiredText,
          category: optionalText,
        },
        owner: z.optional(oneOf("agent", "human")),
        in_scope: z.optional(z.boolean()),
      }),
    ),
  ),
});

/** Stores the artifact as it is at the start, so that a person can reject all changes later. */
export function takeBaseline(draft: Draft<ViewpointSettings>, settings: ViewpointSettings): void {
  if (draft.review.revision > 0) return;
  draft.add({ type: "configured", settings });
  draft.addFile(".gitignore", "*\n");
  draft.note("baseline", { snapshot: artifactOf(draft.review).keep().id });
}

export function lastChecked(review: Viewpoint): z.infer<typeof NOTES.checked> | undefined {
  return review.notes("checked", NOTES.checked).at(-1)?.details;
}

export function recordChecks(draft: Draft<ViewpointSettings>, checks: CheckRun[]): void {
  draft.note("checked", { hash: artifactOf(draft.review).hash, checks });
}

interface CycleRequest {
  /** Whatever tells this reviewer from earlier ones, such as a subagent's id. */
  reviewer: string;
  family: string;
  fixerFamily: string;
  isolation: Isolation;
}

export function assertMayCycle(review: Viewpoint, { reviewer, isolation }: CycleRequest): void {
  const phase = phaseOf(review);
  ensure(!isOver(phase), "VP9", `This review is over: it is ${phase.name}.`);
  ensure(
    existsSync(join(review.project, review.settings.artifact)),
    "VP1",
    `${review.settings.artifact} does not exist any more.`,
  );
  ensure(phase.name !== "reviewing", "EN2", "The reviewer of this cycle has not reported yet.");
  ensure(
    phase.name !== "fixing",
    "VP7",
    "The next cycle waits until every finding is fixed or unresolved.",
  );
  ensure(phase.name !== "quiet", "VP8", "The artifact is quiet as it is.");
  ensure(
    review.rounds.every(({ details }) => details.reviewer !== reviewer),
    "VP4",
    `Each cycle needs a new reviewer, and ${reviewer} has been one.`,
  );
  ensure(
    isolation !== "none",
    "VP4",
    "Each cycle needs a new reviewer, who does not share your context.",
  );
}

/** `checks` are given when the artifact has changed since they last ran. */
export function startCycle(
  draft: Draft<ViewpointSettings>,
  request: CycleRequest,
  checks: CheckRun[] | undefined,
  skills: string,
): void {
  const { review } = draft;
  const { reviewer, family, fixerFamily, isolation } = request;
  assertMayCycle(review, request);
  const earlier = lastChecked(review)?.checks;
  const broken = checks?.find(({ passed }, index) => !passed && earlier?.[index]?.passed);
  ensure(
    !broken,
    "VP6",
    `Something was changed outside a verified fix, and this check now fails: ${broken?.command}`,
  );
  if (checks) recordChecks(draft, checks);
  const { id, snapshot, hash } = artifactOf(review).keep();
  recordOtherEdits(draft, snapshot);
  const packet = page(
    readSkillFile(skills, "viewpoint-review", "prompts", "reviewer.md"),
    section("Charter", fenced(review.settings.charter)),
    section("Artifact", paths([join(review.project, review.settings.artifact)])),
  );
  const sameFamily = family.toLowerCase() === fixerFamily.toLowerCase();
  openRound(draft, {
    hash,
    isolation,
    packets: { [REVIEWER]: packet },
    files: Object.fromEntries(Object.entries(snapshot).map(([path, entry]) => [path, entry.hash])),
    details: { reviewer, family, sameFamily, snapshot: id },
  });
}

export function storeFindings(
  draft: Draft<ViewpointSettings>,
  verbatim: string,
  forRound?: number,
): void {
  const { number } = roundOf(draft.review, { reviewer: REVIEWER, verbatim, round: forRound });
  const { status, reason, findings } = parseResult(verbatim, result, "VP5", { readsStatus: true });
  const file = `cycle-${number}/result.json`;
  if (status === "failed") {
    draft.addFile(file, verbatim);
    return markNotRun(draft, REVIEWER, reason || "It gave no reason.");
  }
  ensure(findings, "VP5", "The result is malformed: findings is missing.");
  storeResult(draft, {
    reviewer: REVIEWER,
    file,
    verbatim,
    findings: findings.map(
      ({ location, defect, evidence, minimal_fix, category, owner, in_scope }) => {
        const question = owner === "human" || in_scope === false || HUMAN_OWNED.test(category);
        return {
          location,
          claim: defect,
          evidence,
          suggestion: minimal_fix,
          state: question ? "question" : "open",
          details: { question },
        };
      },
    ),
  });
}
