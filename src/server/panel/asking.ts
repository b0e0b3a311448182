import type { AskingMessage, Offer } from "../../contract/panel/asking";
import type { HostMessage } from "../../contract/panel/panelMessages";
import type { FreshReviewers } from "../../reviews/asking/freshReviewers";
import { clearFindings, markFindings } from "../../reviews/asking/handling";
import type { Session } from "../../reviews/session";

/** One panel's side of Ask Fresh Reviewers. */
export class Asking {
  private preparing?: AbortController;

  constructor(
    private readonly session: Session,
    private readonly reviewers: FreshReviewers,
    private readonly post: (message: HostMessage) => void,
  ) {}

  handle(message: AskingMessage): Promise<void> {
    const { session, reviewers } = this;
    const { ledgers } = reviewers;
    switch (message.type) {
      case "offerReviewers":
        return this.answer(message.turn, (gone) => reviewers.offer(session, message.choice, gone));
      case "askReviewers":
        return this.answer(message.turn, (gone) => reviewers.ask(session, message, gone));
      case "cancelReviewers":
        this.preparing?.abort();
        return Promise.resolve(reviewers.cancel(session.review.target));
      case "dismissFindings":
        return markFindings(
          ledgers,
          message.ledger,
          message.findings,
          message.undone ? null : "dismissed",
        );
      case "clearFindings":
        return clearFindings(ledgers, message.ledger);
    }
  }

  /** Only the person's latest choice is worked out. */
  private async answer(
    turn: number,
    prepare: (gone: AbortSignal) => Promise<Offer | undefined>,
  ): Promise<void> {
    this.preparing?.abort();
    const { signal } = (this.preparing = new AbortController());
    const offer = await prepare(signal);
    if (offer && !signal.aborted) this.post({ type: "offer", turn, offer });
  }
}
