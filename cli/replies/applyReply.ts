import { relative, sep } from "node:path";
import { createTwoFilesPatch } from "diff";
import type { Applied, AppliedBatch, Target } from "../../src/reviews/agent/reviewApi";
import type { Phrasing } from "./phrasing";

export function applyReply(
  { name, batch }: Applied,
  target: Target,
  { dryRun, phrasing }: { dryRun: boolean; phrasing: Phrasing },
): { status: "applied"; patch?: string } & Record<string, unknown> {
  if (!batch) {
    const next_step = `No batch is waiting. To wait for one, ${phrasing.poll(name)}`;
    return { status: "applied", applied: [], skipped: [], next_step };
  }
  const { batchId, applied, skipped, movedComments, files } = batch;
  const rest = skipped.some(({ in_file }) => !in_file) ? "Make the skipped edits and act" : "Act";
  return {
    status: "applied",
    batch_id: batchId,
    applied,
    skipped,
    moved_comments: movedComments,
    ...(dryRun && { dry_run: true, patch: patchOf(files, target.cwd) }),
    next_step: dryRun
      ? "Nothing was written. To make these changes, apply again without the dry run."
      : `${rest} on the comments, then ${phrasing.poll(name, batchId)}`,
  };
}

function patchOf(files: AppliedBatch["files"], cwd: string): string {
  const patches = files.map(({ path, before, after }) => {
    const file = relative(cwd, path).replaceAll(sep, "/");
    return createTwoFilesPatch(`a/${file}`, `b/${file}`, before, after, undefined, undefined, {
      context: 2,
    });
  });
  return patches.join("");
}
