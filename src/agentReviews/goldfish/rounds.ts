/**
 * The steps of a goldfish round: choose the documents, ask the reviewers, and store their replies.
 */
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import type { Isolation } from "../../contract/stored/ledger";
import { keepCopy, readInProject } from "../engine/copies";
import { STATE_FOLDER } from "../engine/directory";
import type { Draft } from "../engine/draft";
import { refuseOnce, type NoteAttempt } from "../engine/failures";
import { page, paths, section, readSkillFile } from "../engine/markdown";
import { ensure, Refusal } from "../engine/policy";
import { listOf, oneOf, optionalText, parseResult, requiredText } from "../engine/results";
import { markNotRun, openRound, roundOf, storeResult, type Reply } from "../engine/rounds";
import type { Setup } from "./presets";
import {
  awaitingAction,
  roundLimitOf,
  currentHash,
  hasConverged,
  isSmall,
  verdictOfCycle,
  type Goldfish,
} from "./state";

const result = z.object({
  reviewer: z.optional(z.string()),
  status: oneOf("complete", "incomplete"),
  understanding: optionalText,
  incomplete_reason: optionalText,
  findings: listOf(
    z.object({
      severity: oneOf("P0", "P1", "P2"),
      location: requiredText,
      issue: requiredText,
      why: optionalText,
      suggestion: optionalText,
      evidence: optionalText,
    }),
  ),
});

export function configure(draft: Draft<Setup>, settings: Setup): void {
  const { review } = draft;
  const earlier = review.configurations.at(-1)?.details;
  if (JSON.stringify(earlier) === JSON.stringify(settings)) return;
  ensure(
    review.pending.length === 0,
    "EN2",
    "The documents and reviewers are frozen until this round's results are in.",
  );
  ensure(
    !earlier ||
      earlier.autonomous ||
      !settings.autonomous ||
      review.inState("escalated").length === 0,
    "GF9",
    "A review cannot become autonomous while an escalation waits for a person.",
  );
  draft.add({ type: "configured", settings });
}

export function startRound(
  draft: Draft<Setup>,
  isolation: Isolation | undefined,
  skills: string,
): void {
  const { review } = draft;
  const { documents, reviewers } = review.settings;
  ensure(
    isolation && isolation !== "none",
    "GF2",
    "A round needs reviewers that do not share your context: --isolation full or partial. Without subagents, stop.",
  );
  ensure(
    review.pending.length === 0,
    "GF2",
    `This round still waits for ${review.pending.join(", ")}.`,
  );
  const hash = currentHash(review);
  const ended = verdictOfCycle(review)?.details;
  ensure(!hasConverged(review, hash), "GF2", "The review has converged on these documents.");
  if (ended && ended.state !== "converged") {
    ensure(
      ended.hash !== hash,
      "GF2",
      `A person ended this review as ${ended.state}, and the documents have not changed since.`,
    );
  }
  const waiting = awaitingAction(review).map(({ id, state }) => `${id} (${state})`);
  ensure(
    waiting.length === 0,
    "GF2",
    `Findings still await action: ${waiting.slice(0, 10).join(", ")}.`,
  );
  if (ended) draft.add({ type: "cycle" });
  ensure(
    review.roundsInCycle.length < roundLimitOf(review),
    "GF13",
    `The cap of ${roundLimitOf(review)} rounds is reached, and only a person can raise it.`,
  );

  const files = documents.map(({ path }) => {
    const bytes = readInProject(review.project, path);
    ensure(bytes, "GF1", `${path} does not exist any more. Run start again to drop it.`);
    return [path, keepCopy(review.folder, bytes)] as const;
  });
  const checklists = [...new Set(documents.map(({ type }) => type))].map((type) =>
    checklist(review, type, skills),
  );
  openRound(draft, {
    hash,
    isolation,
    packets: Object.fromEntries(
      reviewers.map((reviewer) => [reviewer, packet(review, reviewer, checklists, skills)]),
    ),
    files: Object.fromEntries(files),
    details: { small: isSmall(review) },
  });
}

/** Stores a reviewer's reply. A second bad one marks the reviewer as not run. */
export function submit(
  draft: Draft<Setup>,
  reply: Reply,
  noteAttempt: NoteAttempt,
): Refusal | undefined {
  const { reviewer, verbatim } = reply;
  const { number } = roundOf(draft.review, reply);
  try {
    const parsed = parseResult(verbatim, result, "GF4", { readsStatus: true });
    ensure(
      (parsed.reviewer ?? reviewer).toLowerCase() === reviewer,
      "GF4",
      `The result is ${parsed.reviewer}'s, not ${reviewer}'s.`,
    );
    ensure(
      parsed.status === "complete",
      "GF4",
      `The result is incomplete: ${parsed.incomplete_reason || "no reason given"}.`,
    );
    storeResult(draft, {
      reviewer,
      file: `round-${number}/${reviewer}.json`,
      verbatim,
      details: { understanding: parsed.understanding },
      findings: parsed.findings.map(({ severity, location, issue, why, suggestion, evidence }) => ({
        severity,
        location,
        claim: issue,
        suggestion,
        state: "open",
        evidence: [why, evidence].filter(Boolean).join("\n"),
      })),
    });
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const refusal = refuseOnce(draft, reviewer, error, noteAttempt);
    markNotRun(draft, reviewer, error.why);
    return refusal;
  }
}

/** A project's own checklist takes the place of ours. */
function checklist({ project }: Goldfish, type: string, skills: string): string {
  const ours = (name: string): string => join(skills, "goldfish", "checklists", `${name}.md`);
  const places = [join(project, STATE_FOLDER, "checklists", `${type}.md`), ours(type)];
  return places.find(existsSync) ?? ours("GENERAL");
}

/**
 * A reviewer's prompt. It is made from the settings alone, so it reveals nothing of earlier rounds.
 */
function packet(
  { project, settings }: Goldfish,
  reviewer: string,
  checklists: string[],
  skills: string,
): string {
  const list = (documents: Setup["documents"]): string =>
    paths(documents.map(({ path }) => join(project, path)));
  return page(
    readSkillFile(skills, "goldfish", "prompts", `${reviewer}.md`),
    section("Documents under review", list(settings.documents)),
    section("Upstream documents, for reference only", list(settings.upstream)),
    reviewer === "rubric" && section("Checklists", paths(checklists)),
    reviewer === "codebase" && section("Source code", paths([project])),
    section("Level of detail", settings.detail),
    readSkillFile(skills, "goldfish", "prompts", "result.md").replaceAll("REVIEWER", reviewer),
  );
}
