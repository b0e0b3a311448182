import { relative, sep } from "node:path";
import { createTwoFilesPatch } from "diff";
import type { BatchComment } from "../../src/contract/agent/batch";
import { applyBatch } from "../../src/reviews/agent/applyBatch";
import { batchById, pendingBatches } from "../../src/reviews/batches";
import { describeBatch } from "../../src/reviews/agent/describeBatch";
import { readingOnce, type DocumentOf } from "../../src/targets/documents";
import { Checker } from "../../src/reviews/rounds/checker";
import { Tracker } from "../../src/reviews/places/tracker";
import { ReviewStore } from "../../src/system/store/reviewStore";
import { AgentLink } from "../agentLink";
import type { Target } from "../target";
import type { Phrasing } from "../phrasing";

export interface ApplyRequest {
  batch?: string;
  dryRun: boolean;
  phrasing: Phrasing;
}

/** Works on the files and the store directly, as the agent itself would, so it needs no host. */
export async function applyEdits(
  target: Target,
  { batch: batchId, dryRun, phrasing }: ApplyRequest,
): Promise<{ status: "applied"; patch?: string } & Record<string, unknown>> {
  const { found, name } = new AgentLink(target);
  const { review, folder } = found;
  const batch = batchId ? batchById(review, batchId) : pendingBatches(review)[0];
  if (!batch) {
    const next_step = `No batch is waiting. To wait for one, ${phrasing.poll(name)}`;
    return { status: "applied", applied: [], skipped: [], next_step };
  }
  const store = new ReviewStore(folder);
  const tracker = new Tracker((revision) => store.snapshot(revision));
  const documentOf = readingOnce();
  const checker = new Checker(review, tracker, documentOf);
  const placesOf = (read: DocumentOf): Pick<BatchComment, "id" | "source">[] =>
    describeBatch(review, batch, tracker, read).pages.flatMap(({ comments }) =>
      comments.map(({ id, source }) => ({ id, source })),
    );
  const earlier = new Set(placesOf(documentOf).map((place) => JSON.stringify(place)));
  const { applied, skipped, files } = await applyBatch(
    batch,
    { tracker, checker, documentOf },
    dryRun,
  );
  if (!dryRun && applied.length > 0) {
    await store.update((current, snapshots) => {
      const proven = batchById(current, batch.id).edits.filter(({ id }) => applied.includes(id));
      new Checker(current, tracker, readingOnce()).recordLandings(snapshots, proven);
    });
  }
  const patch = files.map(({ path, before, after }) => {
    const file = relative(target.cwd, path).replaceAll(sep, "/");
    return createTwoFilesPatch(`a/${file}`, `b/${file}`, before, after, undefined, undefined, {
      context: 2,
    });
  });
  const rest = skipped.some(({ in_file }) => !in_file) ? "Make the skipped edits and act" : "Act";
  return {
    status: "applied",
    batch_id: batch.id,
    applied,
    skipped,
    moved_comments: placesOf(readingOnce()).filter((place) => !earlier.has(JSON.stringify(place))),
    ...(dryRun && { dry_run: true, patch: patch.join("") }),
    next_step: dryRun
      ? "Nothing was written. To make these changes, apply again without the dry run."
      : `${rest} on the comments, then ${phrasing.poll(name, batch.id)}`,
  };
}
