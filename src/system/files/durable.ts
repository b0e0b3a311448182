import { randomUUID } from "node:crypto";
import {
  chmodSync,
  chownSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import type { Stats } from "node:fs";
import { mkdir, open } from "node:fs/promises";
import { dirname, join } from "node:path";
import { hasCode, messageOf, ReviewError } from "../../common/errors";
import { canonicalPath } from "./paths";

/** Replaces a file so that, after a crash or a power cut, it is whole and either old or new. */
export function writeDurably(file: string, content: string | Buffer, mode = 0o600): Promise<void> {
  return durably(file, () => void replaceFile(file, content, { mode }));
}

/**
 * Swaps in new content, and keeps the file's symbolic links, owner and, unless one is given, its
 * mode. `isWanted` is asked at the last moment, and the answer is whether the file was replaced.
 * write-file-atomic will not do: on a disk that fills up, it puts a short file in place.
 */
export function replaceFile(
  file: string,
  content: string | Uint8Array,
  { mode, isWanted = () => true }: { mode?: number; isWanted?: () => boolean } = {},
): boolean {
  const real = canonicalPath(file);
  const old = statSync(real, { throwIfNoEntry: false });
  const staged = join(dirname(real), `.doc-review-${randomUUID()}.tmp`);
  try {
    writeFileSync(staged, content, { mode: mode ?? old?.mode, flush: true });
    if (old && mode === undefined) keepOwnership(staged, old);
    if (!isWanted()) return false;
    // A rename would leave the file's other names with the old text.
    if (old && old.nlink > 1 && mode === undefined) overwrite(real, content);
    else renameSync(staged, real);
    return true;
  } finally {
    rmSync(staged, { force: true });
  }
}

/** Cut to length only afterwards, so that no reader finds it empty. */
function overwrite(file: string, content: string | Uint8Array): void {
  writeFileSync(file, content, { flag: "r+", flush: true });
  truncateSync(file, Buffer.byteLength(content));
}

function keepOwnership(file: string, { uid, gid, mode }: Stats): void {
  try {
    chmodSync(file, mode);
    chownSync(file, uid, gid);
  } catch (error) {
    // Only root may give a file away, and some file systems have no owners.
    if (!hasCode(error, "EPERM", "EINVAL", "ENOSYS", "ENOTSUP")) throw error;
  }
}

/** `replace` renames a synced file into place. That is only on disk once its folder is. */
export async function durably(file: string, replace: () => Promise<void> | void): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    await replace();
    await syncFolder(dirname(file));
  } catch (error) {
    throw cannotWrite(file, error);
  }
}

/** Windows cannot open a folder, and need not. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await open(folder, "r");
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

export function cannotWrite(path: string, cause: unknown): ReviewError {
  return new ReviewError(
    "cannot_write",
    `Could not save ${path} (${messageOf(cause)}). Check that the disk has room and can be written.`,
  );
}
