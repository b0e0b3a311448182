/** A thread of `writeCopy`. It answers each batch of files once it has written them. */
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { hasCode } from "../../src/common/errors";
import type { ProjectFile } from "./runner";

parentPort?.on("message", (batch: ProjectFile[]) => {
  let made = "";
  for (const [path, content] of batch) {
    const file = join(workerData as string, path);
    if (dirname(file) !== made) mkdirSync((made = dirname(file)), { recursive: true });
    try {
      writeFileSync(file, content, { mode: 0o444, flag: "wx" });
    } catch (error) {
      // Two names that differ only in letter case are one file on macOS and Windows.
      if (!hasCode(error, "EEXIST")) throw error;
    }
  }
  parentPort?.postMessage("written");
});
