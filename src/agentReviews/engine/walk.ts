import { readdirSync, type Dirent } from "node:fs";
import { join } from "node:path";
import { STATE_FOLDER } from "./directory";

const ALWAYS_SKIPPED = new Set([".git", "node_modules", STATE_FOLDER]);

/** The files and links under a folder, by their paths from it with `/`. Links are not followed. */
export function* walk(
  root: string,
  skips: (path: string) => boolean,
  within = "",
): Generator<string> {
  let entries: Dirent[];
  try {
    entries = readdirSync(join(root, within), { withFileTypes: true });
  } catch {
    return;
  }
  for (const entry of entries) {
    const path = within + entry.name;
    if (ALWAYS_SKIPPED.has(entry.name) || skips(path)) continue;
    if (entry.isDirectory()) yield* walk(root, skips, `${path}/`);
    else if (entry.isFile() || entry.isSymbolicLink()) yield path;
  }
}
