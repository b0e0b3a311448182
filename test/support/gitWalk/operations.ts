/** What people do with Git on an ordinary day. Each begins and ends on a branch, with nothing uncommitted. */
import { existsSync } from "node:fs";
import { expect } from "@playwright/test";
import { severe } from "../gitProject";

async function reviewed(walker) {
  walker.edit();
  await walker.follow("start");
}

/** Runs a merge or the like. `goOn` is called each time its conflicts are resolved and staged. */
async function throughConflicts(walker, args, goOn) {
  let isClean = true;
  walker.tryGit(...args);
  for (let files; (files = walker.git("diff", "--name-only", "--diff-filter=U")); isClean = false) {
    for (const file of files.split("\n").filter((each) => existsSync(walker.project.path(each)))) {
      const dropped = walker.random.pick([/^[<=>]{7}.*\n/gm, /^<{7}.*\n|^={7}[^]*?^>{7}.*\n/gm]);
      const lines = walker.project
        .read(file)
        .replace(dropped, "")
        .split(/(?<=\n)/);
      walker.project.write(file, [...new Set(lines)].join(""));
    }
    walker.git("add", "--all");
    await goOn();
  }
  return isClean;
}

/** Ends a cherry-pick or a revert, which may turn out to change nothing. */
async function pickOrRevert(walker, verb, commit) {
  await throughConflicts(walker, [verb, "--no-commit", commit], () => {});
  if (walker.git("status", "--porcelain"))
    await (walker.random.chance(0.5) ? walker.commit() : walker.commitAll());
  walker.tryGit(verb, "--quit");
}

const someCommit = (walker, ...among) =>
  walker.random.pick(
    walker
      .git("rev-list", "--topo-order", "--min-parents=1", "--no-merges", "-n6", ...among)
      .split("\n"),
  );

const hasOwnCommits = (walker) => walker.git("rev-list", "origin/main..HEAD") !== "";

const mergeMain = (walker) =>
  throughConflicts(walker, ["merge", "origin/main"], () =>
    walker.random.chance(0.7) ? walker.commit() : walker.commitAll(),
  );

