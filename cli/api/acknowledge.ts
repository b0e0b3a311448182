import type { MissedEdit } from "../../src/contract/panel/rounds";
import type { Named, Target } from "../../src/reviews/agent/reviewApi";
import { ReviewConnection } from "./reviewConnection";

export async function acknowledge(target: Target, batchId: string | null): Promise<Named> {
  const connection = new ReviewConnection(target);
  await connection.acknowledge(batchId);
  return { name: connection.name };
}

export async function missedEdits(target: Target): Promise<MissedEdit[]> {
  const connection = new ReviewConnection(target);
  const missed = await connection.missedEdits();
  const acknowledged = connection.found.review.batches.filter((batch) => batch.acknowledgedAt);
  return missed.filter(({ batch_id }) => acknowledged.some(({ id }) => id === batch_id));
}
