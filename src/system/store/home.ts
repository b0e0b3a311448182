import { homedir } from "node:os";
import { join, resolve } from "node:path";

export function defaultHome(): string {
  return join(homedir(), ".doc-review");
}

/** Where all state outside an editor's workspace storage lives. */
export function reviewHome(): string {
  return resolve(process.env.DOC_REVIEW_HOME || defaultHome());
}

export function launcherFile(platform = process.platform): string {
  return join(reviewHome(), "bin", platform === "win32" ? "doc-review.cmd" : "doc-review");
}
