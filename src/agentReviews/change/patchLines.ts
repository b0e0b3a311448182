/** Compares patches by their lines, which stay the same when a change moves to another base or file. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CHANGE_PATCH, fixPatch } from "./packets";
import { correctionsOf, type Change } from "./state";

/**
 * The added and deleted lines, each with its sign. A binary file counts as one line, its id. Blank
 * lines and lone brackets are left out, since two diffs of one change can pair those differently.
 */
export function tellingLines(patch: string): string[] {
  return patch.split(/^(?=diff --git )/m).flatMap((part) => {
    const hunks = part.indexOf("\n@@");
    if (hunks >= 0)
      return part
        .slice(hunks)
        .split("\n")
        .filter((line) => /^[+-]/.test(line) && /[^\s()[\]{},;]/.test(line.slice(1)));
    const [, old, fresh] = /^index (\w{7})\w*\.\.(\w{7})/m.exec(part) ?? [];
    return old ? [`-${old}`, `+${fresh}`] : [];
  });
}

/** The change and the corrections that a review's reviewers were given. */
export function patchesOf(review: Change): string {
  return [CHANGE_PATCH, ...correctionsOf(review).map((_, index) => fixPatch(index + 1))]
    .map((name) => readFileSync(join(review.folder, name), "utf8"))
    .join("\n");
}

/** For each of two patches, whether most of its lines are in the other. Layout does not count. */
export function areMostlyShared(one: string, other: string): [boolean, boolean] {
  const linesOf = (patch: string): Set<string> =>
    new Set(tellingLines(patch).map((line) => line.replace(/\s+/g, "")));
  const [a, b] = [linesOf(one), linesOf(other)];
  const shared = [...a].filter((line) => b.has(line)).length;
  return [shared > a.size / 2, shared > b.size / 2];
}
