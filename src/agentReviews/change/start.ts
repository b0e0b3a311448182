/** Starts a change review, or returns the one that this change already has. */
import { basename, join } from "node:path";
import { withLock } from "../../system/files/lock";
import { currentAsked } from "../asked";
import { keepCopy, sha256 } from "../engine/copies";
import { Ledger } from "../engine/ledger";
import { ensure } from "../engine/policy";
import { assertNoConflicts } from "./checkout";
import { currentReview } from "./current";
import { assertMayStart } from "./obstacles";
import { askReviewers, CHANGE_PATCH } from "./packets";
import { isCarried, planReview, type Plan } from "./plan";
import { change } from "./policy";
import type { Repository } from "./repository";
import { nextFolder } from "./reviews";
import { committedScope, likelyScopes, type Scope } from "./scope";
import { PLAIN_REQUEST, settingsFor, type StartRequest } from "./settings";
import {
  candidateTree,
  hasSuccessor,
  isCurrent,
  isReplaceable,
  isUnsettled,
  JUDGES,
  needsTests,
  phaseOf,
  type Change,
  type ChangeSettings,
} from "./state";
import { assertEvidence } from "./steps";
import { StoredReviews } from "./stored";

const NO_CHANGE = "There is no change to review.";

/** A review that is ready to be stored. Its trees are frozen, so later edits cannot alter it. */
interface Prepared {
  settings: Omit<ChangeSettings, "id">;
  patch: string;
}

export async function startChange(
  repository: Repository,
  request: StartRequest,
  skills: string,
): Promise<Change> {
  assertNoConflicts(repository);
  return startOnce(repository, request, skills, (stored) => {
    const scopes = scopesFor(stored, request);
    const current = currentReview(stored);
    if (current && scopes.some((scope) => isSameChange(stored, current, scope, request)))
      return current;
    return prepare(stored, planFor(stored, scopes, request), request);
  });
}

/** The settings that a new review would have. It stores nothing. */
export function previewChange(repository: Repository, request: StartRequest): Prepared["settings"] {
  const stored = new StoredReviews(repository, change);
  return repository.withScratch(() =>
    settingsFor(repository, planFor(stored, scopesFor(stored, request), request), request),
  );
}

/**
 * After a clean rebase, opens a review that has no reviewers and only waits for `verify`. In any
 * other case it does nothing.
 */
export async function carryApproval(
  repository: Repository,
  hasEvidence: boolean,
  skills: string,
): Promise<void> {
  await startOnce(repository, PLAIN_REQUEST, skills, (stored) => {
    const current = currentReview(stored);
    if (
      current &&
      (isUnsettled(current) || (isReplaceable(current) && isCurrent(current, repository)))
    )
      return undefined;
    assertNoConflicts(repository);
    const tree = repository.workingTree();
    if (stored.approvalsOf(tree).length > 0) return undefined;
    const plan = planReview(stored, likelyScopes(stored, tree));
    if (!plan || !isCarried(plan)) return undefined;
    const prepared = prepare(stored, plan, PLAIN_REQUEST);
    assertEvidence(needsTests(prepared.settings), hasEvidence);
    return prepared;
  });
}

/**
 * `choose` runs Git many times and could outlast a lock, so it runs without one. It runs again if
 * another review has started in the meantime.
 */
async function startOnce<Other extends Change | undefined>(
  repository: Repository,
  { policy }: StartRequest,
  skills: string,
  choose: (stored: StoredReviews) => Prepared | Other,
): Promise<Change | Other> {
  for (;;) {
    const folder = nextFolder(repository);
    const chosen = repository.withFrozen(() => choose(new StoredReviews(repository, change)));
    if (!chosen || !("patch" in chosen)) return chosen;
    const { settings, patch } = chosen;
    const started = await withLock(join(repository.state, "starting"), async () => {
      if (nextFolder(repository) !== folder) return undefined;
      return new Ledger(change, folder).begin(repository.top, (draft) => {
        draft.add({ type: "configured", settings: { ...settings, id: basename(folder) } });
        draft.addFile(CHANGE_PATCH, patch);
        if (policy !== undefined) keepCopy(folder, policy);
        const reviewers = settings.judgment && !settings.isCarried ? JUDGES : settings.lenses;
        if (reviewers.length > 0) askReviewers(draft, reviewers, skills);
      });
    });
    if (started) return started;
  }
}

function scopesFor(stored: StoredReviews, { base }: StartRequest): Scope[] {
  const { repository } = stored;
  if (base === undefined) return likelyScopes(stored, repository.workingTree());
  const scope = committedScope(repository, base);
  // A person asks about the change that the panel shows, with its uncommitted work.
  return [
    currentAsked() ? { ...scope, tree: repository.workingTree(), commits: undefined } : scope,
  ];
}

function planFor(stored: StoredReviews, scopes: Scope[], request: StartRequest): Plan {
  const plan = planReview(stored, scopes, (review) => isAsStrict(review, request));
  ensure(plan, "CH1", NO_CHANGE);
  return plan;
}

function prepare(stored: StoredReviews, plan: Plan, request: StartRequest): Prepared {
  const settings = settingsFor(stored.repository, plan, request);
  const { patch } = plan.unreviewed;
  assertMayStart(stored, settings, patch);
  ensure(settings.paths.length > 0, "CH1", NO_CHANGE);
  return { settings, patch };
}

function isSameChange(
  stored: StoredReviews,
  review: Change,
  scope: Scope,
  request: StartRequest,
): boolean {
  const phase = phaseOf(review);
  if (phase === "abandoned" || hasSuccessor(review)) return false;
  if (review.settings.baseTree !== scope.baseTree || !isAsStrict(review, request)) return false;
  // While a correction is being made the files differ, but it is still the same change.
  if (candidateTree(review) !== scope.tree) return phase === "correction-required";
  if (isUnsettled(review)) return true;
  return (phase !== "approved" || stored.isValid(review)) && holdsFor(review, scope);
}

/** Other commits can end in the same files, and hide something else on the way. */
function holdsFor({ settings: { base, commitTrees } }: Change, scope: Scope): boolean {
  const [first, second] = scope.commits ?? [];
  if (!first || (!second && first.parents.length < 2)) return true;
  return (
    base === (scope.base ?? null) &&
    !!scope.commits?.every(({ tree }) => commitTrees?.includes(tree))
  );
}

function isAsStrict({ settings }: Change, { judgment, policy }: StartRequest): boolean {
  return (
    (settings.judgment || !judgment) && (policy === undefined || sha256(policy) === settings.policy)
  );
}
