import { chmodSync, rmSync } from "node:fs";
import { delimiter, join as joinPath } from "node:path";
import { expect, test as base } from "../cli/fixtures";
import { numbered, Repo, severe } from "../support/gitProject";
import { decide, filesUnder } from "../support/protocol";

const test = base.extend({ repo: ({ project }, use) => use(new Repo(project).withChange()) });

const [ALLOW, CHANGED, DENY] = ["allow 0", "scope-changed 4", "deny 4"];
const script = (project, path, body) =>
  chmodSync(project.write(path, `#!/bin/sh\n${body}\n`), 0o755);

test("one byte, an unstaged change or an edited receipt stops a gate", async ({
  repo,
  project,
}) => {
  project.write("src/new.js", "new\n");
  expect(await repo.gate("post-apply")).toBe(DENY);
  await repo.run("start");
  expect(await repo.gate("post-apply")).toBe(DENY);
  await repo.approve();
  const before = filesUnder(project.path(".git"));
  expect([await repo.gate("post-apply"), await repo.gate("pre-commit")]).toEqual([ALLOW, CHANGED]);
  project.write("src/new.js", "nEw\n");
  expect([await repo.gate("post-apply"), await repo.standing()]).toEqual([CHANGED, CHANGED]);
  expect(filesUnder(project.path(".git"))).toEqual(before);
  project.write("src/new.js", "new\n");
  repo.git("add", "--all");
  expect(await repo.gate("pre-commit")).toBe(ALLOW);

  const [evidence] = filesUnder(joinPath(repo.last.state_dir, "copies"));
  for (const [name, from, to] of [
    ["receipt.json", "standard", "low"],
    ["ledger.json", "{", ""],
    [`copies/${evidence}`, "12", "13"],
  ]) {
    const [file, whole] = [joinPath(repo.last.state_dir, name), repo.stored(name)];
    project.replace(file, from, to);
    expect(await repo.gate("pre-commit"), name).toBe(DENY);
    project.write(file, whole);
  }
});

test("push and pull request also match the base, and ask the remote", async ({ repo, project }) => {
  repo.git("checkout", "-b", "work");
  repo.commitAll();
  project.write("src/b.js", "b\n");
  await repo.approve();
  repo.commitAll();
  expect(await repo.gate("pre-push")).toBe(CHANGED);
  await repo.approve("--base", "main", "--committed-only");
  project.write("src/c.js", "c\n");
  await repo.approve();
  repo.commitAll();
  expect([await repo.gate("pre-push"), await repo.gate("pre-pr")]).toEqual([ALLOW, DENY]);
  expect(repo.git("ls-remote", "origin", "work")).toBe("");
  repo.git("push", "origin", "work");
  expect(await repo.gate("pre-pr")).toBe(ALLOW);
  rmSync(project.path("../remote.git"), { recursive: true });
  expect([await repo.gate("pre-push"), await repo.gate("pre-pr")]).toEqual([DENY, DENY]);
});

test("a release needs a receipt, or protected main with CI proven", async ({ repo, project }) => {
  test.skip(process.platform === "win32", "The stand-in for gh is a shell script.");
  repo.commitAll();
  for (const tag of ["v1.1.0", "v2.0.0"]) repo.git("tag", tag);
  const sha = repo.git("rev-parse", "HEAD");
  project.env.PATH = project.path("../bin") + delimiter + process.env.PATH;
  const github = (isProtected, conclusion) =>
    script(
      project,
      "../bin/gh",
      `case "$2" in
      */branches/main) echo '${JSON.stringify({ protected: isProtected, commit: { sha } })}';;
      */${sha}/check-runs*) echo '${JSON.stringify({ total_count: 1, check_runs: [{ head_sha: sha, conclusion }] })}';;
      */${sha}/status) echo '{"state":"pending","total_count":0}';;
      *) exit 1;; esac`,
    );
  const release = (...flags) => repo.gate("release", "--tag", "v1.1.0", ...flags);
  github(true, "success");
  expect(await release()).toBe(DENY);
  repo.git("push", "origin", "main");
  expect([
    await release(),
    await release("--post-incident"),
    await repo.gate("release", "--tag", "v2.0.0"),
  ]).toEqual([ALLOW, DENY, DENY]);
  for (const arrange of [
    () => github(false, "success"),
    () => github(true, null),
    () => script(project, "../bin/gh", "exit 4"),
  ]) {
    arrange();
    expect(await release()).toBe(DENY);
  }
  github(true, "success");
  await repo.run("start", "--base", "HEAD~", "--committed-only");
  expect(await release()).toBe(DENY);
  await repo.approve("--base", "HEAD~", "--committed-only");
  expect(await repo.gate("release", "--tag", "v2.0.0")).toBe(ALLOW);
});

