/**
 * Keeps the last few texts that were on screen. A comment points into the text that its author saw,
 * and may reach the host only after the file has changed and the host has restarted.
 */
import { readFileSync } from "node:fs";
import { mkdir, readdir, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";

const KEPT = 8;

export class ShownVersions {
  private readonly folder: string;
  private queue = Promise.resolve();

  constructor(reviewFolder: string) {
    this.folder = join(reviewFolder, "shown");
  }

  /** Nothing waits for this. If it fails, such a late comment has only its quote to go by. */
  keep(revision: string, text: string): void {
    this.queue = this.queue.then(() => this.write(revision, text)).catch(() => undefined);
  }

  /** The text may be incomplete, so the caller must check that it hashes to its revision. */
  read(revision: string): string | undefined {
    try {
      return /^[0-9a-f]+$/.test(revision)
        ? readFileSync(join(this.folder, revision), "utf8")
        : undefined;
    } catch {
      return undefined;
    }
  }

  private async write(revision: string, text: string): Promise<void> {
    // Not recursive, because that would recreate the folder of a review that has moved.
    await mkdir(this.folder, { mode: 0o700 }).catch(() => undefined);
    const file = join(this.folder, revision);
    const now = new Date();
    await utimes(file, now, now).catch(() => writeFile(file, text, { mode: 0o600 }));
    const files = (await readdir(this.folder)).map((name) => join(this.folder, name));
    const dated = await Promise.all(
      files.map(async (path) => ({ path, at: (await stat(path)).mtimeMs })),
    );
    for (const { path } of dated.sort((a, b) => b.at - a.at).slice(KEPT))
      await rm(path, { force: true });
  }
}
