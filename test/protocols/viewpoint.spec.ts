import { execFileSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { expect, test as base } from "../cli/fixtures";
import { Agent, decide, filesUnder } from "../support/protocol";

const CHARTER = ["--charter", "logic.md"];
const LOGIC = ["--viewpoint", "logic", ...CHARTER];
/** It fails while the code says BROKEN, and leaves a mark for each run. */
const CHECK = ["--check", "node ../check.js"];

const test = base.extend({
  agent: async ({ project }, use) => {
    project.write("src/a.js", "one\ntwo\n");
    project.write("src/README.md", "About\n");
    project.write("other.js", "other\n");
    project.write(
      "../check.js",
      'fs = require("fs"); fs.appendFileSync("../runs", "x"); process.exit(+fs.readFileSync("src/a.js", "utf8").includes("BROKEN"))',
    );
    await use(new Agent(project, "viewpoint", ["src"]));
  },
});

const defect = (more = {}) => ({
  location: "src/a.js:1",
  defect: "Off by one.",
  evidence: "At 0.",
  minimal_fix: "Use <=.",
  ...more,
});
const by = (reviewer, family = "gpt") => [
  "--reviewer",
  reviewer,
  "--family",
  family,
  "--fixer-family",
  "claude",
];

async function cycle(agent, ...findings) {
  await agent.run("round", ...by(`agent-${agent.last.round + 1}`));
  return agent.run("submit", ...agent.reply({ findings }));
}

async function fix(agent, id, edit) {
  await agent.run("fix", id);
  edit();
  return agent.run("fixed", id);
}

test("what cannot be reviewed is refused, and nothing is written", async ({ agent, project }) => {
  chmodSync(project.write("locked.js", ""), 0o444);
  const before = filesUnder(project.folder);
  for (const artifact of [
    "missing.js",
    "https://example.com/a.js",
    "git@example.com:a/b",
    "locked.js",
  ]) {
    expect(
      await new Agent(project, "viewpoint", [artifact]).refused("VP1", "start", ...LOGIC),
    ).toMatchObject({ state: "blocked" });
  }
  for (const viewpoints of [
    [],
    ["--viewpoint", "logic,security"],
    ["--viewpoint", "logic", "--viewpoint", "speed"],
  ]) {
    await agent.refused("VP1", "start", ...viewpoints, ...CHARTER);
  }
  await new Agent(project, "viewpoint", ["other.js"]).refused(
    "VP1",
    "start",
    ...LOGIC,
    "--report",
    "src/README.md",
  );
  await agent.refused("VP3", "start", "--viewpoint", "logic");
  const partial = project.write(
    "../charter.md",
    "Name: logic\nExamined: paths\nOwnership: the agent's",
  );
  expect(
    (await agent.refused("VP3", "start", "--viewpoint", "logic", "--charter", partial)).message,
  ).toContain("what is ignored");
  expect([filesUnder(project.folder), filesUnder(project.home)]).toEqual([before, []]);
});

test("each cycle needs a new reviewer, and one that has only questions passes", async ({
  agent,
  project,
}) => {
  expect(await agent.run("start", ...LOGIC)).toMatchObject({
    verification: "reviewer-verified only",
  });
  await cycle(agent, defect({ category: "logic (boundary problem)" }));
  await agent.run("unresolved", "reviewer-1-1", "--why", "It is right as it is");
  expect(await agent.standing()).toBe("reviewing 2");
  await agent.refused("VP4", "round", ...by("agent-1"));
  expect(await agent.run("round", ...by("agent-2", "Claude"))).toMatchObject({
    family: "Claude (same-family)",
  });
  expect(agent.packet("reviewer")).toContain("What is examined");
  expect(agent.packet("reviewer")).not.toContain("Off by one");

  const lacking = agent.reply({ findings: [defect({ evidence: undefined })] });
  expect((await agent.refused("VP5", "submit", ...lacking)).message).toContain(
    "findings[0].evidence is missing",
  );
  await agent.run(
    "submit",
    ...agent.reply({
      findings: [{ owner: "human" }, { in_scope: false }, { category: "taste" }].map(defect),
    }),
  );
  await agent.refused("VP5", "fix", "reviewer-2-1");
  expect(await agent.standing()).toBe("quiet 0");
  expect(project.read("src.logic-review.md")).toMatch(
    /quiet.*reviewer-verified only[^]*same-family[^]*## Questions[^]*## Unresolved/,
  );
  project.write("src/new.js", "");
  expect(await agent.attempt("status")).toMatchObject({ state: "reviewing", stale: true });
});

for (const inGit of [false, true]) {
  test(`fixes are checked, reverted and rejected, ${inGit ? "in" : "out of"} Git`, async ({
    agent,
    project,
    join,
  }) => {
    if (inGit) {
      execFileSync("git", ["init", "-q"], { cwd: project.folder });
      project.write("src/.gitignore", "*.log\n");
      project.write("src/mine.log", "ignored");
    }
    chmodSync(project.write("src/run.sh", Buffer.from([0, 255])), 0o755);
    symlinkSync("a.js", project.path("src/link.js"));
    const state = () => [
      filesUnder(project.path("src")),
      project.read("src/a.js"),
      statSync(project.path("src/run.sh")).mode,
      readlinkSync(project.path("src/link.js")),
    ];
    const baseline = state();
    await agent.run("start", ...LOGIC, ...CHECK);
    await agent.run("start", ...LOGIC, ...CHECK);
    expect(project.read("../runs")).toBe("x");

    await cycle(agent, defect(), defect(), defect());
    await agent.refused("VP6", "fixed", "reviewer-1-1");
    await agent.run("fix", "reviewer-1-1");
    await agent.refused("VP6", "fix", "reviewer-1-2");
    await agent.refused("VP6", "fixed", "reviewer-1-1");
    project.replace("src/a.js", "one", "BROKEN");
    await agent.run("fixed", "reviewer-1-1");
    expect(state()).toEqual(baseline);
    expect(agent.stored("patches/reviewer-1-1.patch")).toContain("+BROKEN");

    await fix(agent, "reviewer-1-2", () => project.replace("src/a.js", "two", "BROKEN"));
    expect(state()).toEqual(baseline);
    await agent.refused("VP7", "round", ...by("agent-2"));
    const { findings } = await fix(agent, "reviewer-1-3", () => {
      project.replace("src/a.js", "one", "1");
      project.write("src/deep/added.js", "");
      for (const name of ["run.sh", "link.js", ".gitignore"])
        rmSync(project.path(`src/${name}`), { force: true });
    });
    expect(findings.map(({ state, history }) => [state, history.at(-1)])).toEqual([
      ["unresolved", expect.stringContaining("check failed")],
      ["unresolved", expect.stringContaining("check failed")],
    ]);
    project.replace("src/a.js", "two", "BROKEN");
    await agent.refused("VP6", "round", ...by("agent-2"));

    const runs = project.read("../runs");
    await decide(await join("src/README.md"), "review", "reject");
    expect([...state(), project.read("../runs")]).toEqual([...baseline, runs]);
    expect(await agent.standing()).toBe("reverted 4");
  });
}

test("a spent budget, a fix that did not hold, or a failed reviewer ends it, with fixes kept", async ({
  project,
}) => {
  project.write("other.js", "other");
  const endings = {
    budget: [
      "non-converged 4",
      async (agent) => {
        await cycle(agent, defect());
        await agent.run("unresolved", "reviewer-2-1", "--why", "No");
      },
    ],
    again: [
      "non-converged 4",
      async (agent) => {
        await cycle(agent, defect(), defect());
        await agent.refused("VP9", "link", "reviewer-2-1", "--repeats", "reviewer-2-2");
        await agent.run("link", "reviewer-2-1", "--repeats", "reviewer-1-1");
      },
    ],
    failed: [
      "blocked 4",
      async (agent) => {
        await agent.run("round", ...by("agent-2"));
        await agent.run("submit", ...agent.reply('Sorry. {"status": "failed"} That is all.'));
      },
    ],
  };
  for (const [name, [standing, end]] of Object.entries(endings)) {
    const agent = new Agent(project, "viewpoint", ["other.js", "--viewpoint", name]);
    await agent.run("start", ...CHARTER, "--budget", "2");
    await cycle(agent, defect());
    await fix(agent, "reviewer-1-1", () => project.write("other.js", name));
    await end(agent);
    await agent.refused("VP9", "round", ...by("agent-3"));
    expect([await agent.standing(), project.read("other.js")]).toEqual([standing, name]);
    expect(existsSync(project.path(`other.js.${name}-review.md`))).toBe(true);
  }
});

test("after a fix that failed, the checks must run again", async ({ agent, project }) => {
  execFileSync("git", ["init", "-q"], { cwd: project.folder });
  await agent.run(
    "start",
    ...LOGIC,
    "--check",
    `node -e "process.exit(fs.readFileSync('other.js').length - 6)"`,
  );
  await cycle(agent, defect());
  await fix(agent, "reviewer-1-1", () => {
    project.write("src/.gitignore", "README.md\n");
    project.write("src/README.md", "Typed meanwhile\n");
    project.write("other.js", "now broken");
  });
  expect(agent.stored("patches/reviewer-1-1.patch")).toContain("+Typed meanwhile");
  await agent.refused("VP6", "round", ...by("agent-2"));
  rmSync(project.path("src"), { recursive: true });
  await agent.refused("VP1", "round", ...by("agent-2"));
});

const TEXT = Array.from({ length: 20 }, (_, n) => `line ${n + 1}.\r\n`).join("");
const at = (line) => defect({ location: `src/a.js:${line}` });

test("what is written elsewhere during a good fix is named, and the fix is kept (VP6)", async ({
  agent,
  project,
}) => {
  await agent.run("start", ...LOGIC, ...CHECK);
  await cycle(agent, defect(), defect());
  await fix(agent, "reviewer-1-1", () => {
    project.replace("src/a.js", "one", "1");
    utimesSync(project.path("other.js"), 1, 1);
  });
  await fix(agent, "reviewer-1-2", () => {
    project.replace("src/a.js", "two", "2");
    project.write("other.js", "Typed meanwhile");
  });
  expect(agent.last.findings).toEqual([]);
  expect(["src/a.js", "other.js"].map((name) => project.read(name))).toEqual([
    "1\n2\n",
    "Typed meanwhile",
  ]);
  expect((await cycle(agent)).reason).toContain("outside the artifact during a fix: other.js.");
});

test("a rollback undoes the edit at the finding, and none of a person's (VP6)", async ({
  agent,
  project,
}) => {
  project.write("src/a.js", TEXT);
  project.write(
    "../typing.js",
    'fs = require("fs"); fs.appendFileSync("src/a.js", "Typed during the check\\r\\n")',
  );
  await agent.run("start", ...LOGIC, "--check", "node ../typing.js", ...CHECK);
  await cycle(agent, at(1), at(10));
  await fix(agent, "reviewer-1-1", () => project.replace("src/a.js", "line 1.", "a\r\n".repeat(9)));
  project.replace("src/a.js", "line 10.", "line 10, typed before.");
  const before = project.read("src/a.js");
  const { next_step } = await fix(agent, "reviewer-1-2", () => {
    project.replace("src/a.js", "line 10,", "BROKEN,");
    project.replace("src/a.js", "line 12.", "Typed é\r\nmeanwhile");
    project.write("src/README.md", "Typed meanwhile");
    project.write("src/notes.md", "New");
  });
  expect(["a.js", "README.md", "notes.md"].map((name) => project.read(`src/${name}`))).toEqual([
    `${before.replace("line 12.", "Typed é\r\nmeanwhile")}Typed during the check\r\n`,
    "Typed meanwhile",
    "New",
  ]);
  expect(next_step).toMatch(/edits in .*src\/notes.md.* Take back those that are yours/);
  expect((await cycle(agent)).reason).toContain("with some edits left in place: reviewer-1-2.");
});

test("edits that may be a person's are left, or else kept in the patch (VP6)", async ({
  agent,
  project,
}) => {
  project.write("src/a.js", TEXT);
  await agent.run("start", ...LOGIC, ...CHECK);
  await cycle(agent, at(1), at(5), at(1));
  await agent.run("fix", "reviewer-1-1");
  project.replace("src/a.js", "line 3.", "Typed.");
  await agent.run("unresolved", "reviewer-1-1", "--why", "It is right");
  const typed = TEXT.replace("line 3.", "Typed.");
  expect(project.read("src/a.js")).toBe(typed);

  await fix(agent, "reviewer-1-2", () => project.replace("src/a.js", "line 5.", "BROKEN, typed."));
  expect(project.read("src/a.js")).toBe(typed);
  expect(agent.stored("patches/reviewer-1-2.patch")).toContain("+BROKEN, typed.");

  const both = typed.replace("line 10.", "BROKEN").replace("line 20.", "Typed too.");
  const { findings } = await fix(agent, "reviewer-1-3", () => project.write("src/a.js", both));
  expect(project.read("src/a.js")).toBe(both);
  expect(findings[2].history.at(-1)).toMatch(/dropped the fix[^]*src\/a.js may be a person's/);
  await agent.refused("VP6", "round", ...by("agent-2"));
});

test("edits are recorded whenever they were made, with or without fix (VP6)", async ({
  agent,
  project,
}) => {
  project.write("src/a.js", TEXT);
  const mend = (line, text = `mended ${line}.`) =>
    project.replace("src/a.js", `line ${line}.`, text);
  const added = (name) => agent.stored(`patches/${name}.patch`).match(/(?<=^\+)\w.*\./gm);
  await agent.run("start", ...LOGIC, ...CHECK);
  await cycle(agent, at(1), at(5), at(10), at(15), at(20));
  mend(1);
  await fix(agent, "reviewer-1-1", () => undefined);
  expect(added("reviewer-1-1")).toEqual(["mended 1."]);

  mend(5, "BROKEN.");
  await agent.run("fixed", "reviewer-1-2");
  expect([added("reviewer-1-2"), project.read("src/a.js")]).toEqual([
    ["BROKEN."],
    TEXT.replace("line 1.", "mended 1."),
  ]);

  for (const line of [10, 15]) mend(line);
  await agent.run("fixed", "reviewer-1-3");
  const { revision } = await agent.run("fixed", "reviewer-1-4");
  expect(await agent.run("fixed", "reviewer-1-4")).toMatchObject({ revision });
  expect(added("reviewer-1-3")).toEqual(["mended 10.", "mended 15."]);
  expect(added("reviewer-1-4")).toContain("mended 15.");
  await agent.refused("VP6", "fixed", "reviewer-1-5");

  await agent.run("unresolved", "reviewer-1-5", "--why", "Later");
  mend(20);
  await cycle(agent);
  expect(project.read("src.logic-review.md")).toMatch(/Other edits after cycle 1[^]*\+mended 20/);
});

test("a failure of Git is reported, since ignored files would be taken in", async ({
  agent,
  project,
}) => {
  execFileSync("git", ["init", "-q"], { cwd: project.folder });
  project.write(".gitignore", "build/\n");
  project.write("build/docs/a.md", "Generated");
  await new Agent(project, "viewpoint", ["build/docs"]).run("start", ...LOGIC);
  project.write(".git/index", "damaged");
  expect(await agent.attempt("start", ...LOGIC)).toMatchObject({
    code: "git_failed",
    message: expect.stringContaining("index"),
  });
});

test("a quiet verdict names what is open and what was undone (VP8)", async ({ agent, project }) => {
  await agent.run("start", "--viewpoint", "clarity", "--charter", "clarity", ...CHECK);
  await cycle(agent, defect());
  await fix(agent, "reviewer-1-1", () => project.write("src/a.js", "BROKEN\n"));
  expect(await cycle(agent, defect({ owner: "human" }))).toMatchObject({
    state: "quiet",
    reason: expect.stringContaining(
      "nothing for the agent to fix. Open for a person: reviewer-2-1. Fix undone: reviewer-1-1.",
    ),
  });
});
