/**
 * What the ledger records of a reviewer that doc-review ran itself. These are notes, so a version
 * that does not know them still reads the review.
 */
import * as z from "zod/mini";
import type { Fact } from "../../contract/stored/ledger";

export type Cause =
  "missing-cli" | "outdated-cli" | "sign-in" | "rate-limit" | "too-large" | "timed-out" | "failed";

const run = z.object({
  agent: z.string(),
  model: z.string(),
  isolation: z.enum(["full", "partial"]),
  /** Why the isolation is partial. */
  gaps: z.array(z.string()),
});
export type Run = z.infer<typeof run>;

/** Why no model answered. That says nothing of the work, so the reviewer may be asked again. */
const obstacle = z.object({ cause: z.string(), why: z.string() });
export type Obstacle = z.infer<typeof obstacle>;

const attempt = z.object({
  reviewer: z.string(),
  run: z.optional(run),
  obstacle: z.optional(obstacle),
});
export type Attempt = z.infer<typeof attempt>;

export function attemptFact(details: Attempt): Fact {
  return { type: "noted", kind: "attempt", details };
}

export function attemptIn(fact: Fact): Attempt | undefined {
  const isAttempt = fact.type === "noted" && fact.kind === "attempt";
  return isAttempt ? attempt.safeParse(fact.details).data : undefined;
}
