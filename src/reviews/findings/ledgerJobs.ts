/** What a host asks of a ledger that may have to wait for Git, or read a whole folder. */
import type { Ledger } from "../../agentReviews/engine/ledger";
import type { Standing } from "../../agentReviews/engine/policy";
import type { ErrorReply } from "../../common/errors";
import type { Decided } from "../../contract/panel/decided";
import type { ProtocolName } from "../../contract/protocols";

export type PersonsStep = { type: "decide"; decided: Decided } | { type: "undo"; revision: number };

export type LedgerJob = { protocol: ProtocolName; folder: string } & (
  PersonsStep | { type: "standing" }
);

export async function takeStep(ledger: Ledger<unknown>, step: PersonsStep): Promise<void> {
  await (step.type === "decide" ? ledger.decide(step.decided) : ledger.undo(step.revision));
}

/** Where the review stands, and at which revision. A decision has no result. */
export type JobResult = { revision: number; standing: Standing } | undefined;

export interface JobMessage {
  id: number;
  job: LedgerJob;
}

export interface ResultMessage {
  id: number;
  result?: JobResult;
  error?: ErrorReply;
}
