import type { AskChoice, AskingMessage } from "../../../src/contract/panel/asking";
import type { AskingState, Offer } from "../../../src/contract/panel/asking";
import type { ReviewClient } from "../connection/reviewClient";

/** The id of its entry in the drawer. */
export const ASKING_ITEM = "fresh-reviewers";

/** The form of Ask Fresh Reviewers, and the run that it has started. */
export class Asking {
  state: AskingState = { isOffered: false };
  isOpen = false;
  offer?: Offer;
  /** What the host has yet to answer. */
  awaiting?: "offer" | "start";
  /** The plan was no longer the same when the person agreed to it. */
  isRevised = false;
  /** Counts the requests, so that the answer to an earlier choice is not taken for this one's. */
  private turn = 0;

  constructor(
    private readonly client: ReviewClient,
    private readonly changed: () => void,
  ) {}

  open(): void {
    if (this.isOpen || this.state.running) return;
    [this.isOpen, this.offer] = [true, undefined];
    this.choose({});
  }

  close(): void {
    if (this.awaiting === "start") this.cancel();
    [this.isOpen, this.awaiting] = [false, undefined];
    this.turn++;
    this.changed();
  }

  choose(changes: AskChoice): void {
    const choice = { ...this.offer?.choice, ...changes };
    this.offer &&= { kinds: this.offer.kinds, agents: this.offer.agents, choice };
    [this.awaiting, this.isRevised] = ["offer", false];
    this.send({ type: "offerReviewers", turn: ++this.turn, choice });
  }

  start(): void {
    const { plan, choice } = this.offer ?? {};
    if (!plan || !choice || this.awaiting) return;
    this.awaiting = "start";
    this.send({ type: "askReviewers", turn: ++this.turn, choice, agreed: plan.digest });
  }

  cancel(): void {
    this.send({ type: "cancelReviewers" });
  }

  /** A request may have been lost. A start is never repeated without the person. */
  reconnected(): void {
    if (this.awaiting) this.choose({});
  }

  offered(turn: number, offer: Offer): void {
    if (turn !== this.turn) return;
    this.isRevised = this.awaiting === "start";
    [this.offer, this.awaiting] = [offer, undefined];
    this.changed();
  }

  received(state: AskingState): void {
    this.state = state;
    if (state.running) [this.isOpen, this.awaiting] = [false, undefined];
    this.changed();
  }

  private send(request: AskingMessage): void {
    this.client.ask({ type: "asking", request });
    this.changed();
  }
}
