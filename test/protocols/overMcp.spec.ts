/** Each review runs to its end on tool calls alone, by following `next_step`. */
import { readFileSync } from "node:fs";
import { CHARTER, expect, test } from "../cli/mcpFixtures";
import { numbered, severe } from "../support/gitProject";
import { decide, finding } from "../support/protocol";

const reply = (content) => ({ file_text: JSON.stringify(content) });

test("cold_read, up to a person's answer", async ({ mcp, project, join }) => {
  const doc = "a.md";
  const started = await mcp.call("cold_read", { verb: "start", doc, intent: "plan" });
  const asked = await mcp.follow(started, { mode: "resumed", isolation: "full" });
  const { text } = await mcp.call("cold_read", { verb: "packet", doc });
  expect(text.trim()).toBe(readFileSync(asked.reviewers[0].packet, "utf8").trim());
  const escalated = await mcp.follow(asked, {
    file_text: "Score: 3/10\nPassed: no\n\n1. Who owns this?\n   Fixable now: no\n",
  });
  expect(escalated).toMatchObject({
    state: "escalated",
    next_step: expect.stringMatching(
      /call open with.*\n.* cold-read decide .*a\.md\n.*"verb":"status".*"wait":50/,
    ),
  });

  const person = await join(doc);
  const waiting = mcp.follow({ next_step: escalated.next_step.split("\n").at(-1) });
  const [{ id, choices }] = escalated.decisions;
  await decide(person, id, choices[0], "Ada does.");
  const answered = await waiting;
  const { stdout } = await project.start("cold-read", "status", doc).done;
  expect(answered).toEqual({ ...JSON.parse(stdout), next_step: answered.next_step });
  expect(JSON.stringify(answered)).toContain("Ada does.");
});

test("viewpoint_review, with a fix", async ({ mcp, project }) => {
  project.write("src/a.js", "one\n");
  const by = (reviewer) => ({ reviewer, family: "a", fixer_family: "b", isolation: "full" });
  const defect = { location: "src/a.js:1", defect: "Off.", evidence: "At 0.", minimal_fix: "Two." };
  let step = await mcp.call("viewpoint_review", {
    ...{ verb: "start", artifact: "src", viewpoint: "logic", budget: 2 },
    charter_text: readFileSync(CHARTER, "utf8"),
  });
  for (const filled of [by("first"), reply({ findings: [defect] }), {}])
    step = await mcp.follow(step, filled);
  project.write("src/a.js", "two\n");
  for (const filled of [{}, by("second"), reply({ findings: [] }), {}])
    step = await mcp.follow(step, filled);
  expect(step).toMatchObject({ state: "quiet", report: expect.stringContaining("+two") });
  expect(project.read("src.logic-review.md")).toBe(step.report);
});

test("goldfish, with the checklist in the packet", async ({ mcp, project }) => {
  project.write("SPEC.md", "# Spec\n");
  const goldfish = (verb, more = {}) => mcp.call("goldfish", { verb, name: "spec", ...more });
  const result = (...findings) => reply({ status: "complete", findings });
  let step = await goldfish("start", { doc: ["SPEC.md"], reviewers: "rubric", thorough: true });
  step = await mcp.follow(step, { isolation: "full" });
  const checklist = readFileSync("skills/goldfish/checklists/SPEC.md", "utf8").trim();
  expect((await goldfish("packet", { reviewer: "rubric" })).text).toContain(checklist);
  // A file in the project will do in place of the text.
  project.write("result.json", result(finding("P2")).file_text);
  await goldfish("submit", { reviewer: "rubric", file: "result.json" });
  step = await goldfish("answer", { finding: "rubric-1-1", as: "decline", why: "Only wording" });
  for (const filled of [{ isolation: "full" }, result()]) step = await mcp.follow(step, filled);
  expect(step).toMatchObject({ state: "converged" });
});

test("goldfish, with all the answers in one call", async ({ mcp, project }) => {
  project.write("SPEC.md", "# Spec\n");
  const start = { verb: "start", name: "spec", doc: ["SPEC.md"], reviewers: "rubric" };
  const findings = [finding("P1"), finding("P1"), finding("P2")];
  const answers = [
    { finding: ["rubric-1-1", "rubric-1-2"], as: "fix" },
    { finding: "rubric-1-3", as: "decline", why: "Only wording" },
  ];
  let step = await mcp.call("goldfish", start);
  for (const filled of [
    { isolation: "full" },
    reply({ status: "complete", findings }),
    reply(answers),
    {},
  ])
    step = await mcp.follow(step, filled);
  expect(step).toMatchObject({ active_findings: 0, reason: "It needs another round." });
});

test("change_review, with a correction and a patch in parts", async ({ repo, project, serve }) => {
  const mcp = await serve();
  const content = numbered(300, "a line that is long enough to fill several parts");
  project.write("src/a.js", content);
  let step = await mcp.call("change_review", { verb: "start", isolation: "full" });
  const { text, parts } = await mcp.readParts("change_review", { verb: "packet" });
  expect(parts).toBeGreaterThan(1);
  expect(text).toContain(repo.git("diff"));

  step = await mcp.follow(step, reply({ findings: [severe()] }));
  const [{ id }] = step.findings;
  step = await mcp.follow(step, { lines: 1 });
  project.write("src/a.js", `${content}guard\n`);
  step = await mcp.follow(step);
  step = await mcp.follow(step, reply({ results: [{ id, outcome: "passed" }] }));
  step = await mcp.follow(step, { evidence_text: "12 passed", outcome: "passed" });
  expect(step).toMatchObject({
    state: "approved",
    next_step: expect.stringMatching(/your own shell.* change commit -- /),
  });

  const gate = () => mcp.call("change_review", { verb: "gate", gate: "pre-commit" });
  expect(await gate()).toMatchObject({ state: "scope-changed" });
  repo.git("add", "--all");
  expect(await gate()).toMatchObject({ state: "allow" });
  expect(await repo.gate("pre-commit")).toBe("allow 0");
});

test("a wrong call gets a clear error", async ({ mcp }) => {
  const start = { verb: "start", doc: "a.md" };
  for (const [args, message] of [
    [start, /intent is missing/],
    [{ ...start, intent: "plan", mode: "resumed" }, /start does not take mode/],
    [{ verb: "submit", doc: "a.md", file: "a.md", file_text: "Text" }, /given twice/],
    [{ verb: "status", doc: "a.md" }, /no such cold-read review/],
  ])
    expect((await mcp.call("cold_read", args)).message).toMatch(message);
  const mistyped = { name: "cold_read", arguments: { ...start, intent: "plan", contxt: ["b.md"] } };
  expect(await mcp.client.callTool(mistyped)).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining("contxt") }],
  });
});
