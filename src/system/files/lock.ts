/**
 * Lets one process at a time change a file or folder.
 *
 * A lock that is not renewed is taken over, since its owner may have died. But the owner may only
 * have been suspended, and would wake up with old data. So each owner stages its writes in a
 * temporary folder, and a new owner deletes the others' folders. A late write then fails.
 */
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { hasCode } from "../../common/errors";
import { removeWhenFree, renameWhenFree, whenFree, whenFreeSync } from "./busy";
import { cannotWrite, durably, writeSynced } from "./durable";
import { expectSlowWork, keepRenewing, STALE_LOCK_MS } from "./lockRenewal";

/** About 15 seconds. We count pauses, since a clock would also count the time a computer sleeps. */
const MAX_PAUSES = 1000;
const FILES_AT_ONCE = 64;
/** Marks a staging folder. Every version must use this name, to find those of the others. */
const STAGING_MARK = ".desk-";

/** The changes that the owner of a lock can make. Each fails once the lock is lost. */
export class LockedFiles {
  constructor(private readonly stagingFolder: string) {}

  /** Not `writeDurably`: the rename must start in the staging folder, so that a new owner can stop it. */
  write(file: string, content: string): Promise<void> {
    return this.writeAll([[file, content]]);
  }

  /** Many files of one folder. They are flushed together, which is several times faster. */
  async writeAll(contents: readonly (readonly [file: string, content: string])[]): Promise<void> {
    for (let at = 0; at < contents.length; at += FILES_AT_ONCE) {
      const some = contents.slice(at, at + FILES_AT_ONCE);
      const staged = (index: number): string => join(this.stagingFolder, `staged-${index}`);
      await durably(some[0]?.[0] ?? "", async () => {
        await Promise.all(some.map(([, content], index) => writeSynced(staged(index), content)));
        for (const [index, [file]] of some.entries())
          await whenFree(() => renameSync(staged(index), file));
      });
    }
  }

  remove(path: string): void {
    try {
      renameWhenFree(path, join(this.stagingFolder, `removed-${basename(path)}`));
    } catch (error) {
      if (!hasCode(error, "ENOENT") || existsSync(path)) throw error;
    }
  }
}

/**
 * Runs `work` under the lock for `path`, and again from the start if it lost the lock. To keep it,
 * `work` must call `expectSlowWork` before it keeps the thread busy for long.
 */
export async function withLock<Result>(
  path: string,
  work: (files: LockedFiles) => Promise<Result>,
): Promise<Result> {
  for (let wasLost = false; ; wasLost = true) {
    const lock = await acquire(`${path}.lock`);
    const stopRenewing = keepRenewing(lock);
    let folder: string | undefined;
    try {
      // Otherwise two slow owners could take the lock from each other for ever.
      if (wasLost) expectSlowWork();
      folder = makeStagingFolder(path);
      const files = new LockedFiles(folder);
      for (const other of stagingFoldersOf(path)) if (other !== folder) files.remove(other);
      return await work(files);
    } catch (error) {
      if (!folder || existsSync(folder)) throw error;
    } finally {
      stopRenewing();
      // If the staging folder is gone, the lock has a new owner and must stay.
      const isHeld = !folder || existsSync(folder);
      if (folder) removeWhenFree(folder);
      if (isHeld) removeWhenFree(lock);
    }
  }
}

async function acquire(lock: string): Promise<string> {
  let pauses = 0;
  try {
    mkdirSync(dirname(lock), { recursive: true, mode: 0o700 });
    // On Windows, a lock that its owner is just deleting can be neither made nor looked at.
    while (!whenFreeSync(() => tryToMake(lock))) {
      const stats = whenFreeSync(() => statSync(lock, { throwIfNoEntry: false }));
      const renewed = stats?.mtimeMs ?? Date.now();
      if (Math.abs(Date.now() - renewed) > STALE_LOCK_MS) removeWhenFree(lock);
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

function makeStagingFolder(path: string): string {
  try {
    return mkdtempSync(path + STAGING_MARK);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

function stagingFoldersOf(path: string): string[] {
  return readdirSync(dirname(path))
    .filter((name) => name.startsWith(basename(path) + STAGING_MARK))
    .map((name) => join(dirname(path), name));
}
