/** The steps that all protocols share: opening a round, and storing what its reviewers say. */
import { join } from "node:path";
import type { Details, Files, Isolation, RaisedFinding } from "../../contract/stored/ledger";
import type { Draft } from "./draft";
import { placeholder, ensure, type Next } from "./policy";
import type { Finding, Review, Round } from "./review";
import { hasOwnToken, hasToken, newTokenSeed, withToken } from "./tokens";

interface RoundPlan {
  hash: string;
  isolation: Isolation;
  /** By reviewer. A packet is the whole prompt that a reviewer is given. */
  packets: Record<string, string>;
  files?: Files;
  details?: Details;
}

export function openRound<Settings>(draft: Draft<Settings>, plan: RoundPlan): void {
  const { review } = draft;
  const { packets, files = {}, ...frozen } = plan;
  const details = { ...plan.details, ...newTokenSeed() };
  ensure(
    review.pending.length === 0,
    "EN2",
    `Round ${review.rounds.length} still waits for ${review.pending.join(", ")}.`,
  );
  draft.add({ type: "round", ...frozen, reviewers: Object.keys(packets), files, details });
  for (const [reviewer, packet] of Object.entries(packets)) {
    draft.addFile(packetName(review.rounds.length, reviewer), withToken(packet, details, reviewer));
  }
}

export function packetName(round: number, reviewer: string): string {
  return join("packets", `${round}-${reviewer}.md`);
}

/**
 * The current round, if it still waits for this reviewer. Otherwise the step is refused. `round` is
 * the number that the caller expects, which catches a reply that comes too late.
 */
export function awaitingRound(review: Review, reviewer: string, round?: number): Round {
  const current = review.round;
  ensure(current, "EN2", "No round is open, so there is no reviewer to hear from.");
  ensure(
    (round ?? current.number) === current.number,
    "EN1",
    `That is for round ${round}, and the review is in round ${current.number}.`,
  );
  const status = current.reviewers.find(({ name }) => name === reviewer)?.status;
  const names = current.reviewers.map(({ name }) => name).join(", ");
  ensure(
    status,
    "EN2",
    `${reviewer} is not a reviewer of this round. Its reviewers are: ${names}.`,
  );
  ensure(
    status === "pending",
    "EN4",
    `A reviewer is heard once in a round, and ${reviewer} is already marked ${status}.`,
  );
  return current;
}

export interface Reply {
  reviewer: string;
  verbatim: string;
  /** The round that the caller takes it to be for. */
  round?: number;
}

/**
 * The round that a reply is for. Ask before reading it, so that a stray one costs no retry. One with
 * no token is accepted, since older callers give none.
 */
export function roundOf(review: Review, { reviewer, verbatim, round }: Reply): Round {
  const current = awaitingRound(review, reviewer, round);
  ensure(
    !hasToken(verbatim) || isBound(current, reviewer, verbatim),
    "EN11",
    `This reply has the token of another packet, so it is not ${reviewer}'s reply in round ${current.number} of this review.`,
  );
  return current;
}

/** When we ran the reviewer ourselves, we know what it answered, and need no token. */
function isBound(round: Round, reviewer: string, verbatim: string): boolean {
  const isOurs = round.reviewers.some(({ name, run }) => name === reviewer && run);
  return isOurs || hasOwnToken(round, reviewer, verbatim);
}

/** The options of the `submit` command that stores this reviewer's reply in the current round. */
export function submitOptions(review: Review, reviewer: string): NonNullable<Next["run"]> {
  const round = String(review.rounds.length);
  return ["--round", round, "--reviewer", reviewer, "--file", placeholder("reply.json")];
}

export interface Result {
  reviewer: string;
  /** Where to store the reply, within the review's folder. */
  file: string;
  verbatim: string;
  findings?: Omit<RaisedFinding, "id">[];
  files?: Files;
  details?: Details;
}

export function storeResult<Settings>(draft: Draft<Settings>, result: Result): Finding[] {
  const { reviewer, file, verbatim, findings = [], files } = result;
  const round = awaitingRound(draft.review, reviewer);
  const details = { ...result.details, bound: isBound(round, reviewer, verbatim) };
  const raised = findings.map((finding, index) => ({
    id: `${reviewer}-${round.number}-${index + 1}`,
    ...finding,
  }));
  draft.addFile(file, verbatim);
  draft.add({ type: "result", reviewer, file, findings: raised, files, details });
  return raised.flatMap(({ id }) => draft.review.finding(id) ?? []);
}

export function markNotRun<Settings>(draft: Draft<Settings>, reviewer: string, why: string): void {
  awaitingRound(draft.review, reviewer);
  draft.add({ type: "not-run", reviewer, why });
}

export function requireFinding(review: Review, id: string): Finding {
  const finding = review.finding(id);
  ensure(finding, "EN5", `This review has no finding ${id}.`);
  return finding;
}
