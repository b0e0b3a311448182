/** Ledgers that a release wrote must go on in every later one. Never regenerate a fixture. */
import { createHash } from "node:crypto";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../cli/fixtures";
import { Repo } from "../support/gitProject";
import { Agent } from "../support/protocol";
import {
  changeJsonFile,
  futureFieldsIn,
  readJsonFile,
  withFutureFields,
} from "../support/storedFixtures";

const FIXTURE = "test/fixtures/ledgers-1";
const install = (part, folder) => cpSync(join(FIXTURE, part), folder, { recursive: true });

test.beforeEach(({ project }) => install("project", project.folder));

test("a goldfish of format 1 keeps what was decided and what waits", async ({ project }) => {
  const agent = new Agent(project, "goldfish", ["spec"]);
  expect(await agent.attempt("status")).toMatchObject({
    state: "needs-human",
    stale: false,
    decisions: [{ id: "rubric-1-2" }],
    findings: [{ claim: "Who is told?", state: "escalated" }],
  });
  expect((await agent.attempt("report")).report).toContain("Three, for now.");
});

test("a viewpoint of format 1 goes on after its fix", async ({ project }) => {
  const agent = new Agent(project, "viewpoint", ["a.js", "--viewpoint", "logic"]);
  await agent.run("round", "--reviewer", "r2", "--family", "gpt", "--fixer-family", "claude");
  const { state, round } = await agent.run("submit", ...agent.reply({ findings: [] }));
  expect({ state, round }).toEqual({ state: "quiet", round: 2 });
  expect((await agent.run("report")).report).toContain("Off by one.");
});

test("a cold-read of format 1 hands its review to the next reader", async ({ project }) => {
  const folder = join(project.home, "cold-read", "project", "plan");
  install("cold-read", folder);
  const ledger = readFileSync(join(folder, "ledger.json"), "utf8");
  project.write(
    join(folder, "ledger.json"),
    ledger.replace('"/project"', JSON.stringify(project.folder)),
  );
  const agent = new Agent(project, "cold-read", ["plan.md"]);
  project.replace("plan.md", "the usual", "a release");
  await agent.run("fixed", "--summary", "Named it");
  await agent.run("round", "--mode", "resumed");
  expect(agent.packet("reader")).toContain('What is "the usual"?');
});

test("a receipt of format 1 still opens the gate, for its files alone", async ({ project }) => {
  const repo = new Repo(project);
  const mark = createHash("sha256").update(project.folder).digest("hex").slice(0, 6);
  install("change", project.path(`.git/doc-review/change/00001-${mark}`));
  project.write(".git/info/exclude", ".doc-review\n");
  expect(await repo.gate("post-apply")).toBe("allow 0");
  project.replace("a.js", "zero", "nought");
  expect(await repo.gate("post-apply")).toMatch(/^scope-changed/);
});

const VIEWPOINT = ".doc-review/viewpoint/a-js-dc5985.logic/ledger.json";
const NEXT_ROUND = ["--reviewer", "r2", "--family", "gpt", "--fixer-family", "claude"];

test("a new step keeps the fields that a newer version put in a ledger", async ({ project }) => {
  changeJsonFile(project.path(VIEWPOINT), withFutureFields);
  const before = readJsonFile(project.path(VIEWPOINT));
  const agent = new Agent(project, "viewpoint", ["a.js", "--viewpoint", "logic"]);
  await agent.run("round", ...NEXT_ROUND);
  const { steps, ...rest } = readJsonFile(project.path(VIEWPOINT));
  expect({ ...rest, steps: steps.slice(0, -1) }).toEqual(before);
});

test("new settings keep the fields that a newer version gave the last ones", async ({
  project,
}) => {
  const file = project.path(".doc-review/goldfish/spec/ledger.json");
  changeJsonFile(file, withFutureFields);
  await new Agent(project, "goldfish", ["spec"]).run(
    "start",
    "--doc",
    "SPEC.md",
    "--reviewers",
    "rubric",
    "--thorough",
  );
  const [{ type, settings }] = readJsonFile(file).steps.at(-1).facts;
  expect(type).toBe("configured");
  expect(futureFieldsIn(settings)).toContain("/steps/0/facts/0/settings");
});

test("a ledger in a newer format is refused, and left as it is", async ({ project }) => {
  changeJsonFile(project.path(VIEWPOINT), (ledger) => ({ ...ledger, format: 2 }));
  const before = project.read(VIEWPOINT);
  const agent = new Agent(project, "viewpoint", ["a.js", "--viewpoint", "logic"]);
  const { charter } = JSON.parse(before).steps[0].facts[0].settings;
  for (const args of [
    ["start", "--charter", project.write("../charter.md", charter)],
    ["status"],
    ["round", ...NEXT_ROUND],
  ])
    expect(await agent.attempt(...args), args[0]).toMatchObject({ code: "newer_store" });
  expect(project.read(VIEWPOINT)).toBe(before);
});

test("a receipt may have a newer version's fields, if its hash covers them", async ({
  project,
}) => {
  const repo = new Repo(project);
  const sha256 = (text) => createHash("sha256").update(text).digest("hex");
  const folder = project.path(`.git/doc-review/change/00001-${sha256(project.folder).slice(0, 6)}`);
  install("change", folder);
  project.write(".git/info/exclude", ".doc-review\n");
  const { hash, ...content } = readJsonFile(join(folder, "receipt.json"));
  const gateWith = (fields, seal = sha256(JSON.stringify(fields))) => {
    project.write(join(folder, "receipt.json"), JSON.stringify({ ...fields, hash: seal }));
    return repo.gate("post-apply");
  };
  expect(await gateWith({ ...content, future: true })).toBe("allow 0");
  expect(await gateWith({ ...content, future: true }, hash)).toMatch(/^deny/);
  expect(await gateWith({ ...content, lines: 999 })).toMatch(/^deny/);
});
