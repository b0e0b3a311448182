import { readFileSync } from "node:fs";
import type * as z from "zod/mini";
import { hasCode, ReviewError } from "../contract/errors";

/** A state file, or undefined when there is none. A bad one is reported and never replaced. */
export function readJson<Value>(
  file: string,
  schema: z.ZodMiniType<Value>,
  newestFormat = 1,
): Value | undefined {
  let json: unknown;
  try {
    json = JSON.parse(readFileSync(file, "utf8"));
  } catch (error) {
    if (hasCode(error, "ENOENT")) return undefined;
    if (!(error instanceof SyntaxError)) throw error;
  }
  if (json instanceof Object && "format" in json && Number(json.format) > newestFormat) {
    throw new ReviewError(
      "newer_store",
      `${file} was written by a newer doc-review, and is left as it is. Update doc-review.`,
    );
  }
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  throw new ReviewError(
    "damaged_store",
    `${file} is damaged, and is left as it is. Repair it, or move it away to start afresh.`,
  );
}
