import { existsSync } from "node:fs";
import { ReviewError } from "../src/common/errors";
import { canonicalTarget } from "../src/targets/target";
import { canonicalPath } from "../src/system/files/paths";

/** A target as one caller names it. */
export interface Target {
  /** As the caller wrote it, for the commands that we suggest. */
  typed: string;
  name: string;
  cwd: string;
}

export function resolveTarget(typed: string, cwd = process.cwd()): Target {
  if (!existsSync(cwd)) throw new ReviewError("not_found", `The folder ${cwd} does not exist.`);
  return { typed, name: canonicalTarget(typed, cwd), cwd: canonicalPath(cwd) };
}
