/**
 * One writer at a time, across processes. A lock must be taken from a holder that died, but one
 * that only slept then wakes with old data. So a holder commits by renaming out of a folder of its
 * own, its desk, and each new holder first takes away all other desks: a late commit cannot land.
 */
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { rename, utimes, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { hasCode } from "../../common/errors";
import { cannotWrite, durably } from "./durable";

/** A lock that was not renewed for this long belongs to a process that died or sleeps. */
const STALE_LOCK_MS = 2000;
/** About 15 seconds. They are counted, since a clock would also count a computer's sleep. */
const MAX_PAUSES = 1000;

/** The changes that the holder of a lock can make. Each fails once the lock is lost. */
export class Desk {
  constructor(private readonly folder: string) {}

  write(file: string, content: string): Promise<void> {
    const staged = join(this.folder, "staged");
    return durably(file, async () => {
      await writeFile(staged, content, { mode: 0o600, flush: true });
      await rename(staged, file);
    });
  }

  remove(path: string): void {
    try {
      renameSync(path, join(this.folder, `removed-${basename(path)}`));
    } catch (error) {
      if (!hasCode(error, "ENOENT") || existsSync(path)) throw error;
    }
  }
}

/** Runs `work` under the lock for `path`, and again from the start if it lost the lock. */
export async function withLock<Result>(
  path: string,
  work: (desk: Desk) => Promise<Result>,
): Promise<Result> {
  for (;;) {
    const lock = await acquire(`${path}.lock`);
    const renewal = setInterval(() => renew(lock), STALE_LOCK_MS / 4).unref();
    let folder: string | undefined;
    try {
      folder = makeDesk(path);
      const desk = new Desk(folder);
      for (const other of desksOf(path)) if (other !== folder) desk.remove(other);
      return await work(desk);
    } catch (error) {
      if (!folder || existsSync(folder)) throw error;
    } finally {
      clearInterval(renewal);
      // With the desk gone, the lock is its successor's.
      const isHeld = !folder || existsSync(folder);
      if (folder) rmSync(folder, { recursive: true, force: true });
      if (isHeld) rmSync(lock, { recursive: true, force: true });
    }
  }
}

async function acquire(lock: string): Promise<string> {
  let pauses = 0;
  try {
    mkdirSync(dirname(lock), { recursive: true, mode: 0o700 });
    while (!tryToMake(lock)) {
      const renewed = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
      if (Math.abs(Date.now() - renewed) > STALE_LOCK_MS)
        rmSync(lock, { recursive: true, force: true });
      else if (pauses++ > MAX_PAUSES) throw new Error("another process keeps it locked");
      else await sleep(5 + Math.random() * 20);
    }
    return lock;
  } catch (error) {
    throw cannotWrite(lock, error);
  }
}

function tryToMake(folder: string): boolean {
  try {
    mkdirSync(folder);
    return true;
  } catch (error) {
    if (hasCode(error, "EEXIST")) return false;
    throw error;
  }
}

function renew(lock: string): void {
  utimes(lock, new Date(), new Date()).catch(() => undefined);
}

function makeDesk(path: string): string {
  try {
    return mkdtempSync(`${path}.desk-`);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

function desksOf(path: string): string[] {
  return readdirSync(dirname(path))
    .filter((name) => name.startsWith(`${basename(path)}.desk-`))
    .map((name) => join(dirname(path), name));
}
