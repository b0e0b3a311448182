/** Turns a plan into the settings of a review. The caller has no say in its tier, lenses or budget. */
import type { Isolation } from "../../contract/stored/ledger";
import { sha256 } from "../engine/copies";
import { allowancesIn } from "./allowances";
import { branchOf } from "./checkout";
import { ABSENT, authoredLines, changedPaths, pathsOf, type ChangedFile } from "./diff";
import type { Shown } from "./hiddenInCommits";
import type { Plan } from "./plan";
import type { Repository } from "./repository";
import type { ChangeSettings } from "./state";
import { budgetFor, tierOf } from "./tier";

export interface StartRequest {
  /** Set when only the commits since this base are reviewed, and not the work tree. */
  base?: string;
  policy?: string;
  judgment: boolean;
  isolation: Isolation;
}

export const PLAIN_REQUEST: StartRequest = { judgment: false, isolation: "partial" };

export function settingsFor(
  repository: Repository,
  plan: Plan,
  { policy, judgment, isolation }: StartRequest = PLAIN_REQUEST,
): Omit<ChangeSettings, "id"> {
  const { scope, whole, unreviewed, buildsOn } = plan;
  const { leastBudget, allowsNewTests } = allowancesIn(policy);
  const isCarried = unreviewed.files.length === 0;
  const { files } = isCarried ? whole : unreviewed;
  const lines = authoredLines(files);
  const { tier, lenses, reasons } = tierFor(repository, isCarried ? whole : unreviewed);
  const untracked = scope.commits
    ? []
    : repository.run(["ls-files", "-z", "--others", "--exclude-standard"]).split("\0");
  return {
    base: scope.base ?? null,
    baseTree: scope.baseTree,
    initialTree: scope.tree,
    committedOnly: scope.commits !== undefined,
    ...{ tier, reasons, lines, judgment, isolation },
    paths: files.length > 0 ? pathsOf(files) : pathsOnTheWay(repository, plan),
    created: files.flatMap(({ paths, modes }) =>
      modes[0] === ABSENT || paths.length > 1 ? paths.slice(-1) : [],
    ),
    untracked: untracked.filter(Boolean),
    lenses: judgment || isCarried ? [] : lenses,
    budget: judgment ? null : budgetFor(lines, leastBudget),
    allowsNewTests,
    policy: policy === undefined ? null : sha256(policy),
    branch: branchOf(repository),
    buildsOn: buildsOn.length > 0 ? buildsOn.map(({ settings }) => settings.id) : undefined,
    isCarried,
    hasMoved: plan.hasMoved && tierFor(repository, whole).tier !== "low",
    commitTrees: scope.commits && [...new Set(scope.commits.map(({ tree }) => tree))],
  };
}

function tierFor(repository: Repository, { files, patch }: Shown): ReturnType<typeof tierOf> {
  const isScript = ({ paths, modes, binary, blob }: ChangedFile): boolean =>
    !binary &&
    modes.some((mode) => mode.startsWith("100")) &&
    !/\.\w+$/.test(paths.at(-1) ?? "") &&
    /^#!.*\b(ba|da|k|z|fi)?sh\b/.test(repository.run(["cat-file", "blob", blob]));
  return tierOf(files, authoredLines(files), patch, isScript);
}

/** Commits that cancel out change no file in the end, but a push still needs a receipt for them. */
function pathsOnTheWay(
  repository: Repository,
  { scope: { baseTree, commits = [] } }: Plan,
): string[] {
  return [...new Set(commits.flatMap(({ tree }) => changedPaths(repository, baseTree, tree)))];
}
