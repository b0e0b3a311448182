/**
 * What a browser tab keeps across reloads. Tabs share their storage, so each has its unconfirmed
 * changes under a key of its own, and holds a lock of that name for as long as it lives. Whoever
 * gets the lock next hands in what was left.
 */
import { randomId } from "../../src/common/ids";
import type { Request } from "./memory";

export class TabStorage {
  private readonly shared: string;
  private readonly own: string;

  constructor(reviewId: string) {
    this.shared = `doc-review:${reviewId}`;
    this.own = `${this.shared}:${randomId("t")}`;
    void navigator.locks.request(this.own, () => new Promise(() => undefined));
  }

  load(): unknown {
    return JSON.parse(localStorage.getItem(this.shared) ?? "null");
  }

  save({ outbox, ...rest }: { outbox: Request[] }): void {
    if (outbox.length > 0) write(this.own, outbox);
    else localStorage.removeItem(this.own);
    write(this.shared, rest);
  }

  /** `adopt` must save the requests as this tab's own. */
  whenLeft(adopt: (requests: Request[]) => void): void {
    const others = Object.keys(localStorage).filter(
      (key) => key.startsWith(`${this.shared}:`) && key !== this.own,
    );
    for (const key of others) {
      void navigator.locks.request(key, () => {
        adopt(JSON.parse(localStorage.getItem(key) ?? "[]") as Request[]);
        localStorage.removeItem(key);
      });
    }
  }
}

function write(key: string, value: object): void {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The storage is full. The host still gets each change, which an older copy would undo.
    localStorage.removeItem(key);
  }
}
