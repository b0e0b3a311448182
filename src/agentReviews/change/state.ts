/** The settings of a change review, and the state that follows from its ledger. */
import { join } from "node:path";
import * as z from "zod/mini";
import { projectPath } from "../../contract/stored/ledger";
import type { Review } from "../engine/review";
import { basis } from "./basis";
import type { Repository } from "./repository";

const objectId = z.string().check(z.regex(/^[0-9a-f]{40,64}$/));

/** Fixed when the review starts. */
export const changeSettings = z.object({
  id: z.string(),
  /** Null before a repository's first commit. */
  base: z.nullable(objectId),
  baseTree: objectId,
  initialTree: objectId,
  committedOnly: z.boolean(),
  paths: z.array(projectPath),
  created: z.array(projectPath),
  untracked: z.array(projectPath),
  tier: z.enum(["low", "standard", "high"]),
  reasons: z.array(z.string()),
  lenses: z.array(z.string()),
  lines: z.number(),
  /**
   * How many lines a correction may change. Null with `--judgment`, which limits rounds instead.
   */
  budget: z.nullable(z.number()),
  /** Whether a correction may add test files. */
  allowsNewTests: z.optional(z.boolean()),
  judgment: z.boolean(),
  policy: z.nullable(z.string()),
  isolation: z.enum(["full", "partial", "none"]),
  // The first release stored none of the rest.
  branch: z.optional(z.string()),
  /** The earlier approvals whose content the reviewers are not shown again. */
  buildsOn: z.optional(z.array(z.string())),
  /** Those approvals hold all of the change, so only the tests are left. */
  isCarried: z.optional(z.boolean()),
  /** Approved code has moved to a base that its tests have not run on. */
  hasMoved: z.optional(z.boolean()),
  /** In a review of commits, the tree of each. The approval holds for these and no others. */
  commitTrees: z.optional(z.array(objectId)),
});
export type ChangeSettings = z.infer<typeof changeSettings>;
export type Change = Review<ChangeSettings>;

export const JUDGES = ["judge-a", "judge-b"];
export const MAX_JUDGMENT_ROUNDS = 2;

const why = z.object({ why: z.string() });

/** The notes of this protocol, by kind. */
export const NOTES = {
  forecast: z.object({ lines: z.number() }),
  corrected: z.object({ tree: objectId, lines: z.number(), patch: z.string() }),
  /**
   * `evidence` is the hash of the stored test output. `revision` counts the step that adds this
   * note.
   */
  verified: z.object({
    passed: z.boolean(),
    evidence: z.nullable(z.string()),
    revision: z.number(),
    basis: z.optional(basis),
  }),
  escalated: why,
  abandoned: why,
  successor: why,
};

type Phase =
  "reviewing" | "correction-required" | "validating" | "approved" | "escalated" | "abandoned";

export function phaseOf(review: Change): Phase {
  if (review.notes("abandoned", why).length > 0) return "abandoned";
  if (review.notes("escalated", why).length > 0) return "escalated";
  if (review.notes("verified", NOTES.verified).length > 0) return "approved";
  if (review.pending.length > 0 && correctionsOf(review).length === 0) return "reviewing";
  return review.inState("blocker").length > 0 ? "correction-required" : "validating";
}

export function isOver(review: Change): boolean {
  return ["approved", "escalated", "abandoned"].includes(phaseOf(review));
}

export function correctionsOf(review: Change): z.infer<typeof NOTES.corrected>[] {
  return review.notes("corrected", NOTES.corrected).map(({ details }) => details);
}

/** The tree that is up for approval: that of the last correction, or else the original one. */
export function candidateTree(review: Change): string {
  return correctionsOf(review).at(-1)?.tree ?? review.settings.initialTree;
}

/** Whether the repository still holds the tree that is up for approval. */
export function isCurrent(review: Change, repository: Repository): boolean {
  const tree = candidateTree(review);
  if (!review.settings.committedOnly) return repository.workingTree() === tree;
  const head = repository.headTree();
  return head === tree || (isUncommittedFix(review, head) && repository.workingTree() === tree);
}

/**
 * The tree after a correction. Even in a review of commits, the correction may be uncommitted,
 * because an installed pre-commit gate would not let it through yet.
 */
export function correctedTree(review: Change, repository: Repository): string {
  const head = review.settings.committedOnly && repository.headTree();
  return head && !isUncommittedFix(review, head)
    ? head
    : repository.withFrozen(() => repository.workingTree());
}

function isUncommittedFix(review: Change, head: string): boolean {
  return (
    head === review.settings.initialTree || correctionsOf(review).some(({ tree }) => tree === head)
  );
}

export function needsEvidence(review: Change): boolean {
  return needsTests(review.settings) || correctionsOf(review).length > 0;
}

export function needsTests({ tier, judgment, hasMoved }: Omit<ChangeSettings, "id">): boolean {
  return tier !== "low" || judgment || hasMoved === true;
}

/** Whether a person has allowed another review of the same files. */
export function hasSuccessor(review: Change): boolean {
  return review.notes("successor", NOTES.successor).length > 0;
}

/** An open review without reviewers has no verdict to get round, so another may take its place. */
export function isReplaceable(review: Change): boolean {
  return !isOver(review) && review.rounds.length === 0;
}

/** Whether the review stands in the way of another of the same work. */
export function isUnsettled(review: Change): boolean {
  if (phaseOf(review) === "escalated") return !hasSuccessor(review);
  return !isOver(review) && !isReplaceable(review);
}

/** Whether an approved review has found blockers in this very tree, which its correction then cleared. */
export function hasRejected(review: Change, tree: string): boolean {
  return (
    phaseOf(review) === "approved" &&
    !hasSuccessor(review) &&
    treesOf(review).includes(tree) &&
    candidateTree(review) !== tree
  );
}

/** The tree that the review began with, and that of each correction. */
export function treesOf(review: Change): string[] {
  return [review.settings.initialTree, ...correctionsOf(review).map(({ tree }) => tree)];
}

/**
 * The path of a file that exists while `change commit` runs. It is removed once the commit is known
 * to be the approved one. If it is left behind, every gate denies.
 */
export function commitMarker(repository: Repository): string {
  return join(repository.gitDir, "doc-review-commit");
}
