import { expect, test as base } from "../cli/fixtures";
import { Agent, decide, filesUnder, finding, goldfishRound } from "../support/protocol";

const test = base.extend({
  agent: async ({ project }, use) => {
    project.write("SPEC.md", "# Spec\n\n- [ ] Build it\n");
    await use(new Agent(project, "goldfish", ["spec"]));
  },
});

const start = (agent, reviewers = "rubric", ...flags) =>
  agent.run("start", "--doc", "SPEC.md", "--reviewers", reviewers, ...flags);
const contest = (id, evidence = "It is in SPEC.md:3.") => [
  "answer",
  id,
  "--as",
  "contest",
  "--why",
  "Stated",
  "--evidence",
  evidence,
];
const escalate = (agent, id) => agent.run("answer", id, "--as", "escalate", "--why", "Yours");
const stateOf = (reply, id) => reply.findings.find((each) => each.id === id)?.state ?? "closed";
const ROUND = ["round", "--isolation", "full"];

async function fix(agent, id) {
  await agent.run("answer", id, "--as", "fix");
  return agent.run("applied", id);
}

test("a preset takes what is there, and packets hold only paths", async ({ agent, project }) => {
  await agent.refused("GF1", "start", "--preset", "feature");
  expect(filesUnder(project.path(".doc-review"))).toEqual([]);
  const brief = project.write("docs/brief.md", "A brief");
  project.write(".doc-review/DECISIONS.md", "# Decisions\n");
  const init = new Agent(project, "goldfish", ["init"]);
  expect(await init.run("start", "--preset", "init")).toMatchObject({
    documents: ["SPEC.md"],
    dropped: ["ARCHITECTURE.md", "CODEBASE.md", "AGENTS.md", "codebase"],
    state_dir: project.path(".doc-review/goldfish/spec"),
  });
  project.write("src/a.py", "");
  project.write("design.md", "A design");
  await agent.run("start", "--preset", "init", "--doc", "ARCHITECTURE=design.md");
  await goldfishRound(agent, { rubric: [finding("P2", "An earlier finding")] });
  await fix(agent, "rubric-1-1");
  await agent.run(...ROUND);
  expect(agent.last.reviewers.map(({ name }) => name)).toEqual([
    "rubric",
    "comprehension",
    "codebase",
  ]);
  const packet = agent.packet("rubric");
  for (const part of [project.path("design.md"), brief, "ARCHITECTURE.md", "as it is"])
    expect(packet).toContain(part);
  expect(packet).not.toMatch(/An earlier finding|DECISIONS|Build it/);
});

test("each finding gets one legal answer before the next round", async ({ agent }) => {
  await start(agent, "rubric,comprehension");
  await agent.refused("GF2", "round");
  await agent.refused("GF2", "round", "--isolation", "none");
  await goldfishRound(agent, {
    rubric: [finding("P1"), finding("P2")],
    comprehension: [finding("P2")],
  });
  await agent.refused("GF2", ...ROUND);
  await agent.refused("GF5", "answer", "rubric-1-1", "--as", "decline", "--why", "No");
  for (const evidence of ["SPEC.md:2", "We agreed on it", "SPEC.md:9", "../replies/goldfish-1"])
    await agent.refused("GF5", ...contest("rubric-1-1", evidence));
  await agent.refused("GF5", ...contest("comprehension-1-1"));
  await agent.refused("GF5", "applied", "rubric-1-1");
  await agent.run(...contest("rubric-1-1"));
  await agent.refused("GF5", "answer", "rubric-1-1", "--as", "fix");
  await agent.run("answer", "rubric-1-2", "--as", "decline", "--why", "Polish");
  await agent.run("answer", "comprehension-1-1", "--as", "fix");
  await agent.refused("GF2", ...ROUND);
  await agent.run("applied", "comprehension-1-1");
  await agent.run(...ROUND);
  await agent.refused("GF2", ...ROUND);
});

