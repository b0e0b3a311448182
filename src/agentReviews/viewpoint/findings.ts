/** Takes up a finding of a viewpoint review. `fixes.ts` has what follows. */
import type { Draft } from "../engine/draft";
import { ensure } from "../engine/policy";
import { requireFinding } from "../engine/rounds";
import { artifactOf, isOver, phaseOf, type Viewpoint, type ViewpointSettings } from "./state";

/** `surroundings` is from `keepSurroundings`. That runs Git, which is quicker without the lock. */
export function openFix(draft: Draft<ViewpointSettings>, id: string, surroundings: string): void {
  const { review } = draft;
  assertUntouched(review, id);
  const snapshot = artifactOf(review).keep().id;
  draft.note("opened", { finding: id, snapshot, surroundings });
  draft.add({ type: "moved", finding: id, state: "fixing", how: "opened a fix" });
}

export function linkToFix(draft: Draft<ViewpointSettings>, id: string, earlierId: string): void {
  const { review } = draft;
  assertUntouched(review, id);
  const { state, round } = requireFinding(review, earlierId);
  ensure(
    state === "fixed" && round < review.rounds.length,
    "VP9",
    `${earlierId} is not a verified fix of an earlier cycle.`,
  );
  draft.add({ type: "moved", finding: id, state: "recurred", how: "repeats", link: earlierId });
}

export function assertNotOver(review: Viewpoint): void {
  const phase = phaseOf(review);
  ensure(!isOver(phase), "VP9", `This review is over: it is ${phase.name}.`);
}

export function assertUntouched(review: Viewpoint, id: string): void {
  const { state, details } = requireFinding(review, id);
  const [open] = review.inState("fixing");
  assertNotOver(review);
  ensure(!details?.question, "VP5", `${id} is a question for a person, and is never fixed.`);
  ensure(!open, "VP6", `One fix is open at a time, and that of ${open?.id} is.`);
  ensure(state === "open", "VP6", `${id} is already ${state}.`);
}
