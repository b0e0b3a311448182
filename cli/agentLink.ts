import { setTimeout as sleep } from "node:timers/promises";
import type { PollOutcome } from "../src/contract/agentApi";
import type { Mailbox } from "../src/review/mailbox";
import { browserStore, reviewFolder, type TargetRecord } from "../src/store/registry";
import { findReview, neverOpened, runningHost } from "./findReview";
import { callHost } from "./hostClient";
import { ensureBrowserHost } from "./startBrowserHost";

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
  constructor(
    private readonly target: string,
    private readonly typed: string,
  ) {}

  get record(): TargetRecord {
    const found = findReview(this.target);
    if (!found) throw neverOpened(this.typed);
    return found.record;
  }

  async acknowledge(batchId: string | null): Promise<void> {
    const host = (await runningHost(this.record))?.host;
    if (host && (await callHost(host, "ack", { target: this.target, batchId }))) return;
    await (await this.mailbox()).acknowledge(batchId);
  }

  async delivered(batchId: string): Promise<void> {
    const host = (await runningHost(this.record))?.host;
    if (host && (await callHost(host, "delivered", { target: this.target, batchId }))) return;
    await (await this.mailbox()).delivered(batchId);
  }

  async wait(timeoutMs: number): Promise<FinalOutcome> {
    const deadline = Date.now() + timeoutMs;
    const remaining = (): number => Math.max(0, deadline - Date.now());
    for (;;) {
      const { record, target } = this;
      const host = (await runningHost(record))?.host;
      const request = { target, timeoutMs: remaining() };
      const outcome =
        (host && (await callHost(host, "poll", request, request.timeoutMs + HOST_GRACE_MS))) ??
        (await this.mailbox()).peek();
      if (outcome && outcome.status !== "elsewhere") return outcome;
      if (remaining() === 0) return { status: "timeout" };
      if (!host && record.store === browserStore()) await ensureBrowserHost();
      else await sleep(Math.min(RETRY_MS, remaining()));
    }
  }

  /** Loaded only when needed, since it brings the parsers with it. */
  private async mailbox(): Promise<Mailbox> {
    const { openMailbox } = await import("./offline");
    return openMailbox(reviewFolder(this.record));
  }
}