test("a bad result says what is wrong, and a second makes the reviewer not-run", async ({
  agent,
}) => {
  await start(agent, "rubric,readiness");
  await agent.run(...ROUND);
  const submit = (reviewer, result) => ["submit", "--reviewer", reviewer, ...agent.reply(result)];
  const { message } = await agent.refused(
    "GF4",
    ...submit("rubric", {
      status: "complete",
      findings: [finding("P9"), { severity: "P1", location: "x" }],
    }),
  );
  expect(message).toMatch(
    /findings\[0\]\.severity must be one of P0, P1, P2; findings\[1\]\.issue is missing/,
  );
  await agent.run(...submit("rubric", { status: "complete", findings: [] }));
  await agent.refused("GF4", ...submit("readiness", { status: "incomplete", findings: [] }));
  expect(await agent.attempt(...submit("readiness", "I could not."))).toMatchObject({
    exit: 1,
    rule: "GF4",
  });
  expect((await agent.attempt("status")).reviewers).toMatchObject([
    { status: "ran" },
    { status: "not-run" },
  ]);
});

test("a finding can be linked as a duplicate, a repeat, or the result of an earlier fix", async ({
  agent,
}) => {
  await start(agent, "rubric,comprehension", "--autonomous");
  await goldfishRound(agent, {
    rubric: ["P1", "P2", "P1", "P1"].map((each) => finding(each)),
    comprehension: [finding("P1")],
  });
  await agent.refused("GF6", "link", "comprehension-1-1", "--duplicate-of", "rubric-1-2");
  await agent.run("link", "comprehension-1-1", "--duplicate-of", "rubric-1-1");
  await agent.refused("GF5", ...contest("rubric-1-1"));
  await agent.refused("GF7", "link", "rubric-1-4", "--repeats", "comprehension-1-1");
  await fix(agent, "rubric-1-1");
  for (const id of ["rubric-1-2", "rubric-1-3", "rubric-1-4"]) await agent.run(...contest(id));

  await goldfishRound(agent, {
    rubric: Array(4).fill(finding("P1")),
    comprehension: [finding("P1")],
  });
  await agent.refused("GF6", "link", "rubric-2-1", "--duplicate-of", "rubric-1-3");
  for (const [id, earlier, state] of [
    ["rubric-2-1", "rubric-1-3", "closed"],
    ["rubric-2-2", "rubric-1-2", "open"],
    ["comprehension-2-1", "rubric-1-3", "open"],
    ["rubric-2-3", "comprehension-1-1", "open"],
  ]) {
    expect(stateOf(await agent.run("link", id, "--repeats", earlier), id), id).toBe(state);
  }
  await agent.refused("GF8", "link", "rubric-2-4", "--churn-of", "rubric-1-3");
  expect((await agent.run("link", "rubric-2-4", "--churn-of", "rubric-1-1")).state).toBe(
    "needs-human",
  );
  await agent.refused("GF8", "resolve", "rubric-2-4", "--as", "fix");
  await agent.refused("GF8", "answer", "rubric-2-4", "--as", "fix");
});

