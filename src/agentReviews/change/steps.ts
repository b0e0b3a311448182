/**
 * The steps of a change review, in order:
 *
 * 1. Each reviewer reports its findings, once.
 * 2. A "refuter" tries to disprove the severe findings that were inferred and not shown.
 * 3. The agent forecasts the size of its correction, and then makes it.
 * 4. A "validator" checks that the correction fixes each blocking finding.
 * 5. The agent hands in the result of the tests, and gets a receipt.
 *
 * With `--judgment`, two judges take the place of all these reviewers. Any doubt along the way
 * "escalates": the review ends, and a person must decide.
 */
import * as z from "zod/mini";
import type { Files } from "../../contract/stored/ledger";
import { fileNamedIn } from "../../documents/findLocation";
import { keepCopy, sha256 } from "../engine/copies";
import type { Draft } from "../engine/draft";
import { FailedReply, refuseOnce, type NoteAttempt } from "../engine/failures";
import { ensure, type Refusal } from "../engine/policy";
import { listOf, oneOf, optionalText, parseResult, requiredText } from "../engine/results";
import { markNotRun, roundOf, storeResult, type Reply } from "../engine/rounds";
import { isNewTest } from "./allowances";
import { basisOf } from "./basis";
import { ABSENT, authoredLines, changedFiles, named, patchBetween, type ChangedFile } from "./diff";
import { readFindings } from "./findings";
import { assertUnchanged } from "./obstacles";
import { askReviewers, fixPatch } from "./packets";
import { RECEIPT_FILE, receiptText } from "./receipt";
import type { Repository } from "./repository";
import {
  candidateTree,
  correctionsOf,
  correctedTree,
  isOver,
  JUDGES,
  MAX_JUDGMENT_ROUNDS,
  needsEvidence,
  NOTES,
  phaseOf,
  type Change,
  type ChangeSettings,
} from "./state";

export interface Context {
  repository: Repository;
  skills: string;
}

/**
 * For each reviewer that checks findings: the state of those it is given, and what it may answer.
 */
const CHECKS = {
  refuter: {
    rule: "CH8",
    asked: "inferred",
    outcomes: ["corroborated", "refuted", "inconclusive"],
  },
  validator: { rule: "CH10", asked: "blocker", outcomes: ["passed", "failed"] },
  judge: { rule: "JD4", asked: "blocker", outcomes: ["verified", "corroborated", "regression"] },
};

const answers = z.array(z.object({ id: z.string(), outcome: z.string(), proof: z.string() }));

/** Stores a reviewer's reply. A reviewer that fails twice has not run, which escalates. */
export function submit(
  draft: Draft<ChangeSettings>,
  reply: Reply,
  noteAttempt: NoteAttempt,
  context: Context,
): Refusal | undefined {
  assertOpen(draft.review);
  try {
    return void store(draft, reply, context);
  } catch (error) {
    if (!(error instanceof FailedReply)) throw error;
    const refusal = refuseOnce(draft, reply.reviewer, error, noteAttempt);
    reviewerFailed(draft, reply.reviewer, error.why);
    return refusal;
  }
}

function store(draft: Draft<ChangeSettings>, reply: Reply, context: Context): void {
  const { review } = draft;
  const { reviewer, verbatim } = reply;
  const { number } = roundOf(review, reply);
  const file = `round-${number}/${reviewer}.json`;
  if (number === 1) {
    const findings = readFindings(verbatim, review.settings);
    const files = copiesFor(
      review,
      findings.map(({ location }) => location),
      context.repository,
    );
    storeResult(draft, { reviewer, file, verbatim, findings, files });
  } else {
    const { rule, outcomes } = checkOf(reviewer);
    const answer = z.object({ id: requiredText, outcome: oneOf(...outcomes), proof: optionalText });
    const result = parseResult(
      verbatim,
      z.object({ results: listOf(answer), findings: z.optional(z.array(z.unknown())) }),
      rule,
    );
    storeResult(draft, {
      reviewer,
      file,
      verbatim,
      details: { results: result.results, added: result.findings?.length ?? 0 },
    });
  }
  if (review.pending.length === 0) (number === 1 ? afterFindings : afterCheck)(draft, context);
}

