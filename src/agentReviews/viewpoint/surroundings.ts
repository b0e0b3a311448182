/** Notices which of the project's files outside the artifact were written during a fix. */
import { lstatSync } from "node:fs";
import { join, posix } from "node:path";
import * as z from "zod/mini";
import { keepCopy, readCopy } from "../engine/copies";
import { STATE_FOLDER } from "../engine/directory";
import { walk } from "../engine/walk";
import { listedByGit } from "./gitFiles";
import { artifactOf, type Viewpoint } from "./state";

const UNREADABLE = "unreadable";

/** Returns the id to give to `writtenSince`. */
export function keepSurroundings(review: Viewpoint): string {
  return keepCopy(review.folder, JSON.stringify(surroundingsOf(review)));
}

/** New files are not counted: a test run or a saved reply makes those. */
export function writtenSince(
  review: Viewpoint,
  id: string,
): { written: string[]; unreadable: string[] } {
  const then = z
    .record(z.string(), z.string())
    .parse(JSON.parse(readCopy(review.folder, id).toString()));
  const now = surroundingsOf(review);
  return {
    written: Object.keys(then).filter((path) => then[path] !== now[path]),
    unreadable: Object.keys(now).filter((path) => now[path] === UNREADABLE),
  };
}

/** The size and date of each file. What cannot be read must not stop a review of something else. */
function surroundingsOf(review: Viewpoint): Record<string, string> {
  const { project, settings } = review;
  const artifact = artifactOf(review);
  const marks = new Map<string, string>();
  const paths =
    listedByGit(project, "--cached", "--others") ??
    walk(
      project,
      (path) => artifact.holds(path) || posix.basename(path).startsWith("."),
      (folder) => marks.set(folder, UNREADABLE),
    );
  for (const path of paths) {
    if (path === settings.report || artifact.holds(path) || path.startsWith(`${STATE_FOLDER}/`))
      continue;
    try {
      const stats = lstatSync(join(project, path), { throwIfNoEntry: false });
      marks.set(path, `${stats?.size}:${stats?.mtimeMs}`);
    } catch {
      marks.set(path, UNREADABLE);
    }
  }
  return Object.fromEntries(marks);
}
