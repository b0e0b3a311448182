/** What stays reviewed through ordinary Git, with the hooks installed, and what does not. */
import { rmSync } from "node:fs";
import { expect, test as base } from "../cli/fixtures";
import { numbered, Repo, severe } from "../support/gitProject";
import { changeJsonFile } from "../support/storedFixtures";

const test = base.extend({
  /** A pushed main, and the branch `work` checked out. */
  repo: async ({ project }, use) => {
    const repo = new Repo(project);
    project.env.GIT_EDITOR = "true";
    for (const name of ["a", "b"]) project.write(`${name}.js`, numbered(20, name));
    repo.commitAll();
    repo.git("push", "-u", "origin", "main");
    repo.git("config", "push.default", "current");
    repo.git("switch", "-c", "work");
    await repo.run("install-hooks");
    await use(repo);
  },
});

const edit = (repo, line, to) => repo.project.replace(`${line[0]}.js`, `${line}\n`, `${to}\n`);
const changedLines = (repo) => repo.stored("change.patch").match(/^[+-](?![+-]{2}).*/gm);

async function commitReviewed(repo, line, to, ...flags) {
  edit(repo, line, to);
  await repo.approve();
  repo.git("commit", "-am", to, ...flags);
}

/** Main gets a commit that no review of ours has seen. */
function mainMoves(repo, make = () => edit(repo, "a 15", "theirs")) {
  repo.git("switch", "main");
  make();
  repo.commitAll();
  repo.git("push", "--no-verify");
  repo.git("switch", "-");
}

/** What a hook says as it stops Git. */
function stopped(repo, ...args) {
  const { status, stderr } = repo.tryGit(...args);
  expect(status, `git ${args.join(" ")}`).not.toBe(0);
  return stderr;
}

/** The options of the `start` that a refused push names. */
const baseAfterPush = (repo) => /change start (.*)/.exec(stopped(repo, "push", "-f"))[1].split(" ");

test("a clean merge of the base needs nothing, and later work only its own review", async ({
  repo,
}) => {
  await commitReviewed(repo, "a 2", "mine");
  repo.git("push");
  mainMoves(repo);
  repo.git("merge", "main");
  expect([await repo.standing(), await repo.gate("post-apply")]).toEqual(["approved 0", "allow 0"]);
  await commitReviewed(repo, "b 2", "more");
  repo.git("push");
  expect(await repo.gate("pre-pr")).toBe("allow 0");
});

for (const when of ["before", "after"]) {
  test(`of a merge with conflicts, only the resolution is reviewed, ${when} its commit`, async ({
    repo,
    project,
  }) => {
    project.write("new.js", numbered(30));
    repo.git("add", "new.js");
    await commitReviewed(repo, "a 15", "mine");
    repo.git("push");
    mainMoves(repo, () => [edit(repo, "a 15", "theirs"), edit(repo, "b 1", "unrelated")]);
    stopped(repo, "merge", "main");
    expect(await repo.attempt("start")).toMatchObject({
      code: "mid_merge",
      message: expect.stringContaining("a.js"),
    });
    project.write("a.js", numbered(20, "a").replace("a 15", "both"));
    repo.git("add", "a.js");
    expect(stopped(repo, "commit")).toMatch(/Not reviewed: a\.js\.\n.*change start\n/);
    if (when === "after") repo.commitAll();
    await repo.approve(...(when === "after" ? baseAfterPush(repo) : []));
    const words = changedLines(repo).filter((line) => !/^-[<=>]{7}/.test(line));
    expect(words.sort()).toEqual(["+both", "-mine", "-theirs"]);
    if (when === "before") repo.git("commit", "-a");
    repo.git("push");
  });
}

test("a reviewer sees all of the side that a resolution keeps", async ({ repo, project }) => {
  await commitReviewed(repo, "a 15", "mine");
  mainMoves(repo, () => edit(repo, "a 15", numbered(20, "theirs").trim()));
  stopped(repo, "merge", "main");
  project.write("a.js", project.read("a.js").replace(/^[<=>]{7}.*\n/gm, ""));
  repo.git("add", "a.js");
  await repo.run("start");
  expect(repo.stored("change.patch")).toContain(numbered(20, " theirs"));
});

test("approved files on a newer base undo its commits, which a push notices", async ({ repo }) => {
  await commitReviewed(repo, "b 2", "mine");
  mainMoves(repo);
  repo.git("reset", "--soft", "main");
  repo.commitAll();
  expect(stopped(repo, "push")).toContain("Not reviewed: a.js.");
});

