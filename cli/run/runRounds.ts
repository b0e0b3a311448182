/** Runs the reviewers that a review waits for, side by side, and tells how far they are. */
import { shownReviewers } from "../../src/agentReviews/engine/basis";
import type { Review } from "../../src/agentReviews/engine/review";
import { agentNamed } from "../../src/agents/agents";
import { tell } from "../output";
import { awaited, Hearing, type Job } from "./hearing";

const HEARTBEAT_MS = 30_000;

/** One round may open another, as when a change's findings call for the refuter. */
export async function runRounds<Settings>(job: Job<Settings>): Promise<void> {
  for (let done = 0; !job.signal.aborted;) {
    const review = job.ledger.read();
    const reviewers = awaited(job.ledger, review);
    if (reviewers.length === 0 || review.rounds.length === done) return;
    done = review.rounds.length;
    tell(`Round ${done}: asking ${reviewers.join(", ")} through ${agentNamed(job.agent).name}.`);
    await runRound(job, review, reviewers);
  }
}

async function runRound<Settings>(
  job: Job<Settings>,
  review: Review<Settings>,
  reviewers: string[],
): Promise<void> {
  const left = new Set(reviewers);
  const stop = new AbortController();
  const signal = AbortSignal.any([job.signal, stop.signal]);
  const heartbeat = setInterval(
    () => tell(`Still waiting for ${[...left].join(", ")}.`),
    HEARTBEAT_MS,
  );
  const failures: unknown[] = [];
  const hear = async (reviewer: string): Promise<void> => {
    try {
      await new Hearing({ ...job, signal }, review, reviewer).hold();
      left.delete(reviewer);
      const now = job.ledger.read();
      const count = `${reviewers.length - left.size} of ${reviewers.length}`;
      tell(`${reviewer}: ${outcomeOf(now, review.rounds.length, reviewer)} (${count})`);
      // One reviewer's failure can end the review, and the others would be paid for nothing.
      if (now.pending.length > 0 && awaited(job.ledger, now).length === 0) stop.abort();
    } catch (error) {
      if (error !== signal.reason) failures.push(error);
    }
  };
  await Promise.all(reviewers.map(hear));
  clearInterval(heartbeat);
  if (failures.length > 0) throw failures[0];
}

function outcomeOf(review: Review, number: number, reviewer: string): string {
  const round = review.rounds[number - 1];
  const { status, why = "" } =
    (round && shownReviewers(round).find(({ name }) => name === reviewer)) ?? {};
  if (status !== "ran") return `not run. ${why}`.trim();
  const { length } = review.findingsOf(round).filter((each) => each.reviewer === reviewer);
  return `reported${length > 0 ? ` ${length} finding${length > 1 ? "s" : ""}` : ""}.`;
}
