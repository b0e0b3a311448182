import { dirname, resolve } from "node:path";
import { canonicalPath, innermost } from "../../system/files/paths";
import type { TargetKind } from "../targetKind";
import { checkDocument } from "./checkDocument";

/** A document on disk, named by its real path. */
export const fileTarget: TargetKind = {
  matches: () => true,
  nameOf: (typed, cwd) => canonicalPath(resolve(cwd, typed)),
  check: checkDocument,
  rootOf: ({ target }, projects) => innermost(projects, target) ?? dirname(target),
  sourceOf: (name) => name,
  isLive: false,
  icon: "file",
};