test("a merge that adds or drops something by hand is shown to a reviewer", async ({ repo }) => {
  await commitReviewed(repo, "a 2", "mine");
  mainMoves(repo);
  repo.git("merge", "--no-commit", "main");
  edit(repo, "b 3", "evil");
  repo.commitAll();
  expect(stopped(repo, "push")).toContain("Not reviewed: b.js.");

  repo.git("reset", "--hard", "HEAD~");
  repo.git("merge", "--strategy", "ours", "main");
  expect(stopped(repo, "push")).toContain("Not reviewed: a.js.");
  // From this base the merge changes nothing, though it drops all that main did.
  await repo.run("start", "--base", "HEAD~", "--committed-only");
  expect(changedLines(repo)).toContain("-theirs");
});

test("a merge does not make an unreviewed branch reviewed", async ({ repo }) => {
  repo.git("switch", "-c", "side");
  edit(repo, "b 3", "unseen");
  repo.commitAll();
  repo.git("switch", "work");
  await commitReviewed(repo, "a 2", "mine");
  repo.git("merge", "--no-commit", "side");
  expect(stopped(repo, "commit")).toContain("Not reviewed: b.js.");
  repo.commitAll();
  expect(stopped(repo, "push")).toContain("Not reviewed: b.js.");
  // Nor does main take what was pushed to another branch past the hook.
  repo.git("push", "--no-verify");
  expect(stopped(repo, "push", "origin", "work:main")).toContain("Not reviewed: b.js.");
});

test("an amend and a squash keep their reviews, also once pushed", async ({ repo }) => {
  await commitReviewed(repo, "a 2", "one");
  await commitReviewed(repo, "a 9", "two", "--amend");
  repo.git("push");
  await commitReviewed(repo, "b 2", "three");
  repo.git("reset", "--soft", "main");
  repo.git("commit", "-m", "Squashed");
  repo.git("push", "--force");
});

test("an approved change can be split by file and by hunk, but goes only as a whole", async ({
  repo,
  project,
}) => {
  edit(repo, "a 2", "one");
  repo.git("add", "a.js");
  edit(repo, "a 12", "two");
  project.write("new.js", "new\n");
  await repo.approve();
  expect(await repo.run("commit", "--", "-m", "A hunk")).toMatchObject({ state: "allow" });
  expect(stopped(repo, "push")).toContain("Not reviewed: a.js.");
  repo.git("stash", "--include-untracked");
  repo.git("commit", "--amend", "-m", "Reworded");
  repo.git("stash", "pop");

  const whole = project.read("a.js");
  for (const other of [
    whole.replace("a 5\n", ""),
    whole.replace("two", "twa"),
    whole.replace("a 5\na 6", "a 6\na 5"),
  ]) {
    project.write("a.js", other);
    repo.git("add", "a.js");
    project.write("a.js", whole);
    expect(stopped(repo, "commit", "-m", "Other")).toMatch(/a\.js.*\n.*git add/);
  }
  repo.git("commit", "-m", "A file", "a.js");
  repo.git("add", "new.js");
  repo.git("commit", "-m", "The rest");
  repo.git("push");

  // Taking a part back is a new change, though it too lies between the base and the approval.
  repo.git("rm", "new.js");
  expect(stopped(repo, "commit", "-m", "Less")).toContain("Not reviewed: new.js.");
});

test("a clean rebase needs only verify, also over a renamed file", async ({ repo }) => {
  await commitReviewed(repo, "a 2", "one");
  const first = repo.last.review_id;
  edit(repo, "b 2", "two");
  repo.project.replace("a.js", "one", "one again");
  await repo.approve();
  const second = repo.last.review_id;
  repo.git("commit", "-m", "Part", "b.js");
  repo.git("commit", "-am", "Rest");
  mainMoves(repo, () => [edit(repo, "a 15", "theirs"), repo.git("mv", "b.js", "c.js")]);
  repo.git("rebase", "main");
  expect(await repo.attempt("status")).toMatchObject({
    ...{ state: "validating", exit: 2 },
    next_step: expect.stringContaining("change verify --evidence"),
  });
  expect(stopped(repo, "push")).toContain("Nothing needs a reviewer");
  await repo.refused("CH11", "verify");
  expect(await repo.run(...repo.verification())).toMatchObject({ state: "approved", round: 0 });
  expect(JSON.parse(repo.stored("receipt.json")).builds_on).toEqual([first, second]);
  repo.git("push");
});

test("tests that fail after a rebase go to a person", async ({ repo }) => {
  await commitReviewed(repo, "a 2", "one");
  mainMoves(repo);
  repo.git("rebase", "main");
  expect((await repo.run(...repo.verification("failed"))).state).toBe("escalated");
  repo.git("switch", "-c", "again");
  await repo.refused("CH17", ...repo.verification());
  expect(stopped(repo, "push")).toContain("change decide --review");
});

