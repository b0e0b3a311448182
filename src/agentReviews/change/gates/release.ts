/**
 * The release gate. A tag needs a receipt, unless it is a minor or patch release at the head of the
 * protected main branch, and CI has passed there.
 */
import * as z from "zod/mini";
import { messageOf } from "../../../common/errors";
import { changedPaths, named } from "../diff";
import { parentsOf } from "../history";
import type { Repository } from "../repository";
import { reviewCommits } from "../scope";
import { phaseOf } from "../state";
import type { StoredReviews } from "../stored";
import { Remote } from "./remote";
import { allow, approvedBy, refuse, type Verdict } from "./verdict";

interface Release {
  tag: string;
  commit: string;
  remote: string;
  /** A reason to require a review even if CI has passed, such as the `--major` flag. */
  caution?: string;
}

/** The JSON that GitHub's API gives for a path under this repository. It throws when there is none. */
type AskGitHub = (path: string) => unknown;

const branch = z.object({ protected: z.boolean(), commit: z.object({ sha: z.string() }) });
const checkRuns = z.object({
  total_count: z.number(),
  check_runs: z.array(z.object({ head_sha: z.string(), conclusion: z.nullable(z.string()) })),
});
const statuses = z.object({ state: z.string(), total_count: z.number() });

export function judgeRelease(
  stored: StoredReviews,
  release: Release,
  askGitHub: AskGitHub,
): Verdict {
  const { repository } = stored;
  const { tag, commit } = release;
  const tree = repository.treeOf(commit);
  const [approval] = stored.approvalsOf(tree);
  if (approval) return approvedBy(approval, `tag ${tag}`);
  const review = stored.verdictOn(tree);
  const obstacle = review
    ? `review ${review.settings.id} of it is ${phaseOf(review)}, and has no receipt for it`
    : (release.caution ??
      majorReason(repository, tag) ??
      whyUnproven(repository, release, askGitHub));
  if (!obstacle) return allow(`Tag ${tag} is the head of protected main, and its CI passed.`);
  const base = releaseBefore(repository, commit);
  const files = changedPaths(repository, repository.treeOf(base), tree);
  const why = `It cannot go without a review, since ${obstacle}. It changes ${named(files) || "no file"}.`;
  const next = { say: `With ${tag} checked out,`, run: reviewCommits(repository, base) };
  return { ...refuse(stored, tree, `tag ${tag}`, { files, why, next }), state: "deny" };
}

/** The newest earlier commit that has a tag, or else the parent. */
function releaseBefore(repository: Repository, commit: string): string | undefined {
  const [parent] = parentsOf(repository, commit);
  const newest = ["for-each-ref", "--count=1", "--sort=-creatordate", "--format=%(refname)"];
  return parent && (repository.run([...newest, `--merged=${parent}`, "refs/tags"]) || parent);
}

function whyUnproven(
  repository: Repository,
  release: Release,
  askGitHub: AskGitHub,
): string | undefined {
  try {
    return missingProof(repository, release, askGitHub);
  } catch (error) {
    return `there is no proof of CI (${messageOf(error)})`;
  }
}

function majorReason(repository: Repository, tag: string): string | undefined {
  const versionOf = (name: string): number[] | undefined =>
    /(\d+)\.(\d+)\.(\d+)/.exec(name)?.slice(1).map(Number);
  const [major, minor, patch] = versionOf(tag) ?? [];
  if (major === undefined) return "its name does not show whether it is a major release";
  const earlier = repository
    .run(["tag", "--list"])
    .split("\n")
    .flatMap((name) => (name === tag ? [] : (versionOf(name)?.[0] ?? [])));
  const isMajor =
    (minor === 0 && patch === 0) || (earlier.length > 0 && earlier.every((each) => each < major));
  return isMajor ? "it is a major release" : undefined;
}

function missingProof(
  repository: Repository,
  { commit, remote: name }: Release,
  askGitHub: AskGitHub,
): string | undefined {
  const remote = new Remote(repository, name);
  const notHead = `it is not the head of ${remote.main} on ${name}`;
  if (remote.head(remote.main) !== commit) return notHead;
  const main = branch.parse(askGitHub(`branches/${encodeURIComponent(remote.main)}`));
  if (!main.protected || main.commit.sha !== commit)
    return `${remote.main} is not protected at that commit`;
  const { total_count, check_runs: runs } = checkRuns.parse(
    askGitHub(`commits/${commit}/check-runs?per_page=100`),
  );
  const others = statuses.parse(askGitHub(`commits/${commit}/status`));
  const isFine = runs.every(
    ({ head_sha, conclusion }) =>
      head_sha === commit && /^(success|neutral|skipped)$/.test(conclusion ?? ""),
  );
  const hasPassed =
    runs.some(({ conclusion }) => conclusion === "success") || others.total_count > 0;
  if (
    !isFine ||
    !hasPassed ||
    runs.length < total_count ||
    (others.total_count > 0 && others.state !== "success")
  )
    return "CI has not passed for it";
  // Main may have moved while GitHub was being asked.
  return new Remote(repository, name).head(remote.main) === commit ? undefined : notHead;
}