test("one file answers and links a whole round, in any order", async ({ agent }) => {
  await start(agent, "rubric,readiness", "--autonomous");
  await goldfishRound(agent, { rubric: Array(4).fill(finding("P1")) });
  await agent.run("answer", "rubric-1-1", "rubric-1-2", "--as", "fix", "--applied");
  await agent.run("link", "rubric-1-4", "--duplicate-of", "rubric-1-3");
  await agent.run(...contest("rubric-1-3"));
  const { next_step } = await goldfishRound(agent, {
    rubric: ["P1", "P1", "P1", "P1", "P2", "P2"].map((each) => finding(each)),
    readiness: [finding("P1"), finding("P2")],
  });
  expect(next_step).toMatch(/goldfish answer spec --file <answers.json>$/);
  const file = agent.reply([
    { finding: "rubric-2-1", as: "fix", applied: true, evidence: null },
    { finding: ["readiness-2-1", "readiness-2-2"], duplicate_of: "rubric-2-1" },
    { finding: "rubric-2-2", repeats: "rubric-1-3" },
    { finding: "rubric-2-3", repeats: "rubric-1-1", as: "fix" },
    { finding: "rubric-2-4", as: "Fix" },
    { finding: "rubric-2-5", as: "escalate", resolve: "accept-risk", why: "Harmless" },
    { finding: "rubric-2-6", as: "contest", why: "Stated", evidence: "SPEC.md:3" },
  ]);
  const answered = await agent.run("answer", ...file);
  expect(answered.findings).toMatchObject([
    { id: "rubric-2-3", state: "fix-proposed" },
    { id: "rubric-2-4", state: "fix-proposed" },
  ]);
  expect(answered.next_step).toMatch(/applied spec rubric-2-3 rubric-2-4$/);
  expect((await agent.run("answer", ...file)).revision).toBe(answered.revision);
  await agent.run("applied", "rubric-2-3", "rubric-2-4");
  await agent.run(...ROUND);
});

test("one bad answer stops them all, and each bad one is named (GF5)", async ({ agent }) => {
  await start(agent, "rubric,comprehension");
  await goldfishRound(agent, {
    rubric: Array(6).fill(finding("P1")),
    comprehension: [finding("P1")],
  });
  const { message } = await agent.refused(
    "GF5",
    "answer",
    ...agent.reply([
      { finding: "rubric-1-1", as: "fix" },
      { finding: "rubric-1-2", as: "contest", why: "Stated", evidence: "SPEC.md:3" },
      { finding: "comprehension-1-1", duplicate_of: "rubric-1-2" },
      { finding: ["rubric-1-3", "rubric-1-4"], as: "escalate" },
      { finding: "rubric-1-5", as: "ignore", wyh: "No" },
      { finding: "rubric-1-6", why: "No" },
      { finding: "rubric-1-9", repeats: "rubric-1-1", as: "fix" },
      null,
    ]),
  );
  expect(message.split("\n")).toEqual([
    "Nothing was recorded.",
    expect.stringMatching(/^Entry 5 \(rubric-1-5\): .*as must be one of fix.*no field wyh/),
    expect.stringMatching(/^Entry 6 \(rubric-1-6\): It needs one of as/),
    expect.stringMatching(/^Entry 8: It is malformed/),
    "rubric-1-9: This review has no finding rubric-1-9. (rule EN5)",
    expect.stringMatching(/^rubric-1-2: What the comprehension reviewer misread/),
    "rubric-1-3, rubric-1-4: To escalate a finding, say --why. (rule GF5)",
  ]);
  const twice = Array(2).fill({ finding: "rubric-1-1", as: "fix" });
  for (const content of ["", "[{", "[]", "{}", twice])
    await agent.refused("GF5", "answer", ...agent.reply(content));
  await agent.refused("EN5", "answer", "rubric-1-1", "rubric-1-9", "--as", "fix");
  for (const words of [[], ["rubric-1-1"], ["rubric-1-1", ...agent.reply(twice)]])
    expect(await agent.attempt("answer", ...words)).toMatchObject({ exit: 1, code: "usage" });
});

