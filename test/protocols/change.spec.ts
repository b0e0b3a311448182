import { chmodSync, readFileSync, rmSync } from "node:fs";
import { expect, test as base } from "../cli/fixtures";
import { numbered, Repo, severe } from "../support/gitProject";
import { decide, filesUnder } from "../support/protocol";

const test = base.extend({ repo: ({ project }, use) => use(new Repo(project)) });

const results = (outcome, ...ids) => ({
  results: ids.map((id) => ({ id, outcome, proof: "src/a.js:2" })),
});

/** Ends the review as if it had never begun, so that one repository serves several cases. */
const forget = (repo) => rmSync(repo.project.path(".git/doc-review/change"), { recursive: true });

test("the scope comes from Git, which is left as it was", async ({ repo, project }) => {
  repo.git("config", "core.autocrlf", "true");
  for (const name of ["old.js", "gone.js", "crlf.js"]) project.write(name, numbered(20, name));
  repo.commitAll();
  repo.git("mv", "old.js", "new name é.js");
  rmSync(project.path("gone.js"));
  project.write("crlf.js", numbered(21, "crlf.js").replaceAll("\n", "\r\n"));
  project.write("-it's 100% [new].js", numbered(4));
  project.write("logo.png", Buffer.from([0, 1, 10, 2]));
  project.write("testdata/golden/out.js", numbered(500));
  const snapshot = () => [
    readFileSync(project.path(".git/index")),
    filesUnder(project.path(".git/objects")),
  ];
  const before = snapshot();
  const started = await repo.run("start");
  expect(started).toMatchObject({ lines: 25, budget: 13, files: 7, tier: "standard" });
  expect(snapshot()).toEqual(before);
  expect(repo.stored("change.patch")).toContain("rename to new name é.js");
  expect(await repo.run("start")).toEqual(started);
  expect(await repo.attempt("start", "--tier", "low")).toMatchObject({ code: "usage" });
});

test("a first commit, a linked work tree and a submodule; no repository, and mid-merge", async ({
  repo,
  project,
}) => {
  expect(await project.cliIn(project.userHome, "change", "start")).toMatchObject({
    code: "not_a_repository",
  });
  await repo.refused("CH1", "start");
  project.write("README.md", "About\n");
  expect(await repo.run("start")).toMatchObject({ tier: "low", lenses: [], state: "validating" });
  await repo.run("verify");
  repo.commitAll();
  repo.git("push", "origin", "main");

  repo.git("worktree", "add", "-b", "side", "../linked");
  repo.git(
    "-C",
    "../linked",
    "-c",
    "protocol.file.allow=always",
    "submodule",
    "add",
    "../remote.git",
    "vendor",
  );
  expect(await project.cliIn(project.path("../linked"), "change", "start")).toMatchObject({
    tier: "standard",
    files: 2,
    state: "reviewing",
  });
  expect(await repo.standing()).toBe("approved 0");
  repo.git("-C", "../linked", "commit", "-m", "Side");
  repo.git("merge", "--no-ff", "--no-commit", "side");
  expect((await repo.refused("CH17", "start")).message).toContain("linked");
});

