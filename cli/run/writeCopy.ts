/** Writes a reviewer's copy of the project on several threads, since creating files is slow. */
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { ReviewError } from "../../src/common/errors";
import { leadsOutside } from "../../src/contract/stored/ledger";
import { cannotWrite } from "../../src/system/files/durable";
import type { ProjectFile, ProjectFiles } from "./runner";

const MAX_COPY_MB = 500;
const MAX_THREADS = 4;
const FILES_AT_ONCE = 200;

/** Makes `folder`, with these files in it as read-only files. */
export async function writeCopy(folder: string, files: ProjectFiles): Promise<void> {
  mkdirSync(folder);
  const writers = Array.from(
    { length: Math.min(availableParallelism(), MAX_THREADS) },
    () => new Worker(join(__dirname, "copyWorker.js"), { workerData: folder }),
  );
  const batches = inBatches(files);
  const keepBusy = async (writer: Worker): Promise<void> => {
    for await (const batch of batches) {
      writer.postMessage(batch);
      await once(writer, "message").catch((error: unknown) => {
        throw cannotWrite(folder, error);
      });
    }
  };
  try {
    await Promise.all(writers.map(keepBusy));
  } finally {
    for (const writer of writers) void writer.terminate();
  }
}

async function* inBatches(files: ProjectFiles): AsyncGenerator<ProjectFile[]> {
  const batch: ProjectFile[] = [];
  let bytes = 0;
  for await (const [path, content] of files) {
    if (leadsOutside(path)) continue;
    if ((bytes += content.length) > MAX_COPY_MB * 2 ** 20)
      throw new ReviewError(
        "too_large",
        `The files to copy are over the limit of ${MAX_COPY_MB} MB.`,
      );
    if (batch.push([path, content]) === FILES_AT_ONCE) yield batch.splice(0);
  }
  yield batch;
}
