/**
 * Keeps this process's locks fresh. A timer cannot do that while the thread is busy, so slow work
 * gets a second thread for it. That stops too when the process dies or is suspended, so the lock is
 * then taken over as usual.
 */
import { utimes } from "node:fs/promises";
import { createRequire } from "node:module";
import type * as Threads from "node:worker_threads";

/** A lock that was not renewed for this long belongs to a process that died or is suspended. */
export const STALE_LOCK_MS = 2000;
const RENEW_MS = STALE_LOCK_MS / 4;

const RENEWER = `
  const { parentPort, workerData } = require("node:worker_threads");
  let locks = workerData;
  const renew = () => {
    for (const lock of locks) require("node:fs").utimes(lock, new Date(), new Date(), () => {});
  };
  parentPort.on("message", (held) => (locks = held));
  setInterval(renew, ${RENEW_MS});
  renew();
`;

const held: string[] = [];
let renewer: Threads.Worker | undefined;

/** Renews the lock until the function that this returns is called. */
export function keepRenewing(lock: string): () => void {
  const timer = setInterval(
    () => void utimes(lock, new Date(), new Date()).catch(() => undefined),
    RENEW_MS,
  ).unref();
  held.push(lock);
  renewer?.postMessage(held);
  return () => {
    clearInterval(timer);
    held.splice(held.indexOf(lock), 1);
    if (held.length > 0) return renewer?.postMessage(held);
    void renewer?.terminate();
    renewer = undefined;
  };
}

/**
 * Call before work that may keep the thread busy for a second or more. The second thread takes
 * about 10 ms to start, which is too much for every lock.
 */
export function expectSlowWork(): void {
  if (held.length === 0 || renewer) return;
  // Loading the module takes time too.
  const { Worker } = createRequire(process.execPath)("node:worker_threads") as typeof Threads;
  const options = { eval: true, workerData: held, execArgv: [], stdout: true, stderr: true };
  renewer = new Worker(RENEWER, options);
  // Without the thread the lock may be lost, which costs a second run but no data.
  renewer.on("error", () => undefined).unref();
}
