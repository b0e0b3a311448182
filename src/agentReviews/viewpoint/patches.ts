/** Records how the artifact changed, and puts it back. */
import { join } from "node:path";
import { readBytes } from "../engine/copies";
import type { Draft } from "../engine/draft";
import { markNotRun } from "../engine/rounds";
import { differences, type Snapshot } from "./artifact";
import { artifactOf, NOTES, type Viewpoint, type ViewpointSettings } from "./state";

/** Returns the patch's path in the review's folder. */
export function addPatch(
  draft: Draft<ViewpointSettings>,
  name: string,
  from: Snapshot,
  to: Snapshot,
): string {
  const path = `patches/${name}.patch`;
  const patch = artifactOf(draft.review).patch(from, to);
  // A step that was cut off may have restored files already, and left the only record of them here.
  const earlier = readBytes(join(draft.review.folder, path))?.toString() ?? "";
  draft.addFile(path, earlier.endsWith(patch) ? earlier : earlier + patch);
  return path;
}

/** The artifact as the cycle's reviewer read it. The first release did not record this. */
export function asReviewed(review: Viewpoint): Snapshot | undefined {
  const { data } = NOTES.baseline.safeParse(review.round?.details);
  return data && artifactOf(review).load(data.snapshot);
}

/** The artifact as the last patch of this cycle left it, or else as the cycle found it. */
export function lastRecorded(review: Viewpoint): Snapshot | undefined {
  const closed = review.notes("closed", NOTES.closed).at(-1);
  if (closed?.round !== review.rounds.length) return asReviewed(review);
  const { after } = closed.details;
  return after === undefined ? undefined : artifactOf(review).load(after);
}

/** Records what has changed since the last cycle and is in no fix's patch. */
export function recordOtherEdits(draft: Draft<ViewpointSettings>, now: Snapshot): void {
  const recorded = lastRecorded(draft.review);
  if (!recorded || differences(recorded, now).length === 0) return;
  const name = `after-cycle-${draft.review.rounds.length}`;
  draft.note("edited", { patch: addPatch(draft, name, recorded, now) });
}

export function restoreBaseline(draft: Draft<ViewpointSettings>): void {
  const { review } = draft;
  const artifact = artifactOf(review);
  const baseline = artifact.load(
    review.notes("baseline", NOTES.baseline)[0]?.details.snapshot ?? "",
  );
  const now = artifact.keep(baseline).snapshot;
  const patch = addPatch(draft, "rejected", baseline, now);
  draft.changeProject(() => artifact.restore(baseline, now));
  for (const reviewer of review.pending)
    markNotRun(draft, reviewer, "A person rejected the review.");
  draft.note("reverted", { patch });
}
