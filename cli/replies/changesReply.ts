import type { Accounted } from "../../src/reviews/agent/reviewApi";
import type { Phrasing } from "./phrasing";

export function changesReply({ name, account }: Accounted, phrasing: Phrasing): object {
  if (!account) {
    const next_step = `No batch has been sent yet. To wait for one, ${phrasing.poll(name)}`;
    return { status: "changes", done: [], not_done: [], unasked: [], next_step };
  }
  const { batchId, isWithAgent, done, not_done, unasked } = account;
  const advice = [
    not_done.length > 0 ? "Act on what is not done. " : "",
    unasked.length > 0 ? "Take back any unasked change that the feedback does not need. " : "",
  ].join("");
  // Acknowledging a batch that the agent has not read would lose it.
  const next_step = `${advice}To go on, ${phrasing.poll(name, isWithAgent ? batchId : undefined)}`;
  // The long list comes last, since agents cut long output.
  return { status: "changes", batch_id: batchId, next_step, done, not_done, unasked };
}
