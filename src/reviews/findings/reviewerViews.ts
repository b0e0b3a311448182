/** Who read in a round, and how far they were kept from the author's context. */
import { isolationOf, shownReviewers } from "../../agentReviews/engine/basis";
import type { Round } from "../../agentReviews/engine/review";
import type { IsolationView, ReviewerView } from "../../contract/panel/ledgerViews";

export function reviewerViews(round: Round): ReviewerView[] {
  return shownReviewers(round).map(({ name, status, why, run }) => {
    return { name, status, why, model: status === "ran" ? run?.model : undefined };
  });
}

/** Until someone reports, a round does not say whether doc-review or the agent runs its reviewers. */
export function isolationView(round: Round): IsolationView | undefined {
  const heard = round.reviewers.filter(({ status }) => status === "ran");
  const gaps = [...new Set(heard.flatMap(({ run }) => run?.gaps ?? []))];
  return heard.length > 0 ? { ...isolationOf(round), gaps } : undefined;
}
