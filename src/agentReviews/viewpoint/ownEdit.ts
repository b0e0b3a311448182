/**
 * Tells a fix's own edit from what a person edited meanwhile. Files do not say who wrote them, so
 * only one edit counts as the fix's: the one at the finding's place, or the only one that there is.
 */
import { fileNamedIn, findLocation } from "../../documents/findLocation";
import { Lines } from "../../documents/lines";
import type { Hunk } from "../../documents/matching/sequences";
import { asText, keepCopy, readCopy } from "../engine/copies";
import type { Finding } from "../engine/review";
import { differences, type Snapshot } from "./artifact";
import type { Viewpoint } from "./state";
import { follow, stretchesAt, stretchesBetween, without, type LineSpan } from "./stretches";

/** A reviewer's line number is often a little off. */
const NEAR_LINES = 3;

export interface Edit {
  path: string;
  /** Undefined for a file that was added or removed, or that has no lines to compare. */
  stretch?: Hunk;
}

/** The one edit from `from` to `to`, if there is exactly one. */
export function onlyEdit(review: Viewpoint, from: Snapshot, to: Snapshot): Edit | undefined {
  const [path, another] = differences(from, to);
  if (path === undefined || another !== undefined) return undefined;
  const [old, fresh] = [textAt(review, from, path), textAt(review, to, path)];
  const [stretch, second] = old && fresh ? stretchesBetween(old, fresh) : [];
  return second ? undefined : { path, stretch };
}

/** The edit at the finding's place, if there is exactly one. With `orNear`, one close by will do. */
export function editAt(
  review: Viewpoint,
  finding: Finding,
  { from, to, orNear }: { from: Snapshot; to: Snapshot; orNear: boolean },
): Edit | undefined {
  const { path, read, lines } = placeOf(review, finding) ?? {};
  if (!path || !read || !lines) return undefined;
  const [old, fresh] = [textAt(review, from, path), textAt(review, to, path)];
  if (!old || !fresh) return undefined;
  const { start, end } = follow(lines, stretchesBetween(read, old));
  const changes = stretchesBetween(old, fresh);
  const at = stretchesAt({ start, end }, changes);
  const [stretch, second] =
    at.length === 0 && orNear
      ? stretchesAt({ start: start - NEAR_LINES, end: end + NEAR_LINES }, changes)
      : at;
  return stretch && !second ? { path, stretch } : undefined;
}

/** `now` without an edit from `from` to `to`. One that has been edited again since is left. */
export function withoutEdit(
  review: Viewpoint,
  { path, stretch }: Edit,
  { from, to, now }: Record<"from" | "to" | "now", Snapshot>,
): Snapshot {
  const { [path]: entry, ...others } = now;
  const original = from[path];
  if (!stretch) {
    if (differences(to, now).includes(path)) return now;
    return original ? { ...others, [path]: original } : others;
  }
  const [old, fresh, current] = [from, to, now].map((each) => textAt(review, each, path));
  const undone = old && fresh && current && without(stretch, { old, fresh, now: current });
  if (!undone || !entry) return now;
  return { ...others, [path]: { ...entry, hash: keepCopy(review.folder, undone) } };
}

/** The lines that a finding names, in its file as the reviewer `read` it. */
function placeOf(
  review: Viewpoint,
  { round, location }: Finding,
): { path: string; read: Buffer; lines: LineSpan } | undefined {
  const files = review.rounds[round - 1]?.files ?? {};
  const paths = Object.keys(files);
  const { file, rest } = fileNamedIn(location, paths);
  const path = file ?? (paths.length === 1 ? paths[0] : undefined);
  if (path === undefined) return undefined;
  const read = readCopy(review.folder, files[path] ?? "");
  const text = new Lines(asText(read));
  const span = findLocation(text.text, rest);
  if (span?.precision !== "exact") return undefined;
  return { path, read, lines: { start: text.lineAt(span.start), end: text.lineAt(span.end) + 1 } };
}

function textAt({ folder }: Viewpoint, snapshot: Snapshot, path: string): Buffer | undefined {
  const entry = snapshot[path];
  const content = entry && !entry.link ? readCopy(folder, entry.hash) : undefined;
  return content?.includes(0) ? undefined : content;
}