test("the tier and the lenses follow from the files", async ({ repo, project }) => {
  project.write("mode.md", "Text\n");
  project.write(".gitattributes", "hidden.js -diff\n");
  repo.commitAll();
  const all = "high risk,resilience,reliability,readability";
  for (const [name, expected, content = "x\n"] of [
    ["big.md", all, numbered(401)],
    ["hidden.js", all, numbered(401)],
    ["tools/run", all, "#!/usr/bin/env bash\n"],
    ["src/authService.js", all],
    ["util.js", all, 'execSync("rm -rf " + q);\n'],
    ["my é.py", all, "subprocess.run(q, shell=True)\n"],
    ["match.js", "standard readability", "pattern.exec(q);\n"],
    ["calls.md", "low ", "Call execSync(q).\n"],
    ["web/package-lock.json", "standard risk", numbered(1000, "execa(")],
    ["docs/data-loss.md", all],
    ["docs/author.md", "low ", numbered(400)],
    ...["AGENTS.md", "prompts/a.md", "openspec/a.md", "a.mdx", "mode.md"].map((each) => [
      each,
      "standard readability",
    ]),
    ["deploy/requirements.txt", "standard risk"],
    ["migrations/a.test.js", "standard resilience"],
    ["api/a.js", "standard reliability"],
  ]) {
    if (name !== "mode.md") project.write(name, content);
    else chmodSync(project.path(name), 0o755);
    const { tier, lenses, budget, lines } = await repo.run("start");
    expect([`${tier} ${lenses}`, budget], name).toEqual([
      expected,
      Math.min(200, Math.ceil(lines / 2)),
    ]);
    forget(repo);
    repo.git("clean", "-fd");
    repo.git("checkout", ".");
  }
});

test("a change that is reviewed, corrected and verified gets a receipt", async ({
  repo,
  project,
}) => {
  repo.withChange();
  project.write("src/new.js", "new\n");
  await repo.run("start", "--policy", project.write("../policy.md", "Never divide."));
  expect(repo.packet("readability")).toContain("Never divide.");
  await repo.refused("CH11", ...repo.verification());
  await repo.refused(
    "CH6",
    "submit",
    "--reviewer",
    "readability",
    ...repo.reply({ findings: [severe({ severity: "HIGH" })] }),
  );
  const inferred = severe({ evidence_class: "inferential" });
  await repo.says("readability", {
    findings: [
      severe(),
      inferred,
      inferred,
      severe({ causal_disposition: "pre-existing" }),
      severe({ severity: "WARNING" }),
    ],
  });
  const [one, two, three] = [1, 2, 3].map((n) => `readability-1-${n}`);
  expect(repo.packet("refuter").match(/readability-1-\d/g)).toEqual([two, three]);
  await repo.refused("EN2", "submit", "--reviewer", "readability", ...repo.reply({ findings: [] }));
  const refuted = {
    results: [...results("corroborated", two).results, ...results("refuted", three).results],
  };
  expect((await repo.says("refuter", refuted)).state).toBe("correction-required");

  await repo.refused("CH9", "forecast", "--lines", "0");
  project.replace("src/a.js", "line 1\n", "fixed\n");
  await repo.refused("CH9", "forecast", "--lines", "2");
  await repo.refused("CH9", "corrected");
  project.write("src/a.js", numbered(13));
  await repo.run("forecast", "--lines", "2");
  project.replace("src/a.js", "line 1\n", "fixed\n");
  project.write("src/other.js", "strayed\n");
  await repo.refused("CH9", "corrected");
  repo.git("checkout", "src/other.js");
  rmSync(project.path("src/new.js"));
  await repo.refused("CH9", "corrected");
  project.write("src/new.js", "new\n");
  await repo.run("corrected");
  await repo.refused("CH9", "corrected");
  expect((await repo.says("validator", results("passed", one, two))).state).toBe("validating");

  await repo.refused("CH11", "verify");
  project.write("src/late.js", "");
  await repo.refused("CH11", ...repo.verification());
  rmSync(project.path("src/late.js"));
  const { revision } = await repo.run(...repo.verification());
  repo.git("add", "--all");
  const hash = expect.stringMatching(/^[0-9a-f]{64}$/);
  expect(JSON.parse(repo.stored("receipt.json"))).toMatchObject({
    ...{
      revision,
      base: repo.git("rev-parse", "HEAD"),
      final_tree: repo.git("write-tree"),
      corrected_ids: [one, two],
      lines: 11,
      budget: 6,
    },
    ...{
      hash,
      paths_hash: hash,
      untracked_hash: hash,
      policy_hash: hash,
      fix_diff_hash: hash,
      evidence_hash: hash,
    },
  });
  await repo.refused("CH17", ...repo.verification("failed"));
  expect((await repo.run("report")).report).toMatch(/Follow-ups\s+- \*\*readability-1-4/);
});

