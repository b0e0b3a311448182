/**
 * A review that a person asks for with Ask Fresh Reviewers gets a new folder in `<home>/asked`. No
 * agent's command and no gate looks there, so it cannot disturb a review of the same files, and the
 * rules that make an agent answer one round before the next do not hold the person up.
 */
import { join, relative, sep } from "node:path";
import { canonicalPath, isWithin } from "../system/files/paths";
import { reviewHome } from "../system/store/home";

/** A host names the folder to its `run` command in this variable. No other command reads it. */
export const ASKED_VARIABLE = "DOC_REVIEW_ASKED";

let current: string | undefined;

/** Makes this process keep its review in the folder that its host has named, if one has. */
export function enterAskedReview(): void {
  const named = process.env[ASKED_VARIABLE];
  current = named && askedFolderOf(canonicalPath(named));
}

/** The folder of the asked review that this process runs. */
export function currentAsked(): string | undefined {
  return current;
}

export function askedRoot(): string {
  return canonicalPath(join(reviewHome(), "asked"));
}

/** The folder of the asked review that a path is in, if it is in one. */
export function askedFolderOf(path: string): string | undefined {
  const root = askedRoot();
  const [name] = isWithin(root, path) ? relative(root, path).split(sep) : [];
  return name ? join(root, name) : undefined;
}
