import { setTimeout as sleep } from "node:timers/promises";
import type { PollOutcome } from "../src/contract/agent/agentApi";
import { hasCode } from "../src/common/errors";
import type { MissedEdit } from "../src/contract/panel/rounds";
import type { Mailbox } from "../src/reviews/agent/mailbox";
import { browserStore } from "../src/system/store/hosts";
import { hostOf, requireReview, type FoundReview } from "./findReview";
import type { Target } from "./target";
import { answered, callHost } from "./hostClient";

/** How often to look for a window that was closed or is reloading. */
const RETRY_MS = 200;
/** How much longer than the poll itself a host may take, before it counts as hung. */
const HOST_GRACE_MS = 5000;

export type FinalOutcome = Exclude<PollOutcome, { status: "elsewhere" }>;

/**
 * An agent's line to one review. Hosts die, reload and hand reviews over, so each step looks the
 * review up again, and uses its store directly when no host answers.
 */
export class AgentLink {
  private lastFound?: FoundReview;

  constructor(private readonly target: Target) {}

  get found(): FoundReview {
    return (this.lastFound = requireReview(this.target));
  }

  /** Where the review was at the last step. */
  get folder(): string {
    return (this.lastFound ?? this.found).folder;
  }

  /** What the caller should call the target from now on. The file may have been renamed. */
  get name(): string {
    const { target } = (this.lastFound ?? this.found).review;
    return target === this.target.name ? this.target.typed : target;
  }

  acknowledge(batchId: string | null): Promise<void> {
    return this.whereverItIs(async (found) => {
      const running = await hostOf(found);
      const request = { id: found.id, batchId };
      if (answered(running) && answered(await callHost(running.host, "ack", request))) return;
      await (await mailboxOf(found)).acknowledge(batchId);
    });
  }

  delivered(batchId: string): Promise<void> {
    return this.whereverItIs(async (found) => {
      const running = await hostOf(found);
      const request = { id: found.id, batchId };
      if (answered(running) && answered(await callHost(running.host, "delivered", request))) return;
      await (await mailboxOf(found)).delivered(batchId);
    });
  }

  /** The sent edits whose wording is not in their files. */
  missed(): Promise<MissedEdit[]> {
    return this.whereverItIs(async (found) => {
      const sent = found.review.batches.flatMap(({ edits }) => edits);
      if (sent.every(({ settled }) => settled)) return [];
      const running = await hostOf(found);
      const answer = answered(running)
        ? await callHost(running.host, "missed", { id: found.id })
        : running;
      return answered(answer) ? answer.edits : (await mailboxOf(found)).missed();
    });
  }

  async wait(
    timeoutMs: number,
    restartHost: () => Promise<unknown>,
    signal?: AbortSignal,
  ): Promise<FinalOutcome> {
    const deadline = Date.now() + timeoutMs;
    const remaining = (): number => Math.max(0, deadline - Date.now());
    for (;;) {
      const { found } = this;
      const running = await hostOf(found);
      const request = { id: found.id, timeoutMs: remaining() };
      const options = { patienceMs: request.timeoutMs + HOST_GRACE_MS, signal };
      const answer = answered(running)
        ? await callHost(running.host, "poll", request, options)
        : running;
      signal?.throwIfAborted();
      const outcome = answered(answer)
        ? answer
        : await this.whereverItIs(async (now) => (await mailboxOf(now)).peek(now.review));
      if (outcome && outcome.status !== "elsewhere") return outcome;
      if (remaining() === 0) return { status: "timeout" };
      // A silent host is most often a suspended one, whose tabs will go on when it wakes.
      if (running === "gone" && found.store === browserStore()) await restartHost();
      else await sleep(Math.min(RETRY_MS, remaining()));
    }
  }

  /** Takes a step once more if the review moved under it. */
  private async whereverItIs<Result>(
    step: (found: FoundReview) => Promise<Result>,
  ): Promise<Result> {
    try {
      return await step(this.found);
    } catch (error) {
      if (hasCode(error, "review_gone")) return step(this.found);
      throw error;
    }
  }
}

/** Loaded only when needed, since it brings the parsers with it. */
async function mailboxOf({ folder }: FoundReview): Promise<Mailbox> {
  return (await import("./offline")).openMailbox(folder);
}
