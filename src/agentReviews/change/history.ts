/** Reads the commits of a repository. */
import { mergeTrees } from "./mergeTrees";
import type { Repository } from "./repository";

const RECENT_COMMITS = 500;

export interface Commit {
  id: string;
  tree: string;
  parents: string[];
}

/** The history of `tip` without that of `known`, parents first. A known commit may be unfetched. */
export function commitsSince(repository: Repository, known: string[], tip: string): Commit[] {
  const args = [
    "rev-list",
    "--topo-order",
    "--reverse",
    "--format=%H %T %P",
    "--ignore-missing",
    "--stdin",
  ];
  const input = [tip, ...known.map((commit) => `^${commit}`), ""].join("\n");
  return repository
    .lines(args, { input })
    .filter((line) => !line.startsWith("commit "))
    .map((line) => {
      const [id = "", tree = "", ...parents] = line.trim().split(" ");
      return { id, tree, parents };
    });
}

/** The tree of a commit with these parents, before its author changes anything. */
export function untouchedTree(repository: Repository, [first, ...merged]: string[]): string {
  return merged.reduce((tree, parent) => {
    const base = repository.ask("merge-base", parent, first ?? parent);
    return mergeTrees(repository, repository.treeOf(base), tree, repository.treeOf(parent));
  }, repository.treeOf(first));
}

export function parentsOf(repository: Repository, commit: string): string[] {
  return repository.lines(["rev-parse", `${commit}^@`]);
}

/** The trees of `commit` and of the commits shortly before it. */
export function recentTrees(repository: Repository, commit: string | undefined): Set<string> {
  const args = ["rev-list", `--max-count=${RECENT_COMMITS}`, "--format=%T"];
  return new Set(commit ? repository.lines([...args, commit, "--"]) : []);
}

/** The nearest commits before `HEAD` that `others` have too. These are options of `rev-list`. */
export function forkPoints(repository: Repository, others: string[]): string[] {
  return repository
    .lines(["rev-list", "--boundary", "HEAD", "--not", ...others, "--"])
    .flatMap((line) => (line.startsWith("-") ? line.slice(1) : []));
}

/** As far as the last fetch knows. The gates that publish ask the remote itself. */
export function isFetched(repository: Repository, commit: string): boolean {
  return repository.run(["rev-list", "--max-count=1", commit, "--not", "--remotes", "--"]) === "";
}
