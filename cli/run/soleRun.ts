import { rmSync } from "node:fs";
import { utimes } from "node:fs/promises";
import {
  isRunning,
  MARKER_LIFE_MS,
  markerFile,
  readMarker,
} from "../../src/agentReviews/engine/runMarker";
import { ReviewError } from "../../src/common/errors";
import { withLock } from "../../src/system/files/lock";
import { Workspace } from "./workspace";

/** Lets one process at a time run a review's reviewers, so that no model is paid twice. */
export async function asSoleRun(
  folder: string,
  work: (workspace: Workspace) => Promise<void>,
): Promise<void> {
  const [file, workspace] = [markerFile(folder), new Workspace()];
  let renewal: NodeJS.Timeout | undefined;
  try {
    await withLock(folder, async (files) => {
      if (isRunning(folder)) {
        const message = `Process ${readMarker(folder)?.pid} is running these reviewers. Wait for it, or end it.`;
        throw new ReviewError("already_running", message);
      }
      await files.write(file, JSON.stringify({ pid: process.pid }));
    });
    const renew = (): void => void utimes(file, new Date(), new Date()).catch(() => undefined);
    renewal = setInterval(renew, MARKER_LIFE_MS / 6);
    await work(workspace);
  } finally {
    clearInterval(renewal);
    if (readMarker(folder)?.pid === process.pid) rmSync(file);
    workspace.remove();
  }
}
