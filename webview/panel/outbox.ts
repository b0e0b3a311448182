import { randomId } from "../../src/common/ids";
import type { ReviewChange } from "../../src/contract/panel/panelMessages";
import type { Memory, Request } from "./memory";
import type { Transport } from "./transport";

const RETRY_MS = 2000;

/**
 * Holds each change until the host says that it is on disk, so nothing typed depends on the host
 * being up. One change is under way at a time, and keystrokes that pile up behind it are merged.
 */
export class Outbox {
  /** Why the last change could not be saved. */
  error: string | null = null;
  private inFlight?: Request;

  constructor(
    private readonly transport: Transport,
    private readonly memory: Memory,
  ) {}

  get changes(): ReviewChange[] {
    return this.requests.map((request) => request.change);
  }

  add(change: ReviewChange): void {
    const last = this.requests.at(-1);
    const merges = last && last !== this.inFlight && supersedes(change, last.change);
    const request = { requestId: randomId("r"), change };
    this.memory.update({ outbox: [...this.requests.slice(0, merges ? -1 : undefined), request] });
    this.flush();
  }

  /** What a closed tab left stays together, since starting a comment closes an empty one. */
  adopt(left: readonly Request[]): void {
    this.memory.update({ outbox: [...this.requests, ...left] });
    this.flush();
  }

  /** Whatever was under way may or may not have arrived, and is safe to send again. */
  resend(): void {
    this.inFlight = undefined;
    this.flush();
  }

  settle(requestId: string, error?: string, final = false): void {
    if (this.inFlight?.requestId !== requestId) return;
    this.inFlight = undefined;
    this.error = error ?? null;
    // Typed text is tried again. A Send is not: it must never happen long after it was refused.
    const outbox = this.requests.filter((request) =>
      error && !final
        ? !["send", "resend"].includes(request.change.type)
        : request.requestId !== requestId,
    );
    this.memory.update({ outbox });
    if (error) setTimeout(() => this.flush(), RETRY_MS);
    else this.flush();
  }

  private get requests(): Request[] {
    return this.memory.state.outbox;
  }

  private flush(): void {
    if (this.inFlight) return;
    this.inFlight = this.requests[0];
    if (this.inFlight) this.transport.post({ type: "change", ...this.inFlight });
  }
}

function supersedes(next: ReviewChange, last: ReviewChange): boolean {
  if (next.type === "edit" && last.type === "edit") {
    const staysActive = (id: string): boolean =>
      !next.passive?.includes(id) || !!last.passive?.includes(id);
    const covered = last.put.every(
      ({ id }) => next.put.some((edit) => edit.id === id) && staysActive(id),
    );
    return (
      covered && last.drop.length === 0 && Object.keys(last.pins).every((pin) => next.pins[pin])
    );
  }
  if (next.type === "note") return last.type === "note";
  return next.type === "type" && last.type === "type" && next.id === last.id;
}
