import { readdirSync, type Dirent } from "node:fs";
import { join } from "node:path";
import { hasCode, messageOf, ReviewError } from "../../common/errors";
import { STATE_FOLDER } from "./directory";

const ALWAYS_SKIPPED = new Set([".git", "node_modules", STATE_FOLDER]);

/**
 * The files and links under a folder, by their paths from it with `/`. Links are not followed. A
 * folder that cannot be read is an error, unless `onUnreadable` is given to hear of it.
 */
export function* walk(
  root: string,
  skips: (path: string) => boolean,
  onUnreadable?: (folder: string) => void,
  within = "",
): Generator<string> {
  let entries: Dirent[];
  try {
    entries = readdirSync(join(root, within), { withFileTypes: true });
  } catch (error) {
    // One that was removed just now has no files.
    if (hasCode(error, "ENOENT", "ENOTDIR")) return;
    if (onUnreadable) return onUnreadable(within || ".");
    throw new ReviewError(
      "cannot_read",
      `Could not read the folder ${join(root, within)} (${messageOf(error)}). Make it readable, or leave it out.`,
    );
  }
  for (const entry of entries) {
    const path = within + entry.name;
    if (ALWAYS_SKIPPED.has(entry.name) || skips(path)) continue;
    if (entry.isDirectory()) yield* walk(root, skips, onUnreadable, `${path}/`);
    else if (entry.isFile() || entry.isSymbolicLink()) yield path;
  }
}
