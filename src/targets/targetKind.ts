import type { ReviewName } from "../system/store/targets";

/** One kind of thing that can be reviewed. A **target** is one such thing, known by its name. */
export interface TargetKind {
  /** Whether a name, as typed or as stored, is of this kind. */
  matches(name: string): boolean;
  /** The one name of what someone typed. */
  nameOf(typed: string, cwd: string): string;
  /** Throws, with the reason, unless it can be reviewed now. */
  check?(name: string): void;
  /**
   * The folder that tells two reviews of the same name apart. Without it, the name is enough.
   * `known` is the project of the review that the store already has for a caller in `cwd`.
   */
  projectOf?(cwd: string, known?: string): string;
  /** The folder that the review may read. `projects` are the folders that are open. */
  rootOf(name: ReviewName, projects: readonly string[]): string;
  /** The document that is watched from the start, and opened beside the panel. */
  sourceOf(name: string): string | undefined;
  /** Its pages come from a running server and not from files, so its scripts have to run. */
  readonly isLive: boolean;
  /** The name of a VS Code icon. */
  readonly icon: string;
}
