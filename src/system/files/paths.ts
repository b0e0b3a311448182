import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { hasCode } from "../../common/errors";

/**
 * The real path of a file, whatever links and letter case were used to reach it. It also works for
 * a file that is missing for now, as during a branch switch.
 */
export function canonicalPath(path: string): string {
  const absolute = resolve(path);
  try {
    return realpathSync.native(absolute);
  } catch (error) {
    const parent = dirname(absolute);
    if (!hasCode(error, "ENOENT", "ENOTDIR") || parent === absolute) throw error;
    const entry = join(canonicalPath(parent), basename(absolute));
    return isLink(entry) ? canonicalPath(resolve(dirname(entry), readlinkSync(entry))) : entry;
  }
}

function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}

/** Whether `path` is `folder` itself, or is inside it. */
export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** The deepest of `folders` that contains `path`. */
export function innermost(folders: readonly string[], path: string): string | undefined {
  return folders.filter((folder) => isWithin(folder, path)).sort((a, b) => b.length - a.length)[0];
}
