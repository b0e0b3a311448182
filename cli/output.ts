import { writeSync } from "node:fs";
import { hasCode } from "../src/common/errors";

/** Resolves once all of it is written, so that a batch is not marked as delivered too early. */
export async function printJson(value: object): Promise<void> {
  const bytes = Buffer.from(toJson(value));
  const written = writeAtOnce(bytes);
  if (written < bytes.length) await writeToStream(bytes.subarray(written));
}

/** Setting up `process.stdout` takes longer than most writes. Answers how many bytes it took. */
function writeAtOnce(bytes: Buffer): number {
  // A Windows console would read the bytes in its own code page.
  if (process.platform === "win32") return 0;
  try {
    return writeSync(1, bytes);
  } catch (error) {
    if (hasCode(error, "EAGAIN")) return 0;
    throw error;
  }
}

function writeToStream(bytes: Buffer): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.once("error", reject);
    process.stdout.write(bytes, (error) => {
      if (error) return reject(error);
      process.stdout.off("error", reject);
      resolve();
    });
  });
}

export function toJson(value: object): string {
  return `${JSON.stringify(value)}\n`;
}

/** Words for a person go to stderr, so that stdout holds only the JSON. */
export function tell(words: string): void {
  process.stderr.write(`${words}\n`);
}
