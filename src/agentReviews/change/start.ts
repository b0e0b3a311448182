/** Starts a change review, or returns the one that this change already has. */
import { basename, join } from "node:path";
import type { Isolation } from "../../contract/stored/ledger";
import { withLock } from "../../system/files/lock";
import { askGit } from "../../system/processes/git";
import { currentAsked } from "../asked";
import { keepCopy, sha256 } from "../engine/copies";
import { Ledger } from "../engine/ledger";
import { ensure, Refusal } from "../engine/policy";
import { allowancesIn } from "./allowances";
import { ABSENT, authoredLines, changedFiles, patchBetween, type ChangedFile } from "./diff";
import { askReviewers, CHANGE_PATCH } from "./packets";
import { change } from "./policy";
import type { Repository } from "./repository";
import { foldersOf, nextFolder } from "./reviews";
import {
  candidateTree,
  isOver,
  JUDGES,
  NOTES,
  phaseOf,
  type Change,
  type ChangeSettings,
} from "./state";
import { budgetFor, tierOf } from "./tier";

export interface StartRequest {
  /** Set when only the commits since this base are reviewed, and not the work tree. */
  base?: string;
  policy?: string;
  judgment: boolean;
  isolation: Isolation;
}

export function startChange(
  repository: Repository,
  request: StartRequest,
  skills: string,
): Promise<Change> {
  repository.assertNotMidMerge();
  const { settings, patch } = recordChange(repository, request);
  return withLock(join(repository.state, "starting"), async () => {
    const all = foldersOf(repository, false).map((folder) => new Ledger(change, folder).read());
    const earlier = all.filter(({ project }) => project === repository.top);
    const [current] = earlier;
    if (current && isSameChange(current, settings)) return current;
    for (const review of earlier) assertMayFollow(review, settings, repository);
    const elsewhere = all.find(
      (review) =>
        !earlier.includes(review) &&
        review.settings.initialTree === settings.initialTree &&
        !["approved", "abandoned"].includes(phaseOf(review)) &&
        !hasSuccessor(review),
    );
    ensure(
      !elsewhere,
      "CH17",
      `This very change has a review in ${elsewhere?.project}. Only a person can authorise another.`,
    );
    ensure(settings.paths.length > 0, "CH1", "There is no change to review.");
    const folder = nextFolder(repository);
    return new Ledger(change, folder).begin(repository.top, (draft) => {
      draft.add({ type: "configured", settings: { ...settings, id: basename(folder) } });
      draft.addFile(CHANGE_PATCH, patch);
      if (request.policy !== undefined) keepCopy(folder, request.policy);
      const reviewers = settings.judgment ? JUDGES : settings.lenses;
      if (reviewers.length > 0) askReviewers(draft, reviewers, skills);
    });
  });
}

/** Records the change as it is now, so that later edits cannot alter what is under review. */
export function recordChange(
  repository: Repository,
  { base: ref, policy, judgment, isolation }: StartRequest,
): { settings: Omit<ChangeSettings, "id">; patch: string } {
  const { leastBudget, allowsNewTests } = allowancesIn(policy);
  // A person asks about the change that the panel shows, with its uncommitted work.
  const committedOnly = ref !== undefined && !currentAsked();
  const base = ref !== undefined ? branchPoint(repository, ref) : repository.resolve("HEAD");
  const [baseTree, initialTree] = [
    repository.treeOf(base),
    committedOnly ? repository.headTree() : repository.workingTree(true),
  ];
  const files = changedFiles(repository, baseTree, initialTree);
  const lines = authoredLines(files);
  const isScript = ({ paths, modes, binary, blob }: ChangedFile): boolean =>
    !binary &&
    modes.some((mode) => mode.startsWith("100")) &&
    !/\.\w+$/.test(paths.at(-1) ?? "") &&
    /^#!.*\b(ba|da|k|z|fi)?sh\b/.test(repository.run(["cat-file", "blob", blob]));
  const patch = patchBetween(repository, baseTree, initialTree);
  const { tier, lenses, reasons } = tierOf(files, lines, patch, isScript);
  const untracked = committedOnly
    ? []
    : repository.run(["ls-files", "-z", "--others", "--exclude-standard"]).split("\0");
  const settings = {
    ...{
      base: base ?? null,
      baseTree,
      initialTree,
      committedOnly,
      tier,
      reasons,
      lines,
      judgment,
      isolation,
    },
    paths: files.flatMap(({ paths }) => paths),
    created: files.flatMap(({ paths, modes }) =>
      modes[0] === ABSENT || paths.length > 1 ? paths.slice(-1) : [],
    ),
    untracked: untracked.filter(Boolean),
    lenses: judgment ? [] : lenses,
    budget: judgment ? null : budgetFor(lines, leastBudget),
    allowsNewTests,
    policy: policy === undefined ? null : sha256(policy),
  };
  return { settings, patch };
}

/** The last commit that `HEAD` shares with `ref`. */
function branchPoint(repository: Repository, ref: string): string {
  const named = repository.resolve(`${ref}^{commit}`);
  const shared = named && askGit(repository.top, "merge-base", named, "HEAD")?.trim();
  if (shared) return shared;
  const problem = named ? "shares no history with HEAD" : "is not a commit of this repository";
  const cause = repository.isShallow()
    ? " This clone is shallow, so fetch that branch and its history with git fetch --unshallow."
    : "";
  throw new Refusal("CH1", `${ref} ${problem}.${cause}`);
}

function isSameChange(review: Change, now: Omit<ChangeSettings, "id">): boolean {
  const { baseTree, judgment, policy } = review.settings;
  const phase = phaseOf(review);
  if (phase === "abandoned" || hasSuccessor(review) || baseTree !== now.baseTree) return false;
  // While a correction is being made the files differ, but it is still the same change.
  const isSameTree = candidateTree(review) === now.initialTree || phase === "correction-required";
  return isSameTree && (now.judgment ? judgment : true) && (now.policy ?? policy) === policy;
}

/** Without this, an agent could review the same work again until it liked the answer. */
function assertMayFollow(
  review: Change,
  now: Omit<ChangeSettings, "id">,
  repository: Repository,
): void {
  const { id, paths, baseTree } = review.settings;
  ensure(
    isOver(review),
    "CH17",
    `Review ${id} is under way, and this is not its change. Go back to that, or have a person abandon it.`,
  );
  const phase = phaseOf(review);
  const touched = new Set(now.paths);
  if (phase === "abandoned" || hasSuccessor(review) || !paths.some((path) => touched.has(path)))
    return;
  const isDone =
    phase === "approved" &&
    (baseTree !== now.baseTree || repository.wasCommitted(candidateTree(review)));
  ensure(
    isDone,
    "CH17",
    `Review ${id} of these files is ${phase}. Only a person can authorise another.`,
  );
}

/** Whether a person has allowed another review of the same files. */
function hasSuccessor(review: Change): boolean {
  return review.notes("successor", NOTES.successor).length > 0;
}
