import { appTarget } from "./app/appTarget";
import { fileTarget } from "./file/fileTarget";
import type { TargetKind } from "./targetKind";

/** The first that matches a name has it. A file matches any, so it comes last. */
const KINDS: readonly TargetKind[] = [appTarget, fileTarget];

export function kindOfTarget(name: string): TargetKind {
  return KINDS.find((kind) => kind.matches(name)) as TargetKind;
}

/** The one name of what a person or an agent asked to review. */
export function canonicalTarget(typed: string, cwd = "."): string {
  return kindOfTarget(typed).nameOf(typed, cwd);
}
