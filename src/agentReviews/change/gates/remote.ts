/**
 * The gates for a push and a pull request. They ask the remote itself what it has, because local
 * tracking branches can be out of date.
 */
import { askGit } from "../../../system/processes/git";
import type { Repository } from "../repository";
import { deny, judgeRange, type Verdict } from "./receipts";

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

export function currentBranch(repository: Repository): string {
  return repository.run(["symbolic-ref", "--short", "HEAD"]);
}

export function defaultRemote(repository: Repository): string {
  const branch = askGit(repository.top, "symbolic-ref", "--short", "HEAD")?.trim();
  const keys = [`branch.${branch}.pushRemote`, "remote.pushDefault", `branch.${branch}.remote`];
  return keys.map((key) => askGit(repository.top, "config", key)?.trim()).find(Boolean) ?? "origin";
}

/** `theirs` is the commit that the remote has now in the branch that is pushed to. */
export function judgePush(
  repository: Repository,
  remote: Remote,
  commit: string,
  theirs?: string,
): Verdict {
  if (theirs && !repository.resolve(`${theirs}^{commit}`)) {
    return {
      state: "scope-changed",
      reason: `The branch on ${remote.name} has moved to a commit that you have not fetched.`,
    };
  }
  // For a new or rewritten branch, check back to the last commits that the remote already has.
  const bases =
    theirs && repository.isAncestor(theirs, commit)
      ? [theirs]
      : boundaryOf(repository, remote, commit);
  return judgeRange(repository, commit, bases, "the pushed commit");
}

export function isOnRemote(repository: Repository, remote: Remote, commit: string): boolean {
  return boundaryOf(repository, remote, commit).includes(commit);
}

/** The nearest commits in the history of `commit` that the remote already has. */
function boundaryOf(repository: Repository, remote: Remote, commit: string): string[] {
  const input = [commit, ...remote.heads.map((head) => `^${head}`), ""].join("\n");
  const listed = repository.run(["rev-list", "--boundary", "--ignore-missing", "--stdin"], {
    input,
  });
  return listed
    ? listed.split("\n").flatMap((line) => (line.startsWith("-") ? line.slice(1) : []))
    : [commit];
}

export function judgePullRequest(
  repository: Repository,
  remote: Remote,
  into = remote.main,
): Verdict {
  const [head, branch] = [repository.run(["rev-parse", "HEAD"]), currentBranch(repository)];
  if (remote.head(branch) !== head)
    return deny(`The head of ${branch} on ${remote.name} is not your HEAD. Push first.`);
  const target = remote.head(into) ?? remote.head(into.replace(`${remote.name}/`, ""));
  if (!target || !repository.resolve(`${target}^{commit}`))
    return deny(`${into} of ${remote.name} is not there, or is not fetched.`);
  return judgeRange(repository, head, [target], "the branch");
}
