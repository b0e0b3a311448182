/**
 * The gates for a push and a pull request. They ask the remote itself what it has, because local
 * tracking branches can be out of date.
 */
import { branchOf, DETACHED } from "../checkout";
import { commitsSince } from "../history";
import type { Repository } from "../repository";
import type { StoredReviews } from "../stored";
import { judgeRange } from "./range";
import { deny, type Verdict } from "./verdict";

export class Remote {
  private readonly refs = new Map<string, string>();
  /** The remote's default branch. */
  readonly main: string = "main";

  constructor(
    repository: Repository,
    readonly name: string,
  ) {
    for (const line of repository
      .run(["ls-remote", "--symref", "--end-of-options", name])
      .split("\n")) {
      const [value = "", ref = ""] = line.split("\t");
      if (!value.startsWith("ref: ")) this.refs.set(ref, value);
      else if (ref === "HEAD") this.main = value.replace("ref: refs/heads/", "");
    }
  }

  get heads(): string[] {
    return [...this.refs].flatMap(([ref, commit]) => (ref.startsWith("refs/heads/") ? commit : []));
  }

  head(branch: string): string | undefined {
    return this.refs.get(`refs/heads/${branch}`);
  }
}

export function defaultRemote(repository: Repository): string {
  const branch = branchOf(repository);
  const keys = [`branch.${branch}.pushRemote`, "remote.pushDefault", `branch.${branch}.remote`];
  return keys.map((key) => repository.ask("config", key)).find(Boolean) ?? "origin";
}

/** `theirs` is the commit that the remote has now in the branch that is pushed to. */
export interface Push {
  commit: string;
  branch?: string;
  theirs?: string;
}

export function judgePush(stored: StoredReviews, remote: Remote, push: Push): Verdict {
  const { repository } = stored;
  if (push.theirs && !repository.resolve(`${push.theirs}^{commit}`)) {
    return {
      state: "scope-changed",
      reason: `The branch on ${remote.name} has moved to a commit that you have not fetched. Run git fetch, and merge it or rebase on it.`,
    };
  }
  return judgeRange(
    stored,
    push.commit,
    needNoReview(repository, remote, push),
    "the pushed commit",
  );
}

/**
 * A new or rewritten branch may start anywhere on the remote, and a branch may merge any other. The
 * default branch takes nothing on trust from the others.
 */
function needNoReview(
  repository: Repository,
  remote: Remote,
  { commit, branch, theirs }: Push,
): string[] {
  if (!theirs) return remote.heads;
  if (branch === remote.main) return [theirs];
  if (!repository.isAncestor(theirs, commit)) return remote.heads;
  const known = [theirs, remote.head(remote.main) ?? theirs];
  const merged = commitsSince(repository, known, commit).flatMap(({ parents }) => parents.slice(1));
  return [
    ...known,
    ...merged.filter((each) => commitsSince(repository, remote.heads, each).length === 0),
  ];
}

export function judgePullRequest(
  stored: StoredReviews,
  remote: Remote,
  into = remote.main,
): Verdict {
  const { repository } = stored;
  const [head, branch] = [repository.run(["rev-parse", "HEAD"]), branchOf(repository)];
  if (branch === DETACHED)
    return deny("HEAD is on no branch. Make one with git switch -c, and push it.");
  if (remote.head(branch) !== head)
    return deny(`The head of ${branch} on ${remote.name} is not your HEAD. Push first.`);
  const target = remote.head(into) ?? remote.head(into.replace(`${remote.name}/`, ""));
  if (!target || !repository.resolve(`${target}^{commit}`))
    return deny(
      `${into} of ${remote.name} is not there, or is not fetched. Run git fetch, or name another with --base.`,
    );
  return judgeRange(stored, head, [target], "the branch");
}
