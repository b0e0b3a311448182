import type { Status } from "../../contract/agent/agentApi";
import type { MissedEdit } from "../../contract/panel/rounds";
import type { StoredReview } from "../../contract/stored/storedReview";
import { isUnsent } from "../../feedback/draftList";
import { agentState, pendingBatches, unsentEdits } from "../batches";

export interface Standing {
  /** Undefined for a target that nobody has opened. */
  review?: StoredReview;
  host: Status["host"];
  listening: boolean;
  missed: MissedEdit[];
}

/** What `doc-review status` prints, whether a host or the store was asked. */
export function describeStatus({ review, host, listening, missed }: Standing): Status {
  const waiting = review !== undefined && pendingBatches(review).length > 0;
  return {
    status: waiting ? "feedback-waiting" : "idle",
    feedback_waiting: waiting,
    agent_listening: listening,
    server_running: host !== null,
    agent: review ? agentState(review, listening).state : "not-listening",
    unsent: {
      comments: review?.comments.filter(isUnsent).length ?? 0,
      edits: review ? unsentEdits(review).length : 0,
    },
    host,
    edits_not_applied: missed.map(({ id }) => id),
  };
}
