import { randomId } from "../../../src/common/ids";
import type { PastEdit, RoundView } from "../../../src/contract/panel/rounds";
import { isMissed } from "../../../src/feedback/verdicts";
import type { ReviewClient } from "../connection/reviewClient";

/** Acts on the items of earlier rounds. A round is one Send, and what the agent did with it. */
export class Rounds {
  constructor(private readonly client: ReviewClient) {}

  get all(): RoundView[] {
    return this.client.rounds;
  }

  sendAgain(round: RoundView, id: string): void {
    this.client.change({ type: "resend", from: round.id, id, batchId: randomId("b") });
  }

  dismiss(round: RoundView, id: string): void {
    this.client.change({ type: "dismiss", from: round.id, id });
  }
}

/** The agent did not make this edit as typed, and the user has not dismissed it or sent it again. */
export function needsAttention({ verdict, settled }: PastEdit): boolean {
  return isMissed(verdict) && !settled;
}

export function countMissedEdits(rounds: readonly RoundView[]): number {
  return rounds.flatMap(({ edits }) => edits).filter(needsAttention).length;
}
