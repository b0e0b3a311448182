import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { canonicalPath, isWithin } from "./paths";

/** The home folder, and any folder above it, is too broad to count as a project. */
export function isProject(folder: string): boolean {
  return !isWithin(folder, canonicalPath(homedir()));
}

/** The top of the Git work tree that a folder is in. */
export function repositoryOf(folder: string): string | undefined {
  if (!isProject(folder) || dirname(folder) === folder) return undefined;
  return existsSync(join(folder, ".git")) ? folder : repositoryOf(dirname(folder));
}

export function projectOf(cwd: string): string {
  return repositoryOf(cwd) ?? cwd;
}