test("all that is in doubt escalates", async ({ repo, project }) => {
  repo.withChange();
  const ID = "readability-1-1";
  const lens = (more?) => repo.says("readability", { findings: [severe(more)] });
  const refuter = (result) => () =>
    lens({ evidence_class: "inferential" }).then(() => repo.says("refuter", result));
  const correct = async (lines) => {
    await lens();
    await repo.run("forecast", "--lines", "1");
    project.write("src/a.js", numbered(13 + lines));
    return repo.run("corrected");
  };
  for (const [why, play] of [
    ["is unknown", () => lens({ causal_disposition: "unknown" })],
    ["is weak", () => lens({ proof_refs: ["changed-hunk:src/other.js:1"] })],
    ["prefixed", () => lens({ proof_refs: ["trust me"] })],
    ["inconclusive", refuter(results("inconclusive", ID))],
    ["exactly once", refuter(results("refuted", ID, ID))],
    ["forecast of 6", () => lens().then(() => repo.run("forecast", "--lines", "6"))],
    ["has 6 lines", () => correct(6)],
    ["did not clear", () => correct(5).then(() => repo.says("validator", results("failed", ID)))],
    [
      "added findings",
      () =>
        correct(1).then(() =>
          repo.says("validator", { ...results("passed", ID), findings: [severe()] }),
        ),
    ],
    [
      "verification failed",
      () =>
        repo
          .says("readability", { findings: [] })
          .then(() => repo.run(...repo.verification("failed"))),
    ],
  ]) {
    project.write("src/a.js", numbered(13));
    await repo.run("start");
    expect(await play()).toMatchObject({
      state: "escalated",
      reason: expect.stringContaining(why),
    });
    forget(repo);
  }
});

test("only a person abandons a review or authorises a successor", async ({
  repo,
  project,
  join,
}) => {
  repo.withChange();
  project.write("README.md", "One\n");
  const person = await join("README.md");
  await repo.run("start");
  project.write("README.md", "Two\n");
  await repo.refused("CH17", "start");
  await decide(person, "abandoned", "abandoned", "Wrong approach");
  await repo.run("start");
  await repo.run("not-run", "--reviewer", "readability", "--why", "Timed out");
  expect(await repo.standing()).toBe("escalated 3");
  repo.git("worktree", "add", "-b", "side", "../linked");
  for (const name of ["README.md", "src/a.js"])
    project.write(`../linked/${name}`, project.read(name));
  expect(await project.cliIn(project.path("../linked"), "change", "start")).toMatchObject({
    rule: "CH17",
  });
  project.write("README.md", "Three\n");
  await repo.refused("CH17", "start");
  await decide(person, "successor", "successor", "Try once more");
  await repo.approve();
});

test("two blind judges, and at most two rounds of fixes", async ({ repo, project }) => {
  repo.withChange();
  const ID = "judge-a-1-1";
  const judged = async () => {
    project.write("src/a.js", numbered(13));
    expect(await repo.run("start", "--judgment")).toMatchObject({ lenses: [], budget: null });
    await repo.says("judge-a", { findings: [severe({ causal_disposition: "pre-existing" })] });
    expect(repo.packet("judge-b")).not.toContain("divides");
    expect((await repo.says("judge-b", { findings: [] })).state).toBe("correction-required");
  };
  const round = async (lines, a, b) => {
    project.write("src/a.js", numbered(lines));
    await repo.run("corrected");
    expect(repo.packet("judge-b")).toMatch(/fix-\d\.patch[^]*divides/);
    await repo.says("judge-a", a);
    return (await repo.says("judge-b", b)).state;
  };
  const [verified, still] = [results("verified", ID), results("regression", ID)];
  await judged();
  await repo.refused("JD1", "forecast", "--lines", "1");
  expect([await round(300, verified, still), await round(14, verified, verified)]).toEqual([
    "correction-required",
    "validating",
  ]);
  expect((await repo.run(...repo.verification())).state).toBe("approved");
  forget(repo);
  await judged();
  expect([await round(14, still, still), await round(15, still, verified)]).toEqual([
    "correction-required",
    "escalated",
  ]);
  forget(repo);
  await judged();
  expect(await round(14, verified, results("verified"))).toBe("escalated");
});

