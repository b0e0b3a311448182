/** The state of a cold-read, as it follows from the ledger. */
import * as z from "zod/mini";
import { hashOf, readInProject, sha256 } from "../engine/copies";
import type { Review, Round } from "../engine/review";
import { filesIn, type Scope } from "./scope";

export type ColdRead = Review<Scope>;

export const READER = "reader";
const MAX_EDIT_PASSES = 3;
/**
 * Who reads: the same reader again (`resumed`), a new one that is given the earlier reviews
 * (`rehydrated`), or the author itself (`degraded`).
 */
export const MODES = ["resumed", "rehydrated", "degraded"] as const;
export type Mode = (typeof MODES)[number];

/** The shape of the notes `fixed`, `escalated` and `answer`. */
export const textNote = z.object({ text: z.string() });

interface StoredReading {
  round: Round;
  file: string;
  mode: string;
  score: number;
  passed: boolean;
}

export function readingsOf(review: ColdRead): StoredReading[] {
  return review.rounds.flatMap((round) => {
    const { file, details } = round.reviewers[0] ?? {};
    if (!file) return [];
    return {
      round,
      file,
      mode: String(round.details.mode),
      score: Number(details?.score),
      passed: details?.passed === true,
    };
  });
}

/**
 * Hashes the whole scope, since passing with extra files says nothing about a reader without them.
 */
export function currentHash({ project, settings }: ColdRead): string {
  const contents = filesIn(settings).map(
    (path) => [path, sha256(readInProject(project, path) ?? "missing")] as const,
  );
  return hashOf({ ...Object.fromEntries(contents), "/intent": settings.intent });
}

type Phase =
  | { name: "unread" | "reading" | "passed" | "stale" | "fixing" | "fixed" }
  | { name: "escalated"; why: string };

export function phaseOf(review: ColdRead): Phase {
  if (review.pending.length > 0) return { name: "reading" };
  const readings = readingsOf(review).filter(({ round }) => round.cycle === review.cycle);
  const last = readings.at(-1);
  if (!last) return { name: "unread" };
  if (last.passed) return { name: last.round.hash === currentHash(review) ? "passed" : "stale" };
  const since = (kind: string): string | undefined =>
    review.notes(kind, textNote).find(({ round }) => round >= last.round.number)?.details.text;
  const asked = since("escalated");
  if (asked) return { name: "escalated", why: asked };
  if (readings.length > MAX_EDIT_PASSES) {
    return { name: "escalated", why: `It still fails after ${MAX_EDIT_PASSES} edit passes.` };
  }
  if (!review.findingsOf(last.round).some(({ details }) => details?.fixable)) {
    return { name: "escalated", why: "Only a person can answer what is left." };
  }
  return { name: since("fixed") ? "fixed" : "fixing" };
}