export function reviewerFailed(draft: Draft<ChangeSettings>, reviewer: string, why: string): void {
  assertOpen(draft.review);
  markNotRun(draft, reviewer, why);
  escalate(draft, `${reviewer} did not run: ${why}`);
}

export function forecast(
  draft: Draft<ChangeSettings>,
  lines: number,
  { repository }: Context,
): void {
  const { review } = draft;
  const { budget } = review.settings;
  assertCorrecting(review);
  ensure(
    budget !== null,
    "JD1",
    "Judgment has no line budget. Make the fixes, then run change corrected.",
  );
  ensure(lines > 0, "CH9", "A forecast is a positive number of lines.");
  assertUnchanged(review, repository, "CH9", "The forecast comes before any edit.");
  draft.note("forecast", { lines });
  if (lines > budget)
    escalate(draft, `The forecast of ${lines} lines is over the budget of ${budget}.`);
}

export function corrected(draft: Draft<ChangeSettings>, { repository, skills }: Context): void {
  const { review } = draft;
  const { budget, paths, untracked, judgment, allowsNewTests } = review.settings;
  assertCorrecting(review);
  ensure(
    judgment || review.notes("forecast", NOTES.forecast).length > 0,
    "CH9",
    "A forecast must come first.",
  );
  const [before, tree] = [candidateTree(review), correctedTree(review, repository)];
  ensure(tree !== before, "CH9", "Nothing has changed, so nothing is corrected.");
  const files = changedFiles(repository, before, tree);
  const isAllowed = (file: ChangedFile): boolean => allowsNewTests === true && isNewTest(file);
  const strays = files
    .flatMap((file) => (isAllowed(file) ? [] : file.paths))
    .filter((path) => !paths.includes(path));
  ensure(
    strays.length === 0,
    "CH9",
    `A correction stays within the reviewed files. Put these back: ${named(strays)}.`,
  );
  const gone = files.filter(
    (file) =>
      untracked.includes(file.paths[0] ?? "") &&
      (file.modes[1] === ABSENT || file.paths.length > 1),
  );
  ensure(
    gone.length === 0,
    "CH9",
    `A correction leaves the set of untracked files as it is. Put back ${gone[0]?.paths[0]}.`,
  );

  const [lines, patch] = [authoredLines(files), patchBetween(repository, before, tree, files)];
  draft.note("corrected", { tree, lines, patch: sha256(patch) });
  draft.addFile(fixPatch(correctionsOf(review).length), patch);
  if (budget !== null && lines > budget)
    return escalate(draft, `The correction has ${lines} lines, and the budget is ${budget}.`);
  askReviewers(draft, judgment ? JUDGES : ["validator"], skills, review.inState("blocker"));
}

export interface Verification {
  passed?: boolean;
  evidence?: Uint8Array;
  /** The commands that we ran ourselves. Without any, `passed` is only the agent's word. */
  checks?: string[];
}

export function assertMayVerify(review: Change, { repository }: Context): void {
  assertOpen(review);
  ensure(
    phaseOf(review) === "validating",
    "CH11",
    "Final verification comes once every reviewer has reported and no blocker is left.",
  );
  assertUnchanged(
    review,
    repository,
    "CH11",
    "Only what was reviewed can be verified, so keep the evidence outside the repository.",
  );
}

export function assertEvidence(isNeeded: boolean, isGiven: boolean): void {
  ensure(
    isGiven || !isNeeded,
    "CH11",
    "This change needs a --check command, or an --outcome with an --evidence file that is not empty, such as the output of its tests.",
  );
}

export function verify(
  draft: Draft<ChangeSettings>,
  { passed, evidence, checks = [] }: Verification,
  context: Context,
): void {
  const { review } = draft;
  assertMayVerify(review, context);
  const isGiven = passed !== undefined && evidence !== undefined && evidence.length > 0;
  assertEvidence(needsEvidence(review), isGiven);
  const isClaimed = passed !== undefined && checks.length === 0;
  draft.note("verified", {
    passed: passed ?? true,
    evidence: evidence ? keepCopy(review.folder, evidence) : null,
    revision: review.revision + 1,
    basis: passed === false ? undefined : basisOf(review, checks, isClaimed),
  });
  if (passed === false) escalate(draft, "Final verification failed.");
  else draft.addFile(RECEIPT_FILE, receiptText(review));
}

