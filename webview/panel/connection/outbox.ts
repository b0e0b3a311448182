import { randomId } from "../../../src/common/ids";
import type { ReviewChange } from "../../../src/contract/panel/panelMessages";
import type { PendingChange } from "./pendingChange";
import type { SavedState } from "./savedState";
import type { Transport } from "./transport";

const RETRY_MS = 2000;

/**
 * Keeps each change until the host confirms that it is on disk, so typing is safe while the host is
 * down. Changes are sent one at a time, and keystrokes that queue up meanwhile are merged.
 */
export class Outbox {
  /** Why the last change could not be saved. */
  error: string | null = null;
  private inFlight?: PendingChange;

  constructor(
    private readonly transport: Transport,
    private readonly saved: SavedState,
  ) {}

  get changes(): ReviewChange[] {
    return this.requests.map((request) => request.change);
  }

  add(change: ReviewChange): void {
    const last = this.requests.at(-1);
    const merges = last && last !== this.inFlight && supersedes(change, last.change);
    const request = { requestId: randomId("r"), change };
    this.saved.update({ outbox: [...this.requests.slice(0, merges ? -1 : undefined), request] });
    // A webview that is closed takes its outbox with it, so the host keeps a copy of what waits.
    if (last && this.transport.inEditor && !isSend(change)) {
      const replaces = merges ? last.requestId : undefined;
      this.transport.post({ type: "queued", ...request, replaces });
    }
    this.flush();
  }

  /** Queues a closed tab's changes in one piece: a new comment among them would drop an empty one. */
  adopt(recovered: readonly PendingChange[]): void {
    this.saved.update({ outbox: [...this.requests, ...recovered] });
    this.flush();
  }

  /** The last change may not have arrived. Sending it twice is harmless. */
  resend(): void {
    this.inFlight = undefined;
    this.flush();
  }

  /** Takes the host's answer to a change. A `final` error is not worth a retry. */
  answered(requestId: string, error?: string, final = false): void {
    if (this.inFlight?.requestId !== requestId) return;
    this.inFlight = undefined;
    this.error = error ?? null;
    // Retry typed text, but not a Send: the user would not expect it to go out later.
    const outbox = this.requests.filter((request) =>
      error && !final ? !isSend(request.change) : request.requestId !== requestId,
    );
    this.saved.update({ outbox });
    if (error) setTimeout(() => this.flush(), RETRY_MS);
    else this.flush();
  }

  private get requests(): PendingChange[] {
    return this.saved.state.outbox;
  }

  private flush(): void {
    if (this.inFlight) return;
    this.inFlight = this.requests[0];
    if (this.inFlight) this.transport.post({ type: "change", ...this.inFlight });
  }
}

function isSend({ type }: ReviewChange): boolean {
  return type === "send" || type === "resend";
}

/** Whether `next` includes all of `last`, so that `last` need not be sent. */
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
