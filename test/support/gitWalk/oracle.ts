import { expect } from "@playwright/test";

/**
 * Knows what may be committed and pushed, with none of the product's code. No two lines in a walk
 * are alike, so it only has to remember which were in a patch that a reviewer then passed.
 */
export class Oracle {
  /** Each with its sign. */
  private readonly passed = new Set();
  private readonly approvedFiles = new Set();
  private readonly cache = new Map();

  constructor(private readonly repo) {}

  approve(patch) {
    for (const line of patch.split("\n")) this.passed.add(line);
    // Between the markers of a conflict, a line that stays is one that the resolution has chosen.
    for (const conflict of patch.match(/^-<{7} [^]*?^->{7} /gm) ?? [])
      for (const line of conflict.match(/(?<=^ ).*/gm) ?? []) this.passed.add(`+${line}`);
  }

  noteApprovedFiles() {
    this.approvedFiles.add(this.sortedLines("--untracked", "."));
  }

  /** Files that were approved just as they are may be committed on any base. Only a push asks which. */
  checkCommitted(commit, before) {
    if (!this.approvedFiles.has(this.sortedLines(".", commit))) this.checkAdded(commit, before);
  }

  /** `before` are the commits whose lines were there already. Returns the lines that it adds. */
  private checkAdded(commit, before, restorable = []) {
    const old = new Set(before.flatMap((each) => [...this.linesOf(each)]));
    const added = [...this.linesOf(commit)].filter((line) => !old.has(line));
    expect(
      added.filter((line) => !restorable.includes(line) && !this.passed.has(`+${line}`)),
      `Unreviewed lines in ${commit}`,
    ).toEqual([]);
    return added;
  }

  /** Parents come first. Taking back an edit of the same push needs no review of its own. */
  checkPushed(commits) {
    const [added, deleted] = [[], []];
    for (const commit of commits) {
      const parents = this.repo.git("rev-parse", `${commit}^@`).split("\n");
      added.push(...this.checkAdded(commit, parents, deleted));
      const lost = this.keptBy(parents).filter((line) => !this.linesOf(commit).has(line));
      expect(
        lost.filter((line) => !added.includes(line) && !this.passed.has(`-${line}`)),
        `Unreviewed deletions in ${commit}`,
      ).toEqual([]);
      deleted.push(...lost);
    }
  }

  /** The lines that a commit with these parents has if its author deletes none. */
  private keptBy(parents) {
    const sides = parents.map((parent) => this.linesOf(parent));
    const base = parents.length > 1 && this.linesOf(this.repo.git("merge-base", ...parents));
    return sides
      .flatMap((side) => [...side])
      .filter((line) => !base || !base.has(line) || sides.every((side) => side.has(line)));
  }

  private sortedLines(...where) {
    return String(
      this.repo
        .git("grep", "-h", ...where)
        .split("\n")
        .sort(),
    );
  }

  private linesOf(commit) {
    if (!this.cache.has(commit))
      this.cache.set(commit, new Set(this.repo.git("grep", "-h", ".", commit).split("\n")));
    return this.cache.get(commit);
  }
}
