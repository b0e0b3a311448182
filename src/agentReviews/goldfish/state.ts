/** What a goldfish ledger comes to: which rounds are clean, and whether that is convergence. */
import { join } from "node:path";
import * as z from "zod/mini";
import { asText, hashOf, readBytes, sha256 } from "../engine/copies";
import type { Finding, Note, Review, Round } from "../engine/review";
import type { Setup } from "./presets";

export type Goldfish = Review<Setup>;

export const CAP = 5;
/** Convergence takes two clean rounds, so a cap that is raised makes room for two. */
export const RAISE = 2;

export const verdict = z.object({
  state: z.enum(["converged", "accepted", "rework"]),
  hash: z.string(),
  why: z.string(),
});

export function textOf({ project }: Goldfish, path: string): string | undefined {
  const bytes = readBytes(join(project, path));
  return bytes && asText(bytes);
}

/** Blank lines, rules and ticking off tasks do not change what a plan says. */
export function currentHash(review: Goldfish): string {
  if (review.round && isUntouchedSince(review, review.round)) return review.round.hash;
  const substance = (text = "\0missing"): string =>
    text
      .split(/\r\n?|\n/)
      .filter((line) => !/^\s*(?:([-*_])(?:\s*\1){2,})?\s*$/.test(line))
      .map((line) => line.trimEnd().replace(/^([\s>]*(?:[-*+]|\d+[.)])\s+)\[[ xX~/-]\]/, "$1[ ]"))
      .join("\n");
  return hashOf(
    Object.fromEntries(
      review.settings.documents.map(({ path }) => [path, substance(textOf(review, path))]),
    ),
  );
}

function isUntouchedSince({ project, settings }: Goldfish, { files }: Round): boolean {
  const now = settings.documents.map(({ path }) => {
    const bytes = readBytes(join(project, path));
    return [path, bytes ? sha256(bytes) : ""] as const;
  });
  return hashOf(Object.fromEntries(now)) === hashOf(files);
}

export function isSmall(review: Goldfish): boolean {
  const { documents, upstream } = review.settings;
  const brief = [...documents, ...upstream].find(({ type }) => type === "BRIEF");
  return /^Size: *S *\r?$/m.test((brief && textOf(review, brief.path)?.replaceAll("**", "")) ?? "");
}

export function isSerious({ severity }: Finding): boolean {
  return severity !== "P2";
}

export function isChurn({ history }: Finding): boolean {
  return history.some(({ how }) => how === "churn of");
}

export function awaitingAction(review: Goldfish): Finding[] {
  return review.inState("open", "escalated", "fix-proposed");
}

/** An autonomous agent can settle a P2 itself. It escalates anything else because it cannot. */
export function leftToPerson(review: Goldfish): Finding[] {
  return review
    .inState("escalated")
    .filter((each) => !review.settings.autonomous || isSerious(each) || isChurn(each));
}

export function isClean(review: Goldfish, round: Round): boolean {
  const isSettled = (finding: Finding): boolean =>
    !isSerious(finding) || finding.state === "settled";
  return (
    round.reviewers.every(({ status }) => status === "ran") &&
    review.findingsOf(round).every(isSettled)
  );
}

export function hasConverged(review: Goldfish, hash: string): boolean {
  const { reviewers, thorough } = review.settings;
  const counts = (round?: Round): round is Round =>
    round?.hash === hash &&
    String(round.reviewers.map(({ name }) => name)) === String(reviewers) &&
    isClean(review, round);
  const [last, before] = review.roundsInCycle.toReversed();
  if (!counts(last) || awaitingAction(review).length > 0) return false;
  const isEnough =
    !thorough && last.details.small === true && !review.findingsOf(last).some(isSerious);
  return isEnough || counts(before);
}

/** How this cycle ended, if it has. */
export function verdictOfCycle(review: Goldfish): Note<z.infer<typeof verdict>> | undefined {
  return review.notes("verdict", verdict).findLast(({ cycle }) => cycle === review.cycle);
}

export function capOf(review: Goldfish): number {
  return (
    CAP +
    RAISE *
      review.notes("raised", z.object({})).filter(({ cycle }) => cycle === review.cycle).length
  );
}