function afterFindings(draft: Draft<ChangeSettings>, { skills }: Context): void {
  const doubts = draft.review
    .inState("doubtful")
    .map(({ id, details }) => `${id} is severe, but ${String(details?.doubt)}.`);
  const inferred = draft.review.inState("inferred");
  if (doubts.length > 0) escalate(draft, doubts.join(" "));
  else if (inferred.length > 0) askReviewers(draft, ["refuter"], skills, inferred);
}

function afterCheck(draft: Draft<ChangeSettings>): void {
  const { review } = draft;
  const said = (review.round?.reviewers ?? []).map(({ name, details }) => ({
    name,
    added: details.added,
    results: answers.parse(details.results),
  }));
  const asked = review.inState(checkOf(said[0]?.name ?? "").asked);
  const sorted = (items: { id: string }[]): string => String(items.map(({ id }) => id).sort());
  for (const { name, added, results } of said) {
    if (added) return escalate(draft, `${name} added findings.`);
    if (sorted(results) !== sorted(asked))
      return escalate(draft, `${name} did not answer each finding exactly once.`);
    const unsure = results.find(
      ({ outcome, proof }) => outcome === "inconclusive" || (name === "refuter" && !proof),
    );
    if (unsure)
      return escalate(draft, `${name} was inconclusive, or gave no proof, on ${unsure.id}.`);
  }
  for (const { id } of asked) {
    const own = said.flatMap(({ name, results }) =>
      results.filter((each) => each.id === id).map((each) => ({ name, ...each })),
    );
    const all = (...outcomes: string[]): boolean =>
      own.every(({ outcome }) => outcomes.includes(outcome));
    const state = all("refuted") ? "refuted" : all("passed", "verified") ? "corrected" : "blocker";
    const how = own.map(({ name, outcome }) => `${name} says ${outcome}`).join(", ");
    draft.add({
      type: "moved",
      finding: id,
      state,
      how,
      evidence:
        own
          .map(({ proof }) => proof)
          .join(" ")
          .trim() || undefined,
    });
  }
  const survivors = review.inState("blocker").map(({ id }) => id);
  const fixesAllowed = review.settings.judgment ? MAX_JUDGMENT_ROUNDS : 1;
  if (survivors.length > 0 && correctionsOf(review).length >= fixesAllowed)
    escalate(draft, `The last correction did not clear ${survivors.join(", ")}.`);
}

function checkOf(reviewer: string): (typeof CHECKS)[keyof typeof CHECKS] {
  return reviewer === "refuter" || reviewer === "validator" ? CHECKS[reviewer] : CHECKS.judge;
}

/**
 * Copies each file that a finding names, so that a host can show the finding's place without Git.
 */
function copiesFor(
  { settings, folder }: Change,
  locations: string[],
  repository: Repository,
): Files {
  const named = new Set(
    locations.flatMap((location) => fileNamedIn(location, settings.paths).file ?? []),
  );
  const files = changedFiles(repository, settings.baseTree, settings.initialTree).filter(
    ({ paths, modes, binary }) =>
      named.has(paths.at(-1) ?? "") && !binary && modes.some((mode) => mode.startsWith("100")),
  );
  return Object.fromEntries(
    files.map(({ paths, blob }) => [
      paths.at(-1) ?? "",
      keepCopy(folder, repository.bytes(["cat-file", "blob", blob])),
    ]),
  );
}

function escalate(draft: Draft<ChangeSettings>, why: string): void {
  draft.note("escalated", { why });
}

function assertOpen(review: Change): void {
  ensure(!isOver(review), "CH17", `This review is ${phaseOf(review)}, which is final.`);
}

function assertCorrecting(review: Change): void {
  assertOpen(review);
  const isDue = phaseOf(review) === "correction-required" && review.pending.length === 0;
  ensure(
    isDue,
    review.settings.judgment ? "JD3" : "CH9",
    "No correction is due now. One is made for the blockers, and then checked.",
  );
}
