import { mkdir, open } from "node:fs/promises";
import { dirname } from "node:path";
import { lock } from "proper-lockfile";
import writeFileAtomic from "write-file-atomic";
import { messageOf, ReviewError } from "../contract/errors";

/** Replaces a file so that, after a crash or a power cut, it is whole and either old or new. */
export async function writeDurably(
  file: string,
  content: string | Buffer,
  mode = 0o600,
): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    await writeFileAtomic(file, content, { mode });
    await syncFolder(dirname(file));
  } catch (error) {
    throw cannotWrite(file, error);
  }
}

/** A rename is only on disk once its folder is. Windows cannot open a folder, and need not. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await open(folder, "r");
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** A lock that was not renewed for this long belongs to a process that died. */
const STALE_LOCK_MS = 3000;

/**
 * Runs `work` while no other process holds the lock for `path`. A process that slept may have lost
 * the lock, so `work` gets a check to call just before it commits.
 */
export async function withLock<Result>(
  path: string,
  work: (assertHeld: () => void) => Promise<Result>,
): Promise<Result> {
  let lost: Error | undefined;
  let release: () => Promise<void>;
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    release = await lock(path, {
      realpath: false,
      stale: STALE_LOCK_MS,
      retries: { retries: 80, minTimeout: 5, maxTimeout: 100, factor: 1.5 },
      onCompromised: (error) => (lost = error),
    });
  } catch (error) {
    throw cannotWrite(path, error);
  }
  try {
    return await work(() => {
      if (lost) throw cannotWrite(path, lost);
    });
  } finally {
    if (!lost) await release();
  }
}

function cannotWrite(path: string, cause: unknown): ReviewError {
  return new ReviewError(
    "cannot_write",
    `Could not save ${path} (${messageOf(cause)}). Check that the disk has room and can be written.`,
  );
}