test("an autonomous agent may fix, or accept a P2 on the record", async ({ agent, project }) => {
  const resolve = (id, how) => ["resolve", id, "--as", how, "--why", "Harmless"];
  await start(agent, "rubric", "--autonomous");
  await goldfishRound(agent, { rubric: [finding("P2", "Wordy."), finding("P1"), finding("P2")] });
  expect((await escalate(agent, "rubric-1-1")).state).toBe("in-progress");
  await agent.refused("GF9", ...resolve("rubric-1-1", "reject"));
  await agent.run(...resolve("rubric-1-1", "accept-risk"));
  expect((await escalate(agent, "rubric-1-2")).state).toBe("needs-human");
  await agent.refused("GF9", ...resolve("rubric-1-2", "accept-risk"));
  await agent.run(...resolve("rubric-1-2", "fix"));
  expect(project.read(".doc-review/DECISIONS.md").match(/Wordy\.\s+Why: Harmless/g)).toHaveLength(
    1,
  );

  await start(agent);
  await escalate(agent, "rubric-1-3");
  await agent.refused("GF9", ...resolve("rubric-1-3", "fix"));
  await agent.refused("GF9", "start", "--doc", "SPEC.md", "--reviewers", "rubric", "--autonomous");
  await agent.refused("GF13", "archive");
});

test("two clean rounds on the same text and reviewers converge", async ({ agent, project }) => {
  await start(agent);
  await goldfishRound(agent, { rubric: [finding("P1", "Kept.")] });
  await fix(agent, "rubric-1-1");
  expect((await goldfishRound(agent)).state).toBe("in-progress");
  await start(agent, "readiness");
  expect((await goldfishRound(agent)).state).toBe("in-progress");
  expect((await goldfishRound(agent, { readiness: [finding("P0")] })).state).toBe("in-progress");
  expect((await agent.run(...contest("readiness-4-1"))).state).toBe("converged");
  expect(project.read(".doc-review/DECISIONS.md")).toContain(
    "Rounds: 4. Findings: 2, of which 1 fixed and 1 settled.",
  );

  project.write("SPEC.md", "\uFEFF# Spec\r\n\r\n\r\n* * *\r\n- [x] Build it\r\n");
  await agent.refused("GF2", ...ROUND);
  project.replace("SPEC.md", "Build", "Ship");
  expect(await goldfishRound(agent)).toMatchObject({ state: "in-progress", cycle: 2 });
  expect(await goldfishRound(agent)).toMatchObject({ state: "converged", round: 6 });
  expect(agent.stored("resolution.md")).toContain("Kept.");
  expect(filesUnder((await agent.run("archive")).archived)).toContain("ledger.json");
  expect(await start(agent)).toMatchObject({ round: 0 });
});

test("a small brief needs one round, if it raises nothing serious", async ({ agent, project }) => {
  project.write("BRIEF.md", "# Brief\n\nSize: S\n");
  await start(agent);
  await goldfishRound(agent, { rubric: [finding("P1")] });
  expect((await agent.run(...contest("rubric-1-1"))).state).toBe("in-progress");
  for (const [name, flags, state] of [
    ["quick", [], "converged"],
    ["slow", ["--thorough"], "in-progress"],
  ]) {
    const other = new Agent(project, "goldfish", [name]);
    await start(other, "rubric", ...flags);
    expect((await goldfishRound(other)).state).toBe(state);
  }
});

test("at the cap a person raises it, accepts or orders rework", async ({
  agent,
  project,
  join,
}) => {
  await start(agent);
  const person = await join("SPEC.md");
  const rounds = async (count) => {
    for (let round = 0; round < count; round++) {
      await agent.run(...ROUND);
      await agent.run("not-run", "--reviewer", "rubric", "--why", "Failed");
    }
    await agent.refused("GF13", ...ROUND);
    expect(await agent.standing()).toBe("needs-human 3");
  };
  await rounds(5);
  await decide(person, "review", "raise");
  await rounds(2);
  await decide(person, "review", "rework", "Start from the user.");
  expect(await agent.standing()).toBe("rework 4");
  await agent.refused("GF2", ...ROUND);
  project.replace("SPEC.md", "Build", "Ask");
  await goldfishRound(agent, { rubric: [finding("P0")] });
  await decide(person, "review", "accepted");
  expect(await agent.standing()).toBe("accepted 0");
  project.replace("SPEC.md", "Ask", "Guess");
  expect(await agent.standing()).toBe("in-progress 2");
});