test("change commit runs each hook once, and a formatter stops it", async ({ repo, project }) => {
  await repo.approve();
  const log = (name) => `echo ${name} >> ../hooks.log`;
  script(project, ".git/hooks/pre-commit", "echo tidy >> src/a.js; git add src/a.js");
  for (const name of ["commit-msg", "post-commit"])
    script(project, `.git/hooks/${name}`, log(name));
  const head = repo.git("rev-parse", "HEAD");
  await repo.refused("CH16", "commit", "--", "-anm", "Skip");
  expect(await repo.attempt("commit", "--", "-am", "Formatted")).toMatchObject({
    state: "scope-changed",
    exit: 4,
  });
  expect(repo.git("rev-parse", "HEAD")).toBe(head);

  project.write("src/a.js", numbered(13));
  script(project, ".git/hooks/pre-commit", log("pre-commit"));
  await repo.run("install-hooks");
  expect(await repo.run("commit", "--", "-am", "-n is only a message")).toMatchObject({
    state: "allow",
  });
  expect(project.read("../hooks.log")).toBe("pre-commit\ncommit-msg\npost-commit\n");
  expect(repo.git("rev-parse", "HEAD~", "origin/main")).toBe(`${head}\n${head}`);
});

test("a commit that does not end as approved shuts the gates until a person looks", async ({
  repo,
  project,
  join,
}) => {
  project.write("README.md", "About\n");
  await repo.approve();
  repo.git("add", "--all");
  script(
    project,
    ".git/hooks/post-commit",
    "rm .git/hooks/post-commit; git rm -q --cached README.md; git commit -q --no-verify --amend --no-edit",
  );
  expect(await repo.attempt("commit", "--", "-m", "Swapped")).toMatchObject({ state: "deny" });
  expect([await repo.gate("post-apply"), await repo.standing()]).toEqual([
    DENY,
    "commit-unfinished 3",
  ]);
  await decide(await join("README.md"), "recovered", "recovered", "Looked at HEAD");
  expect(await repo.gate("post-apply")).toBe(ALLOW);
});

test("installed hooks follow core.hooksPath, run after the existing ones, and can be undone", async ({
  repo,
  project,
}) => {
  repo.git("config", "core.hooksPath", "../my hooks");
  for (const name of ["pre-commit", "pre-push"])
    script(
      project,
      `../my hooks/${name}`,
      `echo "$(basename "$0") $(wc -l | tr -d ' ')" >> ../hooks.log; exit 0`,
    );
  const own = project.read("../my hooks/pre-push");
  for (let times = 0; times < 2; times++) await repo.run("install-hooks");
  expect(repo.tryGit("commit", "-am", "Unreviewed")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("No review has approved"),
  });
  await repo.approve();
  repo.git("commit", "-am", "Reviewed");
  repo.git("push");
  project.write("src/a.js", "sneaked\n");
  repo.commitAll();
  expect(repo.tryGit("push")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("scope-changed"),
  });
  expect(project.read("../hooks.log")).toBe("pre-commit 0\npre-commit 0\npre-push 1\npre-push 1\n");

  await repo.run("install-hooks", "--undo");
  expect([filesUnder(project.path("../my hooks")), project.read("../my hooks/pre-push")]).toEqual([
    ["pre-commit", "pre-push"],
    own,
  ]);
});

test("commits that cancel out still need a review, which may correct them uncommitted", async ({
  repo,
  project,
}) => {
  repo.commitAll();
  project.write("src/a.js", numbered(3));
  repo.commitAll();
  project.write("src/a.js", numbered(9));
  await repo.approve();
  repo.commitAll();
  expect(await repo.gate("pre-push")).toBe(CHANGED);

  await repo.run("install-hooks");
  repo.git("push", "origin", "origin/main:refs/heads/copy");
  await repo.run("start", "--base", "origin/main", "--committed-only", "--judgment");
  await repo.says("judge-a", { findings: [severe()] });
  await repo.says("judge-b", { findings: [] });
  project.write("src/a.js", numbered(8));
  await repo.run("corrected");
  for (const judge of ["judge-a", "judge-b"])
    await repo.says(judge, { results: [{ id: "judge-a-1-1", outcome: "verified" }] });
  await repo.run(...repo.verification());
  repo.git("commit", "-am", "Corrected");
  repo.git("push");
});

test("an existing hook that looks for its own file still stops a commit", async ({
  repo,
  project,
}) => {
  await repo.approve();
  const hook =
    '#!/usr/bin/env bash\nif [[ "${BASH_SOURCE[0]}" == "$0" ]]; then echo Mine >&2; exit 1; fi\n';
  chmodSync(project.write(".git/hooks/pre-commit", hook), 0o755);
  await repo.run("install-hooks");
  expect(repo.tryGit("commit", "-am", "Approved")).toMatchObject({ status: 1, stderr: "Mine\n" });
});
