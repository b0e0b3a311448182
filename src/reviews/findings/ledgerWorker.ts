/** The program of a `LedgerThread`. Its Git is guarded, since nothing here trusts a repository. */
import { parentPort } from "node:worker_threads";
import { ledgerAt } from "../../agentReviews/policies";
import { errorReply } from "../../common/errors";
import {
  takeStep,
  type JobMessage,
  type JobResult,
  type LedgerJob,
  type ResultMessage,
} from "./ledgerJobs";

async function run(job: LedgerJob): Promise<JobResult> {
  const ledger = ledgerAt(job.protocol, job.folder);
  if (job.type === "standing") {
    const review = ledger.read();
    return { revision: review.revision, standing: ledger.policy.standing(review) };
  }
  await takeStep(ledger, job);
  return undefined;
}

const answer = (message: ResultMessage): void => parentPort?.postMessage(message);

parentPort?.on("message", ({ id, job }: JobMessage) => {
  run(job).then(
    (result) => answer({ id, result }),
    (error: unknown) => answer({ id, error: errorReply(error) }),
  );
});