test("a cherry-pick and a stash take their approval along, and a revert has none", async ({
  repo,
}) => {
  await commitReviewed(repo, "a 2", "one");
  await commitReviewed(repo, "b 2", "two");
  repo.git("push");
  repo.git("revert", "HEAD");
  expect(stopped(repo, "push")).toContain("Not reviewed: b.js.");
  // From main, the branch is again just what its first review approved.
  await repo.approve("--base", "main", "--committed-only");
  expect(changedLines(repo)).toContain("-two");

  repo.git("switch", "-c", "picked", "main");
  repo.git("cherry-pick", "work~");
  await repo.run(...repo.verification());
  repo.git("push");

  edit(repo, "a 8", "stashed");
  await repo.approve();
  repo.git("stash");
  mainMoves(repo);
  repo.git("merge", "main");
  repo.git("stash", "pop");
  expect(stopped(repo, "commit", "-am", "Popped")).toContain("change verify");
  await repo.run(...repo.verification());
  repo.git("commit", "-am", "Popped");
  repo.git("push");
});

test("what a commit adds and a later one removes is shown before it is pushed", async ({
  repo,
}) => {
  edit(repo, "b 2", "password");
  repo.commitAll();
  repo.git("revert", "HEAD");
  await commitReviewed(repo, "a 2", "one");
  repo.git("tag", "v1.0.2");
  for (const ref of ["work", "v1.0.2"])
    expect(stopped(repo, "push", "origin", ref)).toContain("Not reviewed: b.js.");
  await repo.approve("--base", "main", "--committed-only");
  expect(changedLines(repo)).toEqual(["-b 2", "+password"]);
  expect(await repo.gate("pre-push")).toBe("allow 0");

  // The approval is for those commits, and not for others that end in the same files.
  edit(repo, "b 2", "another password");
  repo.commitAll();
  repo.git("revert", "HEAD");
  expect(await repo.gate("pre-push")).toBe("scope-changed 4");
  await repo.run("start", "--base", "main", "--committed-only");
  expect(changedLines(repo)).toEqual(["-b 2", "+another password"]);
});

test("a first push can have its whole history reviewed", async ({ repo }) => {
  repo.git("init", "--bare", "../empty.git");
  repo.git("remote", "set-url", "origin", "../empty.git");
  await repo.approve(...baseAfterPush(repo));
  repo.git("push");
});

test("a later fix needs only a review of the difference, and status names it", async ({
  repo,
  project,
}) => {
  project.write("auth.js", numbered(30));
  expect((await repo.approve()).tier).toBe("high");
  const { review_id } = repo.last;
  edit(repo, "b 2", "typo");
  expect(await repo.attempt("status")).toMatchObject({
    ...{ state: "scope-changed", exit: 4, unreviewed_files: ["b.js"] },
    next_step: expect.stringMatching(/only that difference, run: .* change start$/),
  });
  expect(await repo.run("start")).toMatchObject({
    lines: 2,
    tier: "standard",
    builds_on: [review_id],
  });
  expect(repo.packet("readability")).toContain("An earlier review approved the rest");
  await repo.approve();
  repo.git("add", "--all");
  repo.git("commit", "-m", "Both");
  repo.git("push");
});

test("judges, or a new policy, build on no approval that had neither", async ({
  repo,
  project,
}) => {
  edit(repo, "a 2", "one");
  await repo.approve();
  expect(await repo.approve("--policy", project.write("../policy.md", "Strict"))).toMatchObject({
    round: 1,
  });
  expect((await repo.run("start", "--judgment")).reviewers).toHaveLength(2);
  expect(await repo.gate("post-apply")).toBe("deny 4");
});

for (const flags of [[], ["--base", "main", "--committed-only"]]) {
  test(`status names an edit after a commit that start ${flags.join(" ")} approved`, async ({
    repo,
  }) => {
    edit(repo, "a 2", "one");
    if (flags.length > 0) repo.commitAll();
    await repo.approve(...flags);
    if (flags.length === 0) repo.commitAll();
    edit(repo, "b 2", "new");
    expect(await repo.attempt("status")).toMatchObject({
      reason: expect.stringContaining("Not reviewed: b.js."),
      next_step: expect.stringMatching(/change start$/),
    });
  });
}

test("each branch has its own review, which follows a rename and a switch -c", async ({ repo }) => {
  edit(repo, "a 2", "feature");
  const { review_id } = await repo.run("start");
  repo.git("stash");
  repo.git("switch", "-c", "hotfix", "main");
  await commitReviewed(repo, "a 12", "hotfix");
  expect(repo.last.review_id).not.toBe(review_id);
  repo.git("push");
  await repo.run(
    "submit",
    "--review",
    review_id,
    "--reviewer",
    "readability",
    ...repo.reply({ findings: [] }),
  );

  repo.git("switch", "work");
  repo.git("branch", "-m", "renamed");
  expect(await repo.attempt("status")).toMatchObject({ review_id, state: "validating" });
  repo.git("stash", "pop");
  repo.git("switch", "-c", "moved");
  expect(await repo.run(...repo.verification())).toMatchObject({ review_id, state: "approved" });
});

