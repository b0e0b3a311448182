import { existsSync } from "node:fs";
import { ReviewError } from "../../src/common/errors";
import type { Target } from "../../src/reviews/agent/reviewApi";
import { canonicalPath } from "../../src/system/files/paths";
import { canonicalTarget } from "../../src/targets/targets";

/** Turns what a caller typed into the target that the API takes. */
export function resolveTarget(typed: string, cwd = process.cwd()): Target {
  if (!existsSync(cwd)) throw new ReviewError("not_found", `The folder ${cwd} does not exist.`);
  return { typed, name: canonicalTarget(typed, cwd), cwd: canonicalPath(cwd) };
}
