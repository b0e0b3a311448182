/**
 * Windows refuses to rename, replace or delete a file while another program has it open, as a virus
 * scanner or one of our own readers does for a moment. So these wait and try again. They do so on
 * every system, because a Windows drive can be mounted on any.
 */
import { lstatSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { hasCode } from "../../common/errors";

/** One second in all: a lock is not renewed while the thread waits, and is lost after two. */
const BLOCKING_PAUSES_MS = [10, 20, 40, 80, 150, 300, 400];
const PAUSES_MS = [...BLOCKING_PAUSES_MS, 500, 500, 1000, 1000, 1000];

/** A missing permission has the same codes, and so is reported only after the wait. */
export function isBusy(error: unknown): boolean {
  return hasCode(error, "EPERM", "EBUSY", "EACCES");
}

export async function whenFree<Result>(action: () => Result | Promise<Result>): Promise<Result> {
  for (const pause of PAUSES_MS) {
    try {
      return await action();
    } catch (error) {
      if (!isBusy(error)) throw error;
      await sleep(pause);
    }
  }
  return action();
}

export function whenFreeSync<Result>(action: () => Result): Result {
  for (const pause of BLOCKING_PAUSES_MS) {
    try {
      return action();
    } catch (error) {
      if (!isBusy(error)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  return action();
}

export function renameWhenFree(from: string, to: string): void {
  whenFreeSync(() => renameSync(from, to));
}

/** Deletes a file or a folder, if it is there. */
export function removeWhenFree(path: string): void {
  // Most are gone already, or an empty folder. That spares loading the code behind `rmSync`.
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return;
    if (stats.isDirectory()) return rmdirSync(path);
  } catch {
    // The full way deals with whatever stopped this one.
  }
  whenFreeSync(() => rmSync(path, { recursive: true, force: true }));
}
