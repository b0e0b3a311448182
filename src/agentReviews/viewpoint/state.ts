/** The settings of a viewpoint review, and the state that follows from its ledger. */
import * as z from "zod/mini";
import { projectPath } from "../../contract/stored/ledger";
import type { Finding, Review, Round } from "../engine/review";
import { Artifact } from "./artifact";

export const viewpointSettings = z.object({
  artifact: projectPath,
  viewpoint: z.string(),
  charter: z.string(),
  /** Commands, such as the project's tests, that must pass after each fix. */
  checks: z.array(z.string()),
  /** The most cycles that the review may take. */
  budget: z.number(),
  report: projectPath.check(z.regex(/\.md$/i)),
  ignored: z.array(z.string()),
});
export type ViewpointSettings = z.infer<typeof viewpointSettings>;
export type Viewpoint = Review<ViewpointSettings>;

export const REVIEWER = "reviewer";

const MAX_NAMED = 5;

const checkRun = z.object({ command: z.string(), passed: z.boolean(), output: z.string() });
export type CheckRun = z.infer<typeof checkRun>;

const copy = z.string().check(z.regex(/^\w+$/));

/** The notes of this protocol, by kind. */
export const NOTES = {
  baseline: z.object({ snapshot: copy }),
  /** The results of the checks, and the hash of the artifact just after they ran. */
  checked: z.object({ hash: z.string(), checks: z.array(checkRun) }),
  opened: z.object({ finding: z.string(), snapshot: copy, surroundings: copy }),
  closed: z.object({
    finding: z.string(),
    patch: projectPath,
    kept: z.boolean(),
    checks: z.array(checkRun),
    /** The artifact afterwards. The first release stored none of the fields from here on. */
    after: z.optional(copy),
    /** The files whose edits stayed, although the fix was not kept. */
    left: z.optional(z.array(z.string())),
    /** The files outside the artifact that were written meanwhile, and those that cannot be read. */
    written: z.optional(z.array(z.string())),
    unreadable: z.optional(z.array(z.string())),
  }),
  /** Edits that were made between two cycles, and belong to no fix. */
  edited: z.object({ patch: projectPath }),
  reverted: z.object({ patch: z.string() }),
};

export function artifactOf({ project, folder, settings }: Viewpoint): Artifact {
  return new Artifact(project, settings.artifact, folder, settings.ignored);
}

/**
 * A round's findings, without the questions for a person, which never stop a review from passing.
 */
export function defectsOf(review: Viewpoint, round?: Round): Finding[] {
  return review.findingsOf(round).filter(({ details }) => !details?.question);
}

type Phase =
  | { name: "reverted" | "reviewing" | "fixing" | "quiet" | "stale" | "between" }
  | { name: "blocked" | "non-converged"; why: string };

export function phaseOf(review: Viewpoint): Phase {
  const { round, settings } = review;
  if (review.notes("reverted", NOTES.reverted).length > 0) return { name: "reverted" };
  const failed = round?.reviewers.find(({ status }) => status === "not-run");
  if (failed) return { name: "blocked", why: `The reviewer failed: ${failed.why}` };
  const [again] = review.inState("recurred");
  if (again)
    return {
      name: "non-converged",
      why: `${again.id} is back after a verified fix, ${again.history.at(-1)?.link}.`,
    };
  if (review.pending.length > 0) return { name: "reviewing" };
  if (review.inState("open", "fixing").length > 0) return { name: "fixing" };
  const wasQuiet = round !== undefined && defectsOf(review, round).length === 0;
  if (wasQuiet && round.hash === artifactOf(review).hash) return { name: "quiet" };
  if (review.rounds.length < settings.budget) return { name: wasQuiet ? "stale" : "between" };
  return {
    name: "non-converged",
    why: `The budget of ${settings.budget} cycles is spent${wasQuiet ? ", and the artifact has changed since the last" : ""}.`,
  };
}

export function someOf(names: readonly string[]): string {
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "";
  return names.slice(0, MAX_NAMED).join(", ") + more;
}

export function isOver({ name }: Phase): boolean {
  return name === "reverted" || name === "blocked" || name === "non-converged";
}
