/**
 * The one way to replace a file: write a temporary file, then rename it over the old one, so that
 * a reader never sees half of it. write-file-atomic does the same, but when the disk fills up it
 * puts a short file in place.
 */
import { randomUUID } from "node:crypto";
import {
  chmodSync,
  chownSync,
  closeSync,
  fsync,
  mkdirSync,
  openSync,
  renameSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import type { Stats, WriteFileOptions } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { hasCode, messageOf, ReviewError } from "../../common/errors";
import { isBusy, removeWhenFree, renameWhenFree, whenFreeSync } from "./busy";
import { canonicalPath } from "./paths";

/** For our own state. After a crash or a power cut, the file is whole, and either old or new. */
export function writeDurably(file: string, content: string | Buffer, mode = 0o600): Promise<void> {
  return durably(file, () => void replaceFile(file, content, { mode }));
}

/**
 * For the user's files. Keeps the file's links, its owner and, unless one is given, its mode.
 * `isWanted` can call the write off at the last moment. Returns whether the file was replaced.
 */
export function replaceFile(
  file: string,
  content: string | Uint8Array,
  { mode, isWanted = () => true }: { mode?: number; isWanted?: () => boolean } = {},
): boolean {
  const real = canonicalPath(file);
  const old = statSync(real, { throwIfNoEntry: false });
  return withTemporaryFile(real, content, { mode: mode ?? old?.mode, flush: true }, (temporary) => {
    if (old && mode === undefined) keepOwnership(temporary, old);
    return whenFreeSync(() => {
      // Asked before each try, since the program that holds the file may be changing it.
      if (!isWanted()) return false;
      // A rename would leave the file's other hard links with the old text.
      if (old && old.nlink > 1 && mode === undefined) overwrite(real, content);
      else renameSync(temporary, real);
      return true;
    });
  });
}

/**
 * For files that can be made again, or are checked when read, so it does not wait for the disk.
 * A symbolic link is replaced and not followed: one in a cloned project could point anywhere.
 */
export function writeUnsynced(file: string, content: string | Uint8Array): void {
  mkdirSync(dirname(file), { recursive: true });
  withTemporaryFile(file, content, {}, (temporary) => renameWhenFree(temporary, file));
}

/** The temporary file is beside `file`, because a rename cannot move it to another drive. */
function withTemporaryFile<Result>(
  file: string,
  content: string | Uint8Array,
  options: WriteFileOptions,
  putInPlace: (temporary: string) => Result,
): Result {
  const temporary = join(dirname(file), `.doc-review-${randomUUID()}.tmp`);
  try {
    writeFileSync(temporary, content, options);
    return putInPlace(temporary);
  } finally {
    removeWhenFree(temporary);
  }
}

/** Writes first and shortens afterwards, so that no reader finds the file empty. */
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

/** Runs `replace`, which renames a file into place, then syncs the folder so that the rename is on disk. */
export async function durably(file: string, replace: () => Promise<void> | void): Promise<void> {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    await replace();
    await syncFolder(dirname(file));
  } catch (error) {
    throw cannotWrite(file, error);
  }
}

/** Windows cannot sync a folder, and does not need to. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  await syncAndClose(openSync(folder, "r"));
}

/** Writes a file of our own, and resolves once its content is on disk. */
export async function writeSynced(file: string, content: string): Promise<void> {
  await syncAndClose(openSync(file, "w", 0o600), content);
}

/** Only the wait for the disk goes to another thread. The other steps are shorter than the way there. */
async function syncAndClose(descriptor: number, content?: string): Promise<void> {
  try {
    if (content) writeFileSync(descriptor, content);
    await promisify(fsync)(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function cannotWrite(path: string, cause: unknown): ReviewError {
  const cure = isBusy(cause)
    ? "Check that it can be written, and that no other program has it open."
    : "Check that the disk has room and can be written.";
  return new ReviewError("cannot_write", `Could not save ${path} (${messageOf(cause)}). ${cure}`);
}