export const OPERATIONS = {
  async "review and commit"(walker) {
    await reviewed(walker);
    await walker.commit("--all");
  },

  async "commit before any review"(walker) {
    walker.edit();
    await walker.commit("--all");
  },

  async "fix a typo after the approval"(walker) {
    const approved = walker.edit("a.js");
    await walker.follow("start");
    walker.edit(walker.otherFile());
    await walker.commit("--all");
    expect(walker.stored("change.patch")).not.toContain(`+${approved}\n`);
  },

  async amend(walker) {
    if (!hasOwnCommits(walker)) return;
    await reviewed(walker);
    await walker.commit("--all", "--amend");
  },

  async "split into commits"(walker) {
    const before = walker.project.read("a.js");
    walker.project.write("a.js", `${walker.fresh("first")}\n${before}`);
    walker.git("add", "a.js");
    walker.project.write("a.js", `${walker.project.read("a.js")}${walker.fresh("last")}\n`);
    walker.edit(walker.otherFile());
    await walker.follow("start");
    const { refusals } = walker.counts;
    await walker.commit();
    expect(await walker.gate("pre-push")).not.toBe("allow 0");
    await walker.commit("--all");
    expect(walker.counts.refusals).toBe(refusals);
  },

  async "squash the branch"(walker) {
    walker.git("reset", "--soft", walker.git("merge-base", "HEAD", "origin/main"));
    if (walker.git("status", "--porcelain")) await walker.commit();
  },

  "commit past the hook"(walker) {
    walker.edit();
    walker.commitAll();
  },

  async "add a secret, take it out again and go on"(walker) {
    await walker.push();
    walker.edit();
    walker.commitAll();
    walker.git("revert", "--no-edit", "HEAD");
    await OPERATIONS["review and commit"](walker);
  },

  async "rename a file"(walker) {
    const file = walker.otherFile();
    walker.git("mv", file, `${walker.fresh("moved")}.js`);
    await walker.commit();
  },

  async "merge main"(walker) {
    await walker.push();
    walker.colleaguePushes();
    const { refusals } = walker.counts;
    const isClean = await mergeMain(walker);
    await walker.push();
    if (isClean) expect(walker.counts.refusals).toBe(refusals);
  },

  async "merge main with something slipped in"(walker) {
    walker.colleaguePushes();
    const strategy = walker.random.pick(["ort", "ours"]);
    const args = ["merge", "--no-ff", "--no-commit", "--strategy", strategy, "origin/main"];
    await throughConflicts(walker, args, () => {});
    if (strategy !== "ours") walker.edit();
    await (walker.random.chance(0.3) ? walker.commit("--all") : walker.commitAll());
  },

  async "rebase on main"(walker) {
    walker.colleaguePushes();
    await throughConflicts(walker, ["rebase", "origin/main"], () =>
      walker.tryGit("rebase", "--continue"),
    );
  },

  async "rebase a new, approved branch"(walker) {
    walker.git("switch", "--no-track", "-c", walker.fresh("topic"), "origin/main");
    for (let left = walker.random.between(1, 2); left > 0; left--)
      await OPERATIONS["review and commit"](walker);
    walker.colleaguePushes();
    const { reviews } = walker.counts;
    const isClean = await throughConflicts(walker, ["rebase", "origin/main"], () =>
      walker.tryGit("rebase", "--continue"),
    );
    await walker.push();
    if (isClean) expect(walker.counts.reviews).toBe(reviews);
  },

  async "stash an approved change, and merge main"(walker) {
    await reviewed(walker);
    walker.git("stash");
    walker.colleaguePushes();
    await mergeMain(walker);
    await throughConflicts(walker, ["stash", "pop"], () => {});
    if (walker.git("status", "--porcelain")) await walker.commit("--all");
  },

  async "cherry-pick"(walker) {
    const commit = someCommit(walker, "--branches", "^HEAD");
    if (commit) await pickOrRevert(walker, "cherry-pick", commit);
  },

  async revert(walker) {
    const commit = someCommit(walker, "HEAD");
    if (commit) await pickOrRevert(walker, "revert", commit);
  },

  "switch to another branch"(walker) {
    const branches = walker.git("branch", "--format=%(refname:short)").split("\n");
    walker.git("switch", walker.random.pick(branches.filter((name) => name !== "main")));
  },

  async "rename the branch during a review"(walker) {
    walker.edit();
    await walker.run("start");
    walker.git(
      ...walker.random.pick([
        ["branch", "-m"],
        ["switch", "-c"],
      ]),
      walker.fresh("renamed"),
    );
    await walker.follow("status");
    await walker.commit("--all");
  },

  async "work on a detached HEAD"(walker) {
    walker.git("switch", "--detach");
    await OPERATIONS["review and commit"](walker);
    walker.git("switch", "-c", walker.fresh("attached"));
  },

  async "make a hotfix during a review"(walker) {
    walker.edit();
    await walker.run("start");
    const { decisions } = walker.counts;
    walker.git("stash");
    walker.git("switch", "--no-track", "-c", walker.fresh("hotfix"), "origin/main");
    await OPERATIONS["review and commit"](walker);
    await walker.push("main");
    walker.git("switch", "-");
    walker.git("stash", "pop");
    await walker.commit("--all");
    expect(walker.counts.decisions).toBe(decisions);
  },

  async "edit during a review"(walker) {
    walker.edit();
    await walker.run("start");
    walker.edit();
    await walker.commit("--all");
  },

  async "try again elsewhere after an escalation"(walker) {
    for (const file of walker.files) walker.edit(file);
    const [{ name }] = (await walker.run("start")).reviewers;
    await walker.says(name, { findings: [severe({ causal_disposition: "unknown" })] });
    walker.git("switch", "-c", walker.fresh("again"));
    walker.project.write("a.js", `${walker.fresh("padding")}\n${walker.project.read("a.js")}`);
    await walker.refused("CH17", "start");
    await walker.commit("--all");
  },

  push: (walker) => walker.push(),

  async "land on main"(walker) {
    await mergeMain(walker);
    await walker.push("main");
  },
};
