import { existsSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import spawn from "cross-spawn";
import { expect, test as base } from "../cli/fixtures";
import { Repo, severe } from "../support/gitProject";
import { CLI } from "../support/project";
import { Agent, filesUnder, finding } from "../support/protocol";
import { StandInAgent } from "../support/standInAgent";

const test = base.extend({
  claude: async ({ project }, use) => {
    test.skip(process.platform === "win32", "The stand-in is a script with a #! line.");
    const claude = new StandInAgent(project.base);
    project.env.PATH = claude.path;
    project.write("SPEC.md", "# Spec\n\nWe ship the ledger.\n");
    await use(claude);
  },
});

const WITH = ["--with", "claude"];
const TWO = ["--doc", "SPEC.md", "--reviewers", "rubric,comprehension"];
const PASS = "Score: 9/10\nPassed: yes\n\nIssues:\n";
const FAIL = `Score: 4/10\nPassed: no\n\nIssues:\n1. Which ledger?\n   Location: "the ledger"\n   Fixable now: yes\n`;
const complete = (...findings) => ({ status: "complete", findings });
const statuses = ({ reviewers }) => reviewers.map(({ name, status }) => `${name} ${status}`).sort();

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test("a cold read goes from nothing to a pass, and each next step is a run", async ({
  project,
  claude,
}) => {
  const author = new Agent(project, "cold-read", ["SPEC.md"]);
  claude.answers([{ reply: FAIL }]);
  expect(await author.run("run", ...WITH)).toMatchObject({
    state: "fixing",
    isolation: "full",
    reviewers: [{ status: "ran", bound: true, agent: "claude", model: "stand-in" }],
    basis: { seen: ["reader ran in claude on stand-in, with full isolation."], claimed: [] },
  });
  const [{ prompt, cwd }] = claude.calls;
  expect(prompt).toContain("3|We ship the ledger.");
  expect(prompt).not.toMatch(/token/i);
  expect(prompt).not.toContain(project.folder);
  await expect.poll(() => existsSync(cwd)).toBe(false);
  await author.refused("CR9", "run", ...WITH);

  project.replace("SPEC.md", "the ledger", "the sales ledger");
  const { next_step } = await author.run("fixed", "--summary", "Named it");
  expect(next_step).toMatch(/cold-read run .*SPEC\.md.* --with claude$/);
  claude.answers([{ reply: `${PASS}\nFixed since previous review: 1` }]);
  expect(await author.run("run", ...WITH)).toMatchObject({ state: "passed", mode: "rehydrated" });
  expect(claude.calls[1].prompt).toContain("Which ledger?");
  expect((await author.run("report")).report).toContain("full, enforced by doc-review");
  await author.run("run", ...WITH);
  expect(claude.calls).toHaveLength(2);
});

test("a path in an earlier reply or a document brings no file into a prompt", async ({
  project,
  claude,
}) => {
  const secret = project.write("notes.md", "Not for reviewers");
  const author = new Agent(project, "cold-read", ["SPEC.md"]);
  claude.answers([{ reply: `${secret}\n${FAIL}` }]);
  await author.run("run", ...WITH);
  project.write("SPEC.md", `# Spec\n${secret}\n`);
  await author.run("fixed", "--summary", "Done");
  await author.attempt("run", ...WITH);
  expect(claude.calls[1].prompt).toContain("Which ledger?");
  expect(claude.calls[1].prompt).not.toContain("Not for reviewers");
});

test("reviewers run side by side, and a killed run goes on without those that finished", async ({
  project,
  claude,
}) => {
  const author = new Agent(project, "goldfish", ["plan"]);
  claude.answers([
    { when: "# Rubric", reply: complete(finding("P1")), until: "rubric" },
    { reply: complete(), until: "never" },
  ]);
  const first = project.start("goldfish", "run", "plan", ...TWO, ...WITH);
  await expect.poll(() => claude.calls.length).toBe(2);
  claude.release("rubric");
  await expect.poll(() => first.output.stderr).toContain("rubric: reported 1 finding. (1 of 2)");
  expect((await author.attempt("status")).next_step).toContain("Its reviewers are running");
  expect(await author.attempt("run", ...WITH)).toMatchObject({ exit: 1, code: "already_running" });
  first.child.kill("SIGKILL");
  await first.done;
  await expect.poll(() => claude.calls.some(({ pid }) => isAlive(pid))).toBe(false);
  expect((await author.attempt("status")).next_step).toContain("goldfish run plan --with claude");

  claude.answers([{ reply: complete() }]);
  const resumed = await author.run("run", ...WITH);
  expect(statuses(resumed)).toEqual(["comprehension ran", "rubric ran"]);
  expect(resumed).toMatchObject({ round: 1, active_findings: 1 });
  expect(claude.calls.slice(2).map(({ prompt }) => prompt.split("\n")[0])).toEqual([
    "# Comprehension",
  ]);
  await expect.poll(() => claude.calls.map(({ cwd }) => cwd).filter(existsSync)).toEqual([]);
});

test("a goldfish round takes the author two commands", async ({ project, claude }) => {
  const author = new Agent(project, "goldfish", ["spec"]);
  claude.answers([
    { when: "# Rubric", once: true, reply: complete(finding("P1"), finding("P2")) },
    { reply: complete() },
  ]);
  await author.run("run", ...WITH);
  const checklist = claude.calls.find(({ prompt }) => prompt.startsWith("# Rubric")).prompt;
  expect(checklist).toMatch(/File "checklists\/SPEC\.md"\n\n```text\n# /);
  project.replace("SPEC.md", "ledger", "sales ledger");
  await author.run(
    "answer",
    "rubric-1-1",
    "rubric-1-2",
    "--as",
    "fix",
    "--applied",
    "--why",
    "Named it",
  );
  await author.run("run", ...WITH);
  expect(await author.run("run", ...WITH)).toMatchObject({ state: "converged", round: 3 });
  expect(claude.calls.at(-1).prompt).not.toContain("It is unclear");
});

for (const how of ["SIGINT", "SIGTERM", "disconnect"]) {
  test(`${how} ends the reviewers, who can be run later`, async ({ project, claude }) => {
    claude.answers([{ reply: PASS, until: "never" }]);
    const child = spawn(process.execPath, [CLI, "cold-read", "run", "SPEC.md", ...WITH], {
      ...{ cwd: project.folder, env: project.env, stdio: ["ignore", "pipe", "ignore", "ipc"] },
    });
    await expect.poll(() => claude.calls.length).toBe(1);
    if (how === "disconnect") child.disconnect();
    else child.kill(how);
    const reply = JSON.parse(Buffer.concat(await child.stdout.toArray()));
    expect(reply).toMatchObject({ code: "cancelled", reviewers: [{ status: "pending" }] });
    await expect.poll(() => isAlive(claude.calls[0].pid)).toBe(false);
    claude.answers([{ reply: PASS }]);
    expect(await project.cli("cold-read", "run", "SPEC.md", ...WITH)).toMatchObject({
      state: "passed",
    });
  });
}

for (const [cause, calls, prepare] of [
  ["missing-cli", 0, ({ project }) => (project.env.PATH = project.env.PATH.replace(/^.*:/, ""))],
  ["sign-in", 1, ({ claude }) => claude.answers([{ error: "Not logged in · Please run /login" }])],
  [
    "rate-limit",
    1,
    ({ claude }) => claude.answers([{ error: "You've hit your limit · resets 3pm" }]),
  ],
  ["too-large", 1, ({ claude }) => claude.answers([{ error: "Prompt is too long" }])],
  ["outdated-cli", 1, ({ claude }) => claude.answers([{ error: "unknown option '--safe-mode'" }])],
  ["failed", 2, ({ claude }) => claude.answers([{ error: "Overloaded" }])],
  ["timed-out", 2, ({ claude }) => claude.answers([{ reply: "", until: "never" }])],
]) {
  test(`${cause} is named, approves nothing, and does not end the review`, async ({
    project,
    claude,
  }) => {
    const repo = new Repo(project);
    project.write("src/a.js", "divide(0);\n");
    const onlyGit = new StandInAgent(join(project.base, "bare")).path;
    rmSync(join(onlyGit, "claude"));
    project.env.PATH = `${claude.path}:${onlyGit}`;
    prepare({ project, claude });
    const seconds = cause === "timed-out" ? "3" : "60";
    const failed = await repo.attempt("run", ...WITH, "--timeout", seconds);
    expect(failed).toMatchObject({
      exit: 1,
      code: "not_run",
      state: "reviewing",
      reviewers: [{ status: "not-run", cause }],
    });
    expect(failed.next_step).toContain("change run --with");
    expect(claude.calls).toHaveLength(calls);
    await repo.refused("CH11", "verify", "--check", "true");
    project.env.PATH = claude.path;
    claude.answers([{ reply: { findings: [] } }]);
    const again = await repo.run("run", ...WITH);
    expect(again).toMatchObject({ state: "validating", reviewers: [{ status: "ran" }] });
    expect(again.reviewers[0].cause).toBeUndefined();
  });
}

test("an input over the limit goes to no model, and a project's own claude is never run", async ({
  project,
  claude,
}) => {
  project.write("big.md", "Some words.\n".repeat(100_000));
  const [{ cause, why }] = (await project.cli("cold-read", "run", "big.md", ...WITH)).reviewers;
  expect([cause, why]).toEqual(["too-large", expect.stringContaining("the limit is 1000000")]);
  const own = new StandInAgent(project.folder);
  project.env.PATH = own.path;
  expect((await project.cli("cold-read", "run", "SPEC.md", ...WITH)).reviewers[0].cause).toBe(
    "missing-cli",
  );
  expect([...claude.calls, ...own.calls]).toEqual([]);
});

for (const [protocol, subject, good, ended] of [
  ["cold-read", ["SPEC.md"], PASS, "reviewing"],
  ["viewpoint", ["SPEC.md", "--viewpoint", "clarity"], complete(), "blocked"],
  ["goldfish", ["plan", "--doc", "SPEC.md", "--reviewers", "rubric"], complete(), "in-progress"],
  ["change", [], { findings: [] }, "escalated"],
]) {
  const bad = { status: "failed", reason: "I could not read it.", findings: [] };
  const start = (project) => {
    new Repo(project);
    project.write("a.js", "divide(0);\n");
    return new Agent(project, protocol, subject);
  };

  test(`${protocol} asks once more after a bad reply`, async ({ project, claude }) => {
    claude.answers([{ reply: bad, once: true }, { reply: good }]);
    expect((await start(project).run("run", ...WITH)).reviewers).toMatchObject([{ status: "ran" }]);
    expect(claude.calls.map(({ prompt }) => prompt.includes("was refused"))).toEqual([false, true]);
  });

  test(`${protocol} takes two bad replies for a reviewer that did not run`, async ({
    project,
    claude,
  }) => {
    claude.answers([{ reply: bad, once: true }, { reply: "" }]);
    expect(await start(project).attempt("run", ...WITH)).toMatchObject({
      exit: 1,
      state: ended,
      reviewers: [{ status: "not-run" }],
    });
    expect(claude.calls).toHaveLength(2);
  });

  test(`${protocol} says what it would send, and writes no review`, async ({ project, claude }) => {
    const preview = await start(project).run("run", ...WITH, "--dry-run");
    expect(preview).toMatchObject({
      state: "preview",
      agent: "claude",
      copy: protocol === "change",
    });
    expect(preview.files).toEqual(protocol === "change" ? ["SPEC.md", "a.js"] : ["SPEC.md"]);
    expect(filesUnder(project.base).filter((path) => path.endsWith("ledger.json"))).toEqual([]);
    expect(claude.calls).toEqual([]);
  });
}

test("a change's reviewers read a copy of the frozen tree, through to the refuter", async ({
  project,
  claude,
}) => {
  const repo = new Repo(project);
  for (const path of [
    "AGENTS.md",
    "src/CLAUDE.md",
    ".claude/settings.json",
    ".env",
    "deploy.pem",
    ".gitignore",
  ])
    project.write(path, "ignored.txt\n");
  symlinkSync(project.write("../outside.txt", "Outside"), project.path("link.txt"));
  repo.commitAll();
  project.write("ignored.txt", "Ignored");
  project.write("src/a.js", "one\ndivide(0);\n");
  await repo.run("start");
  project.write("src/a.js", "Changed since\n");
  claude.answers([
    {
      when: "refute",
      reply: { results: [{ id: "readability-1-1", outcome: "refuted", proof: "src/a.js:1" }] },
    },
    { reply: { findings: [severe({ evidence_class: "inferential" })] } },
  ]);
  expect(await repo.run("run", ...WITH)).toMatchObject({ state: "validating", round: 2 });
  const [{ files, prompt, args }] = claude.calls;
  expect(
    Object.keys(files)
      .filter((path) => path.startsWith("project/"))
      .sort(),
  ).toEqual(["project/.gitignore", "project/SPEC.md", "project/src/a.js"]);
  expect(files["project/src/a.js"]).toEqual({ text: "one\ndivide(0);\n", mode: 0o444 });
  expect(prompt).toContain("+divide(0);");
  expect(args).toContain("--tools=Read,Grep,Glob");
  project.write("src/a.js", "one\ndivide(0);\n");
  const { basis } = await repo.run("verify", "--check", "true");
  expect(basis.claimed).toEqual([]);
  expect(basis.seen).toContain("refuter ran in claude on stand-in, with full isolation.");
});

test("a copy has every file whole, whatever their number and size", async ({ project, claude }) => {
  const repo = new Repo(project);
  const sizes = [0, 1, 300_000, 2 ** 20, ...Array.from({ length: 700 }, (_, n) => n)];
  const texts = Object.fromEntries(
    sizes.map((size, n) => [`lib/${n % 7}/${n}.txt`, `\n${n}`.repeat(size).slice(0, size)]),
  );
  for (const [path, text] of Object.entries(texts)) project.write(path, text);
  project.write("lib/too-large.txt", "x".repeat(2 ** 20 + 1));
  repo.withChange();
  claude.answers([{ reply: complete() }]);
  await repo.run("run", ...WITH);
  const copied = Object.entries(claude.calls[0].files)
    .filter(([path]) => path.startsWith("project/lib/"))
    .map(([path, { text }]) => [path.replace("project/", ""), text]);
  expect(Object.fromEntries(copied)).toEqual(texts);
});

test("a large folder is read from a copy, and its secrets go to no model", async ({
  project,
  claude,
}) => {
  project.write("src/a.js", "small();\n");
  project.write("src/.env", "KEY=1\n");
  const author = new Agent(project, "viewpoint", ["src", "--viewpoint", "logic"]);
  claude.answers([{ reply: complete() }]);
  expect((await author.run("run", ...WITH)).state).toBe("quiet");
  project.write("src/b.js", "large();\n".repeat(40_000));
  await author.run("run", ...WITH);
  const [small, large] = claude.calls;
  expect(small.prompt).toContain("1|small();");
  expect(large.prompt).not.toContain("small();");
  expect(Object.keys(large.files)).toEqual(
    expect.arrayContaining(["project/src/a.js", "project/src/b.js"]),
  );
  expect(JSON.stringify(claude.calls)).not.toContain("KEY=1");
});

test("isolation is the least that a reviewer had, and a claim stays a claim", async ({
  project,
  claude,
}) => {
  const author = new Agent(project, "goldfish", ["plan"]);
  await author.run("start", ...TWO);
  await author.run("round", "--isolation", "full");
  await author.run("submit", "--reviewer", "rubric", ...author.reply(complete()));
  claude.answers([{ reply: complete(), start: { mcp_servers: [{ name: "notes" }] } }]);
  const { isolation, basis } = await author.run("run", ...WITH);
  expect(isolation).toBe("partial");
  expect(basis).toEqual({
    seen: [
      "comprehension ran in claude on stand-in, with partial isolation. It had the MCP server notes.",
    ],
    claimed: ["The reply of rubric is for this content.", "The reviewers' isolation was full."],
  });
  expect((await author.run("report")).report).toContain("partial, as claimed");
});

test("an agent in the home folder reviews a file that lies there too", async ({ project }) => {
  const claude = new StandInAgent(project.userHome);
  claude.answers([{ reply: PASS }]);
  project.env.PATH = claude.path;
  project.write(join(project.userHome, "plan.md"), "# Plan\n");
  const reply = await project.cliIn(project.userHome, "cold-read", "run", "plan.md", ...WITH);
  expect(reply.state).toBe("passed");
});
