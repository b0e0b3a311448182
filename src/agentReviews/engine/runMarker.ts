/** A file in a review's folder that says which process is running its reviewers. */
import { statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { readJsonUnlessDamaged } from "../../system/files/readJson";
import { hasProcess } from "../../system/store/hosts";

/** Its owner renews it more often. An older one is of a dead process, whose id may be used again. */
export const MARKER_LIFE_MS = 60_000;

const marker = z.object({ pid: z.number() });
export type RunMarker = z.infer<typeof marker>;

export function markerFile(folder: string): string {
  return join(folder, "running.json");
}

export function readMarker(folder: string): RunMarker | undefined {
  return readJsonUnlessDamaged(markerFile(folder), marker);
}

export function isRunning(folder: string): boolean {
  const renewed = statSync(markerFile(folder), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const owner = Date.now() - renewed < MARKER_LIFE_MS && readMarker(folder);
  return !!owner && hasProcess(owner);
}
