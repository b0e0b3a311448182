import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { ReviewError } from "../../common/errors";
import type { JobMessage, JobResult, LedgerJob, ResultMessage } from "./ledgerJobs";

/** An idle thread is ended after this long, to give its memory back. */
const IDLE_MS = 30_000;

interface Waiter {
  resolve(result: JobResult): void;
  reject(error: Error): void;
}

/** Does slow work on ledgers in another thread, which starts when it is first needed. */
export class LedgerThread {
  private worker?: Worker;
  private readonly waiting = new Map<number, Waiter>();
  private lastId = 0;
  private idleTimer?: NodeJS.Timeout;

  /** `assets` is the folder of the bundles. */
  constructor(private readonly assets: string) {}

  run(job: LedgerJob): Promise<JobResult> {
    clearTimeout(this.idleTimer);
    return new Promise((resolve, reject) => {
      const message: JobMessage = { id: ++this.lastId, job };
      (this.worker ??= this.start()).postMessage(message);
      this.waiting.set(message.id, { resolve, reject });
    });
  }

  /** A job that is under way may be restoring files, so it is left to finish. */
  stopIfIdle(): void {
    if (this.waiting.size > 0) return;
    void this.worker?.terminate();
    this.worker = undefined;
  }

  private start(): Worker {
    const worker = new Worker(join(this.assets, "ledgerWorker.js"), { execArgv: [] });
    const fail = (error: Error): void => {
      if (this.worker !== worker) return;
      this.worker = undefined;
      for (const waiter of this.waiting.values()) waiter.reject(error);
      this.waiting.clear();
    };
    worker
      .on("message", (message: ResultMessage) => this.settle(message))
      .on("error", fail)
      .on("exit", () => fail(new Error("The check of a review was cut off.")))
      .unref();
    return worker;
  }

  private settle({ id, result, error }: ResultMessage): void {
    const waiter = this.waiting.get(id);
    this.waiting.delete(id);
    if (error) waiter?.reject(new ReviewError(error.code, error.message));
    else waiter?.resolve(result);
    if (this.waiting.size === 0)
      this.idleTimer = setTimeout(() => this.stopIfIdle(), IDLE_MS).unref();
  }
}
