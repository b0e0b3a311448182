import { isUnsent } from "../../src/contract/drafts";
import { isUrl } from "../../src/contract/urls";
import { agentState, pendingBatches, unsentEdits } from "../../src/review/batches";
import { checkDocument } from "../../src/review/target";
import { AgentLink } from "../agentLink";
import { findReview, hostOf, isReviewedNearby, requireReview, type Target } from "../findReview";
import { answered } from "../hostClient";

export async function statusOf(target: Target): Promise<object> {
  const found = isReviewedNearby(target) ? requireReview(target) : findReview(target);
  // A real file that nobody has opened is idle. A mistyped name must not look like one.
  if (!found && !isUrl(target.name)) checkDocument(target.name);
  const answer = found ? await hostOf(found) : "gone";
  const running = answered(answer) ? answer : undefined;
  const listening = running?.listening ?? false;
  const missed = found ? await new AgentLink(target).missed() : [];
  const waiting = found ? pendingBatches(found.review).length > 0 : false;
  return {
    status: waiting ? "feedback-waiting" : "idle",
    feedback_waiting: waiting,
    agent_listening: listening,
    server_running: running !== undefined,
    agent: found ? agentState(found.review, listening).state : "not-listening",
    unsent: {
      comments: found?.review.comments.filter(isUnsent).length ?? 0,
      edits: found ? unsentEdits(found.review).length : 0,
    },
    host: running ? { kind: running.host.kind, pid: running.host.pid } : null,
    edits_not_applied: missed.map(({ id }) => id),
  };
}
