import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** Where all state outside an editor's workspace storage lives. */
export function reviewHome(): string {
  return resolve(process.env.DOC_REVIEW_HOME || join(homedir(), ".doc-review"));
}
