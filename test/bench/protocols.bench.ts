import { cpSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "../cli/fixtures";
import { numbered, Repo } from "../support/gitProject";
import { Agent, finding } from "../support/protocol";
import { SMALL } from "./documents";
import { medians, NODE, reportRatio, timeCli, timeNode, timeProgram } from "./measure";

const FINDINGS = 500;
const STORED_REVIEWS = 500;
const many = (make) => Array.from({ length: FINDINGS }, (_, n) => make(n + 1));

/** Each command is an exit code and arguments. It starts from the ledger as it is now, and leaves it so. */
async function timeCommands({ project, protocol, subject, last }, commands) {
  const saved = project.path("../saved");
  const copy = (from, to) => {
    rmSync(to, { recursive: true, force: true });
    cpSync(from, to, { recursive: true });
  };
  timeProgram(project, ["git", "init"]);
  copy(last.state_dir, saved);
  const timed = ([exitCode, verb, ...args]) => {
    const took = timeCli(project, [protocol, verb, ...subject, ...args], exitCode);
    copy(saved, last.state_dir);
    return took;
  };
  const { node, ...verbs } = await medians(21, {
    node: () => timeNode(project),
    ...Object.fromEntries(commands.map((command) => [command[1], () => timed(command)])),
  });
  return Object.entries(verbs).map(([verb, took]) => ({ verb, took, node }));
}

function reportSlowest({ protocol }, ...timings) {
  const [{ verb, took, node }] = timings.flat().sort((a, b) => b.took / b.node - a.took / a.node);
  const measure = `Slowest of \`${protocol}\` on ${FINDINGS} findings (\`${verb}\`)`;
  reportRatio(measure, took, node, 3, NODE);
}

test("cold-read", async ({ project }) => {
  project.write("SPEC.md", SMALL);
  const agent = new Agent(project, "cold-read", ["SPEC.md"]);
  await agent.run("start", "--intent", "Implement it");
  await agent.run("round", "--mode", "resumed");
  const items = many((n) => `${n}. What does line ${n} mean?\n   Fixable now: yes\n`).join("");
  const submit = ["submit", ...agent.reply(`Score: 2/10\nPassed: no\n\n${items}`)];
  const before = await timeCommands(agent, [[0, ...submit]]);
  await agent.run(...submit);
  project.write("SPEC.md", `${SMALL}Revised.\n`);
  const after = await timeCommands(agent, [
    [2, "status"],
    [0, "report"],
    [0, "fixed", "--summary", "Explained each line."],
  ]);
  reportSlowest(agent, before, after);
});

test("viewpoint", async ({ project }) => {
  project.write("SPEC.md", SMALL);
  const agent = new Agent(project, "viewpoint", ["SPEC.md"]);
  const charter = resolve("skills/viewpoint-review/charters/logic.md");
  await agent.run("start", "--viewpoint", "logic", "--charter", charter);
  await agent.run("round", "--reviewer", "one", "--family", "a", "--fixer-family", "b");
  const findings = many((n) => ({
    ...{ location: `SPEC.md:${n}`, defect: `Line ${n} contradicts the next.` },
    ...{ evidence: "Read both.", minimal_fix: "Drop one." },
  }));
  const submit = ["submit", ...agent.reply({ findings })];
  const before = await timeCommands(agent, [[0, ...submit]]);
  const [{ id }] = (await agent.run(...submit)).findings;
  const after = await timeCommands(agent, [
    [2, "status"],
    [0, "report"],
    [0, "fix", id],
    [0, "unresolved", id, "--why", "It does not."],
  ]);
  reportSlowest(agent, before, after);
});

test("goldfish", async ({ project }) => {
  project.write("SPEC.md", SMALL);
  const agent = new Agent(project, "goldfish", ["spec"]);
  await agent.run("start", "--doc", "SPEC.md", "--reviewers", "rubric");
  await agent.run("round", "--isolation", "full");
  const findings = many((n) => finding("P1", `Line ${n} is unclear.`, `SPEC.md:${n}`));
  const submit = [
    "submit",
    "--reviewer",
    "rubric",
    ...agent.reply({ status: "complete", findings }),
  ];
  const before = await timeCommands(agent, [[0, ...submit]]);
  const [{ id }] = (await agent.run(...submit)).findings;
  const after = await timeCommands(agent, [
    [2, "status"],
    [0, "report"],
    [0, "answer", id, "--as", "fix"],
  ]);
  reportSlowest(agent, before, after);
});

test("gates", async ({ project }) => {
  const repo = new Repo(project);
  for (let n = 0; n < 10_000; n++) project.write(`lib/${n % 100}/${n}.js`, numbered(20, n));
  repo.withChange();
  // The gates go through the reviews from the newest, so the one that counts is the oldest.
  await repo.approve();
  const content = project.read("src/a.js");
  project.write("src/a.js", numbered(30, "other"));
  const { state_dir } = await repo.approve();
  for (let n = 3; n <= STORED_REVIEWS; n++)
    cpSync(state_dir, state_dir.replace(/\d{5}(?=-\w+$)/, String(n).padStart(5, "0")), {
      recursive: true,
    });
  project.write("src/a.js", content);
  repo.git("add", "--all");
  const gates = ["post-apply", "pre-commit"];
  const { node, git, ...took } = await medians(21, {
    node: () => timeNode(project),
    git: () => timeProgram(project, ["git", "status"]),
    ...Object.fromEntries(
      gates.map((gate) => [gate, () => timeCli(project, ["change", "gate", gate])]),
    ),
  });
  for (const gate of gates)
    reportRatio(
      `\`${gate}\` gate on 10,000 files and ${STORED_REVIEWS} reviews`,
      took[gate],
      2 * git + 3 * node,
      1,
      "G",
    );
});
