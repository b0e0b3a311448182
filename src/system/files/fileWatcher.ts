import { statSync, watch, type FSWatcher } from "node:fs";
import { dirname } from "node:path";

/** A short wait, so that the several writes of one save are reported once. */
const SETTLE_MS = 3;
/** A longer wait for a file that looks like a save in progress. */
const SETTLE_UNFINISHED_MS = 200;
/** A long write reaches the file in whole pages of memory. */
const PAGE_BYTES = 4096;
/**
 * How often all files are checked anyway. Events miss network drives, and folders that were
 * recreated.
 */
const SWEEP_MS = 1000;
/** How often they are checked where there are no events. */
const ONLY_SWEEP_MS = 200;

/** Reports files whose content may have changed. Folders are watched, so renames are seen too. */
export class FileWatcher {
  private readonly signatures = new Map<string, string>();
  private readonly folders = new Map<string, FSWatcher>();
  /** On Windows, nobody can rename or move a folder while one inside it is watched. */
  private readonly usesEvents = process.platform !== "win32";
  private readonly sweep = setInterval(
    () => this.schedule(0),
    this.usesEvents ? SWEEP_MS : ONLY_SWEEP_MS,
  ).unref();
  private timer?: NodeJS.Timeout;
  private unfinishedTimer?: NodeJS.Timeout;

  constructor(private readonly onChange: (files: string[]) => void) {}

  /** Call before reading the file, so that no change falls in between. */
  add(file: string): void {
    if (!this.signatures.has(file)) this.signatures.set(file, signatureOf(file));
    const folder = dirname(file);
    if (!this.usesEvents || this.folders.has(folder)) return;
    try {
      const watcher = watch(folder, { persistent: false }, () => this.schedule(SETTLE_MS));
      this.folders.set(
        folder,
        watcher.on("error", () => this.forget(folder)),
      );
    } catch {
      // The folder is missing, or the system is out of watchers. The sweep still covers the file.
    }
  }

  dispose(): void {
    clearInterval(this.sweep);
    clearTimeout(this.timer);
    clearTimeout(this.unfinishedTimer);
    for (const folder of this.folders.keys()) this.forget(folder);
  }

  private schedule(delay: number): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.check();
    }, delay).unref();
  }

  private check(hasWaited = false): void {
    const changed: string[] = [];
    let isWaiting = false;
    for (const [file, before] of this.signatures) {
      const signature = signatureOf(file);
      if (signature === before) continue;
      if (!hasWaited && looksUnfinished(signature)) {
        isWaiting = true;
        continue;
      }
      this.signatures.set(file, signature);
      changed.push(file);
      if (before !== MISSING) continue;
      this.forget(dirname(file));
      this.add(file);
    }
    if (!isWaiting) clearTimeout(this.unfinishedTimer);
    this.unfinishedTimer = isWaiting
      ? (this.unfinishedTimer ?? setTimeout(() => this.check(true), SETTLE_UNFINISHED_MS).unref())
      : undefined;
    if (changed.length > 0) this.onChange(changed);
  }

  private forget(folder: string): void {
    this.folders.get(folder)?.close();
    this.folders.delete(folder);
  }
}

const MISSING = "missing";

/** Missing, empty, or cut off at the end of a page. */
function looksUnfinished(signature: string): boolean {
  return signature === MISSING || parseInt(signature) % PAGE_BYTES === 0;
}

function signatureOf(file: string): string {
  try {
    const { size, mtimeMs, ctimeMs, ino } = statSync(file);
    return `${size}:${mtimeMs}:${ctimeMs}:${ino}`;
  } catch {
    return MISSING;
  }
}
