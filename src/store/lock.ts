/**
 * One writer at a time, across processes. A lock must be taken from a holder that died, but one
 * that only slept then wakes with old data. So a holder commits by renaming out of a folder of its
 * own, its desk, and each new holder first takes away all other desks: a late commit cannot land.
 */
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { rename, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { lock } from "proper-lockfile";
import { hasCode } from "../contract/errors";
import { cannotWrite, durably } from "./durable";

/** A lock that was not renewed for this long belongs to a process that died or sleeps. */
const STALE_LOCK_MS = 2000;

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
    const release = await acquire(path);
    let folder: string | undefined;
    try {
      folder = makeDesk(path);
      const desk = new Desk(folder);
      for (const other of desksOf(path)) if (other !== folder) desk.remove(other);
      return await work(desk);
    } catch (error) {
      if (!folder || existsSync(folder)) throw error;
    } finally {
      if (folder) rmSync(folder, { recursive: true, force: true });
      // This fails for a lock that was lost, which the desk has dealt with.
      await release().catch(() => undefined);
    }
  }
}

async function acquire(path: string): Promise<() => Promise<void>> {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    return await lock(path, {
      realpath: false,
      stale: STALE_LOCK_MS,
      retries: { retries: 150, minTimeout: 5, maxTimeout: 100, factor: 1.5, randomize: true },
      onCompromised: () => undefined,
    });
  } catch (error) {
    throw cannotWrite(path, error);
  }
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