test("no other branch, name or layout gets an escalated change a new review", async ({
  repo,
  project,
}) => {
  project.write("new.js", numbered(10));
  const { review_id } = await repo.run("start");
  const escalated = await repo.says("readability", {
    findings: [severe({ causal_disposition: "unknown" })],
  });
  const decide = `change decide --review ${review_id}`;
  expect(escalated.reason).toContain("new.js");
  expect(escalated.next_step).toContain(decide);
  repo.git("switch", "--detach");
  repo.git("branch", "-D", "work");
  for (const [name, content] of [
    ["new.js", `${numbered(10)}padding\n`],
    ["new.js", numbered(3)],
    ["other.js", numbered(10, "  line")],
  ]) {
    project.write(name, content);
    expect((await repo.refused("CH17", "start")).next_step).toContain(decide);
    rmSync(project.path(name));
  }
  project.write("new.js", numbered(3));
  await repo.personDecides(review_id);
  await repo.approve();
});

test("taking a correction out again gets no second opinion", async ({ repo }) => {
  edit(repo, "a 2", "one\ntwo\nthree");
  const { review_id } = await repo.run("start");
  await repo.says("readability", { findings: [severe({ proof_refs: ["changed-hunk:a.js:3"] })] });
  await repo.run("forecast", "--lines", "2");
  repo.project.replace("a.js", "two", "fixed");
  await repo.run("corrected");
  await repo.says("validator", { results: [{ id: "readability-1-1", outcome: "passed" }] });
  await repo.run(...repo.verification());
  repo.project.replace("a.js", "fixed", "two");
  expect((await repo.refused("CH17", "start")).next_step).toContain(`decide --review ${review_id}`);
  await repo.personDecides(review_id);
  expect((await repo.run("start")).state).toBe("reviewing");
});

test("a refusal names the files, and the command that leads on", async ({ repo }) => {
  edit(repo, "a 2", "one");
  const { review_id, reviewers } = await repo.run("start");
  expect(stopped(repo, "commit", "-am", "Early")).toMatch(/Not reviewed: a\.js\.\n.*change submit/);
  const malformed = await repo.refused(
    "CH6",
    "submit",
    "--reviewer",
    "readability",
    ...repo.reply("Fine."),
  );
  expect(malformed.next_step).toContain(reviewers[0].packet);
  expect(malformed.next_step).toMatch(/change submit .*\n.*change not-run --reviewer readability/);
  await repo.says("readability", { findings: [] });
  edit(repo, "b 2", "late");
  expect(await repo.refused("CH11", ...repo.verification())).toMatchObject({
    message: expect.stringContaining("since the review: b.js."),
    next_step: expect.stringContaining(`change decide --review ${review_id}`),
  });
});

test("a failure of Git is reported as one, and never taken for a no", async ({ repo, project }) => {
  await commitReviewed(repo, "a 2", "one");
  await commitReviewed(repo, "a 9", "two");
  const lost = repo.git("rev-parse", "HEAD~");
  rmSync(project.path(`.git/objects/${lost.slice(0, 2)}/${lost.slice(2)}`));
  expect(await repo.attempt("status")).toMatchObject({
    state: "unverifiable",
    reason: expect.stringContaining(lost),
  });
  expect(await repo.attempt("gate", "pre-push")).toMatchObject({
    state: "deny",
    reason: expect.stringContaining(lost),
  });
});

test("an approval of commits by the first release still holds for them, and no later ones", async ({
  repo,
}) => {
  for (const line of ["a 2", "a 9"]) {
    edit(repo, line, `new ${line}`);
    repo.commitAll();
  }
  const { state_dir } = await repo.run("start", "--base", "main", "--committed-only");
  changeJsonFile(`${state_dir}/ledger.json`, (ledger) => {
    for (const field of ["branch", "isCarried", "hasMoved", "commitTrees"])
      delete ledger.steps[0].facts[0].settings[field];
    return ledger;
  });
  await repo.says("readability", { findings: [] });
  await repo.run(...repo.verification());
  expect(await repo.gate("pre-push")).toBe("allow 0");
  edit(repo, "b 2", "password");
  repo.commitAll();
  repo.git("revert", "HEAD");
  expect(await repo.gate("pre-push")).toBe("scope-changed 4");
});
