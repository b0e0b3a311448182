import type { PollOutcome } from "../../contract/agent/agentApi";
import type { LiveReview } from "../liveReview";
import type { Mailbox } from "./mailbox";

/** How long a poll that was handed a batch still counts as listening, while it prints it. */
const HANDOVER_MS = 1000;

/** The agents that are waiting for a batch from one review. */
export class Polls {
  private readonly waiting = new Set<(outcome: PollOutcome) => void>();
  private stopListening?: () => void;
  private handover?: NodeJS.Timeout;

  constructor(
    private readonly live: LiveReview,
    private readonly mailbox: Mailbox,
    private readonly onChange: () => void,
  ) {}

  get listening(): boolean {
    return this.waiting.size > 0 || this.handover !== undefined;
  }

  /** Waits for a batch, the end of the review or the time-out. `gone` is the caller hanging up. */
  wait(timeoutMs: number, gone: AbortSignal): Promise<PollOutcome> {
    return new Promise((resolve) => {
      const finish = (outcome: PollOutcome): void => {
        this.waiting.delete(finish);
        if (this.waiting.size === 0) this.stopListening?.();
        clearTimeout(timer);
        if (outcome.status === "feedback") this.setHandover(true);
        resolve(outcome);
      };
      const giveUp = (): void => {
        if (!this.waiting.has(finish)) return;
        finish({ status: "timeout" });
        this.onChange();
      };
      const timer = setTimeout(giveUp, timeoutMs);
      gone.addEventListener("abort", giveUp);
      if (this.waiting.size === 0) this.stopListening = this.live.urgent.listen(() => this.check());
      this.waiting.add(finish);
      this.live.reread();
    });
  }

  async delivered(batchId: string): Promise<void> {
    await this.mailbox.delivered(batchId);
    this.setHandover(false);
    this.live.reread();
  }

  async acknowledge(batchId: string | null): Promise<void> {
    await this.mailbox.acknowledge(batchId);
    this.live.reread();
  }

  close(outcome: PollOutcome): void {
    this.answer(outcome);
    this.setHandover(false);
  }

  private check(): void {
    const outcome = this.mailbox.peek(this.live.review);
    if (outcome) this.answer(outcome);
  }

  private answer(outcome: PollOutcome): void {
    for (const finish of [...this.waiting]) finish(outcome);
  }

  private setHandover(started: boolean): void {
    clearTimeout(this.handover);
    this.handover = undefined;
    if (!started) return;
    this.handover = setTimeout(() => {
      this.handover = undefined;
      this.onChange();
    }, HANDOVER_MS);
  }
}
