/** What a cold-read's ledger comes to. */
import { join } from "node:path";
import * as z from "zod/mini";
import { hashOf, readBytes, sha256 } from "../engine/copies";
import type { Review, Round } from "../engine/review";
import type { Scope } from "./scope";

export type ColdRead = Review<Scope>;

export const READER = "reader";
export const MAX_EDIT_PASSES = 3;
export const MODES = ["resumed", "rehydrated", "degraded"] as const;
export type Mode = (typeof MODES)[number];

/** The details of an edit pass, an escalation and an answer alike. */
export const said = z.object({ text: z.string() });

export interface StoredReading {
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

/** The scope counts too: a pass with more context says nothing of a reader with less. */
export function currentHash({ project, settings }: ColdRead): string {
  const files = [settings.document, ...settings.context.map(({ path }) => path)];
  const contents = files.map(
    (path) => [path, sha256(readBytes(join(project, path)) ?? "missing")] as const,
  );
  return hashOf({ ...Object.fromEntries(contents), "/intent": settings.intent });
}

export type Phase =
  | { name: "unread" | "reading" | "passed" | "stale" | "fixing" | "fixed" }
  | { name: "escalated"; why: string };

export function phaseOf(review: ColdRead): Phase {
  if (review.pending.length > 0) return { name: "reading" };
  const readings = readingsOf(review).filter(({ round }) => round.cycle === review.cycle);
  const last = readings.at(-1);
  if (!last) return { name: "unread" };
  if (last.passed) return { name: last.round.hash === currentHash(review) ? "passed" : "stale" };
  const since = (kind: string): string | undefined =>
    review.notes(kind, said).find(({ round }) => round >= last.round.number)?.details.text;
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
