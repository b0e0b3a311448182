/** Closes the fix of a finding: keeps it, or takes it back. */
import { join } from "node:path";
import type { Draft } from "../engine/draft";
import { ensure } from "../engine/policy";
import { requireFinding } from "../engine/rounds";
import { differences, type Snapshot } from "./artifact";
import { assertNotOver, assertUntouched } from "./findings";
import { editAt, onlyEdit, withoutEdit } from "./ownEdit";
import { addPatch, asReviewed, lastRecorded } from "./patches";
import {
  artifactOf,
  NOTES,
  someOf,
  type CheckRun,
  type Viewpoint,
  type ViewpointSettings,
} from "./state";
import { lastChecked, recordChecks } from "./steps";
import { writtenSince } from "./surroundings";

/** What was done about a finding. It is taken before the checks run, since those may take long. */
export interface Attempt {
  id: string;
  /** Where its patch starts. */
  start: Snapshot;
  /** What a rollback may go back to. */
  from: Snapshot;
  /** The artifact when the agent was done. */
  to: Snapshot;
  /** The files outside the artifact that were written meanwhile, and those that cannot be read. */
  written: string[];
  unreadable: string[];
}

/** Throws if a file must not be written. */
type WriteCheck = (file: string) => void;

/** For an agent that says that it has fixed a finding, whether or not it opened the fix first. */
export function claimedAttempt(review: Viewpoint, id: string): Attempt {
  const attempt = attemptAt(review, id);
  const { start, from, to } = attempt;
  // If nothing has changed since the fix was opened, the agent edited before that.
  if (differences(start, to).length > 0)
    return differences(from, to).length > 0 ? attempt : { ...attempt, from: start };
  // An agent that mends several findings at once has all its edits in the first one's patch.
  const read = asReviewed(review) ?? to;
  const edit = editAt(review, requireFinding(review, id), { from: read, to, orNear: true });
  const original = edit && read[edit.path];
  ensure(
    original,
    "VP6",
    "The artifact has not changed, so nothing is fixed. Make the fix, or mark the finding unresolved.",
  );
  return { ...attempt, start: { ...to, [edit.path]: original } };
}

/** Keeps the fix, unless a check failed. */
export function closeFix(
  draft: Draft<ViewpointSettings>,
  attempt: Attempt,
  checks: CheckRun[],
  checkWrite?: WriteCheck,
): void {
  const { id, start, to, written, unreadable } = attempt;
  if (requireFinding(draft.review, id).state !== "fixing") assertUntouched(draft.review, id);
  assertNotOver(draft.review);
  const failed = checks.find(({ passed }) => !passed);
  if (failed) {
    const why = `This check failed: ${failed.command}\n${failed.output}`;
    return takeBack(draft, attempt, { why, checks, checkWrite });
  }
  recordChecks(draft, checks);
  const [patch, after] = [addPatch(draft, id, start, to), artifactOf(draft.review).store(to)];
  draft.note("closed", { finding: id, patch, kept: true, checks, after, written, unreadable });
  draft.add({ type: "moved", finding: id, state: "fixed", how: "fixed" });
}

export function giveUp(
  draft: Draft<ViewpointSettings>,
  id: string,
  why: string,
  checkWrite?: WriteCheck,
): void {
  if (requireFinding(draft.review, id).state === "fixing")
    return takeBack(draft, attemptAt(draft.review, id), { why, checks: [], checkWrite });
  assertUntouched(draft.review, id);
  draft.add({ type: "moved", finding: id, state: "unresolved", how: "left it", why });
}

function attemptAt(review: Viewpoint, id: string): Attempt {
  const isOpen = requireFinding(review, id).state === "fixing";
  if (isOpen) assertNotOver(review);
  else assertUntouched(review, id);
  const artifact = artifactOf(review);
  const opened = isOpen ? review.notes("opened", NOTES.opened).at(-1)?.details : undefined;
  const whenOpened = opened && artifact.load(opened.snapshot);
  const start = lastRecorded(review) ?? whenOpened;
  ensure(start, "VP6", `No fix of ${id} is open. Open one with viewpoint fix, before you edit.`);
  const from = whenOpened ?? start;
  return {
    ...{ id, start, from, to: artifact.keep({ ...start, ...from }).snapshot },
    ...(opened ? writtenSince(review, opened.surroundings) : { written: [], unreadable: [] }),
  };
}

/** Undoes the fix's own edit. Any other may be a person's, so it is named and left. */
function takeBack(
  draft: Draft<ViewpointSettings>,
  { id, start, from, to, written, unreadable }: Attempt,
  { why, checks, checkWrite }: { why: string; checks: CheckRun[]; checkWrite?: WriteCheck },
): void {
  const { review } = draft;
  const artifact = artifactOf(review);
  // An agent that gives up may have edited nothing, but one that asks for the checks has.
  const hasEdited = checks.length > 0;
  const isAlone = hasEdited && written.length === 0 && onlyEdit(review, start, to);
  const own = isAlone
    ? onlyEdit(review, from, to)
    : editAt(review, requireFinding(review, id), { from, to, orNear: hasEdited });
  const now = artifact.keep({ ...start, ...to }).snapshot;
  const wanted = own ? withoutEdit(review, own, { from, to, now }) : now;
  const undone = differences(now, wanted);
  for (const path of undone) checkWrite?.(join(review.project, path));
  draft.changeProject(() => artifact.restore(wanted, now));

  const stillChanged = new Set(differences(start, wanted));
  const left = differences(start, to).filter((path) => stillChanged.has(path));
  const [patch, after] = [addPatch(draft, id, start, to), artifact.store(wanted)];
  // Other edits were not undone, so an empty hash makes the checks run again.
  draft.note("checked", { checks: lastChecked(review)?.checks ?? [], hash: "" });
  draft.note("closed", {
    ...{ finding: id, patch, kept: false, checks },
    ...{ after, left, written, unreadable },
  });
  const remark = `\nEdits in ${someOf(left)} may be a person's, so they were not undone.`;
  draft.add({
    type: "moved",
    finding: id,
    state: "unresolved",
    how: undone.length > 0 || left.length === 0 ? "reverted the fix" : "dropped the fix",
    why: left.length > 0 ? why.trimEnd() + remark : why,
  });
}