test("a reviewer that failed gets one retry, and is never an approval (CH6)", async ({
  repo,
  project,
}) => {
  project.write("src/a.js", numbered(20));
  const { reviewers } = await repo.run("start");
  const submit = (reply) => ["submit", "--reviewer", reviewers[0].name, ...repo.reply(reply)];
  const first = await repo.refused("CH6", ...submit({ status: "failed", findings: [] }));
  expect(first.message).toContain("one retry");
  expect(
    await repo.attempt(...submit('I could not read the patch.\n{"findings": []}')),
  ).toMatchObject({ exit: 1, rule: "CH6", state: "escalated" });
  expect((await repo.attempt("status")).reviewers[0]).toMatchObject({
    status: "not-run",
    why: expect.stringContaining("could not read the patch"),
  });
});

test("a policy can set a least budget, and let a correction add a test (CH2, CH9)", async ({
  repo,
  project,
}) => {
  const start = (policy) => ["start", "--policy", project.write("../policy.md", policy)];
  project.write("src/a.js", numbered(2));
  await repo.refused("CH2", ...start("Least budget: plenty"));
  const policy = "Be strict.\r\n\r\n- **Least budget:** 20 lines\r\n- New tests: yes\r\n";
  expect(await repo.run(...start(policy))).toMatchObject({ lines: 2, budget: 20 });
  await repo.says("readability", { findings: [severe()] });
  await repo.run("forecast", "--lines", "12");
  project.write("src/a.js", numbered(3));
  project.write("src/a.test.js", numbered(10));
  project.write("src/latest.js", "x\n");
  expect((await repo.refused("CH9", "corrected")).message).toContain("back: src/latest.js.");
  rmSync(project.path("src/latest.js"));
  await repo.run("corrected");
  await repo.says("validator", results("passed", "readability-1-1"));
  await repo.run(...repo.verification());
  repo.git("add", "--all");
  expect(await repo.run("gate", "pre-commit")).toMatchObject({ state: "allow" });
});

test("a receipt keeps a check that was run apart from an outcome that was claimed (CH11)", async ({
  repo,
  project,
}) => {
  const reviewed = async () => {
    await repo.run("start", "--isolation", "none");
    await repo.says("readability", {
      findings: [],
      token: /reply-\w+/.exec(repo.packet("readability"))[0],
    });
  };
  const token = "The reply of readability has its packet's token.";
  const isolation = "The reviewers' isolation was none.";
  const check = (code) => ["--check", `node ${project.write("../check.js", code)}`];
  repo.withChange();
  await reviewed();
  expect((await repo.run(...repo.verification())).basis).toEqual({
    seen: [token],
    claimed: ["The tests passed.", isolation],
  });
  expect((await repo.run("report")).report).toMatch(
    /Only claimed by the agent\s+- The tests passed/,
  );

  forget(repo);
  await reviewed();
  await repo.refused("CH11", "verify", ...check('require("fs").writeFileSync("made.js", "")'));
  rmSync(project.path("made.js"));
  await repo.run("verify", ...check(""));
  expect(JSON.parse(repo.stored("receipt.json")).basis).toEqual({
    seen: [expect.stringMatching(/^This check passed: node /), token],
    claimed: [isolation],
  });
  expect(await repo.gate("post-apply")).toBe("allow 0");

  forget(repo);
  await reviewed();
  expect((await repo.run("verify", ...check("process.exit(1)"))).state).toBe("escalated");
});
