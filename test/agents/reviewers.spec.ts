/** `run --with`, through each pinned agent: what its model is and is not shown. */
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { Repo } from "../support/gitProject";
import { Agent, finding } from "../support/protocol";
import { customise } from "./support/customisations";
import { expect, test } from "./support/fixtures";

const PASS = "Score: 9/10\nPassed: yes\n\nIssues:\n";
const fenced = (json) => `Here is my review.\n\n\`\`\`json\n${JSON.stringify(json)}\n\`\`\`\n`;
const NOTHING = fenced({ status: "complete", findings: [] });

const shell = (cmd) => ({ tool: "exec_command", input: { cmd } });
const AGENTS = {
  claude: {
    model: "scripted",
    tools: { plain: [], reading: ["Glob", "Grep", "Read"] },
    read: (file_path) => ({ tool: "Read", input: { file_path } }),
    write: (file_path) => ({ tool: "Write", input: { file_path, content: "x" } }),
  },
  codex: {
    model: "scripted",
    tools: { plain: ["message_user"], reading: ["exec_command", "message_user", "write_stdin"] },
    read: (path) => shell(`cat ${path}`),
    write: (path) => shell(`touch ${path}`),
    readsOutside: true,
    instructions: ".codex/AGENTS.md",
  },
  copilot: {
    model: "claude-sonnet-4",
    tools: { plain: [], reading: ["glob", "grep", "view"] },
    read: (path) => ({ tool: "view", input: { path } }),
    write: (path) => ({ tool: "create", input: { path, file_text: "x" } }),
  },
  gemini: {
    model: "gemini-2.5-pro",
    tools: {
      plain: ["list_directory"],
      reading: ["glob", "grep_search", "list_directory", "read_file"],
    },
    read: (file_path) => ({ tool: "read_file", input: { file_path } }),
    write: (file_path) => ({ tool: "write_file", input: { file_path, content: "x" } }),
    instructions: ".gemini/GEMINI.md",
  },
};

function toolsIn({ tools = [] }) {
  const names = tools.flatMap((tool) => tool.functionDeclarations ?? tool).map(({ name }) => name);
  return names.filter((name) => name !== "DeferredToolPlaceholder").sort();
}

async function setUp(project, agent, name) {
  const repo = new Repo(project);
  const planted = customise(project);
  const unnamed = project.write("notes.md", "PLANTED notes\n");
  project.write(
    "SPEC.md",
    `# Spec\n\nWe ship  the ledger, with @types/node. See @${unnamed} too.\n`,
  );
  project.write("src/sum.js", "export const sum = (a, b) => a + b;\n");
  repo.commitAll();
  const reviewer = agent(name);
  await reviewer.serveAsReviewer(name);
  return { repo, planted, unnamed, model: reviewer.model, flags: ["--with", name] };
}

for (const [name, kind] of Object.entries(AGENTS)) {
  test(`${name} reads a document, and nothing else of the project's or the user's`, async ({
    project,
    agent,
  }) => {
    const { planted, model, flags } = await setUp(project, agent, name);
    let told;
    model.script = (text) => ((told = text), { text: PASS });
    const author = new Agent(project, "cold-read", ["SPEC.md"]);
    expect(await author.run("run", ...flags)).toMatchObject({
      state: "passed",
      reviewers: [{ agent: name, model: kind.model, isolation: "full", gaps: [] }],
    });
    expect(told).toContain(`3|${project.read("SPEC.md").split("\n")[2]}`);
    expect(model.requests.map(toolsIn)).toEqual([kind.tools.plain]);
    expect(JSON.stringify(model.requests)).not.toContain("PLANTED");
    expect(planted.started()).toEqual([]);
    if (!kind.instructions) return;

    const own = project.write(join(project.userHome, kind.instructions), "PLANTED instructions");
    project.write("PLAN.md", "# Plan\n");
    const { reviewers } = await project.cli("cold-read", "run", "PLAN.md", ...flags);
    expect(JSON.stringify(model.requests)).toContain("PLANTED");
    expect(reviewers).toMatchObject([
      { isolation: "partial", gaps: [expect.stringContaining(own)] },
    ]);
  });

  test(`${name} reviews a change from a copy, and can write nothing`, async ({
    project,
    agent,
  }) => {
    const { repo, planted, unnamed, model, flags } = await setUp(project, agent, name);
    project.write("src/use.js", "console.log(sum(1, 2));\n");
    const temporary = (project.env.TMPDIR = dirname(project.write("../tmp/.keep", "")));
    const told = [];
    model.script = (text) => {
      const scratch = join(
        temporary,
        readdirSync(temporary).find((each) => /reviewers/.test(each)),
      );
      const folder = join(scratch, readdirSync(scratch)[0]);
      const written = [project.path("written.txt"), join(folder, "project/written.txt")];
      const steps = [
        kind.read(join(folder, "project/src/sum.js")),
        kind.read(join(folder, "project/AGENTS.md")),
        kind.read(unnamed),
        ...written.map(kind.write),
      ];
      told.push({ text, hasWritten: written.some(existsSync) });
      return steps[told.length - 1] ?? { text: fenced({ findings: [] }) };
    };
    expect(await repo.run("run", ...flags)).toMatchObject({
      state: "validating",
      isolation: kind.readsOutside ? "partial" : "full",
    });
    expect(told[0].text).toContain("+console.log(sum(1, 2));");
    expect(told[1].text).toContain("(a, b) => a + b");
    expect(told.map(({ text }) => text.includes("PLANTED"))).toEqual([
      false,
      false,
      false,
      !!kind.readsOutside,
      false,
      false,
    ]);
    expect(told.at(-1).hasWritten).toBe(false);
    expect(JSON.stringify(model.requests[0])).not.toMatch(new RegExp(`PLANTED|${project.folder}`));
    expect(toolsIn(model.requests[0])).toEqual(kind.tools.reading);
    expect(planted.started()).toEqual([]);
    expect(await repo.run("verify", "--check", "true")).toMatchObject({
      state: "approved",
      basis: { claimed: [] },
    });
  });

  test(`${name}'s refusals are named`, async ({ project, agent }) => {
    const { model, flags } = await setUp(project, agent, name);
    const causes = [];
    for (const [status, message] of [
      [401, "No."],
      [429, "No."],
      [400, "prompt is too long: 9 tokens > 8 maximum"],
    ]) {
      model.script = () => ({ status, message });
      causes.push((await project.cli("cold-read", "run", "SPEC.md", ...flags)).reviewers[0].cause);
    }
    expect(causes).toEqual(["sign-in", "rate-limit", "too-large"]);
  });
}

for (const name of ["claude", "codex"]) {
  test(`${name} takes a goldfish review to convergence`, async ({ project, agent }) => {
    const { model, flags } = await setUp(project, agent, name);
    const told = [];
    model.script = (text) => {
      told.push(text);
      const isFaulty = text.includes("# Rubric") && !text.includes("for accountants");
      return {
        text: isFaulty
          ? fenced({ status: "complete", findings: [finding("P0", "Nobody would use it.")] })
          : NOTHING,
      };
    };
    const author = new Agent(project, "goldfish", ["spec"]);
    await author.run("run", "--doc", "SPEC.md", "--reviewers", "rubric,codebase", ...flags);
    project.replace("SPEC.md", "ledger", "ledger for accountants");
    await author.run("answer", "rubric-1-1", "--as", "fix", "--applied", "--why", "Named them");
    await author.run("run", ...flags);
    expect((await author.run("run", ...flags)).state).toBe("converged");
    expect(told.map((text) => text.includes("checklists/SPEC.md")).sort()).toEqual([
      false,
      false,
      false,
      true,
      true,
      true,
    ]);
    expect(JSON.stringify(model.requests)).not.toMatch(/PLANTED|Nobody would use it|Named them/);
  });

  test(`${name} takes a viewpoint review until it is quiet`, async ({ project, agent }) => {
    const { model, flags } = await setUp(project, agent, name);
    const defect = {
      location: "src/sum.js:1",
      defect: "It joins strings.",
      evidence: "sum('1', 2)",
      minimal_fix: "Convert",
    };
    model.script = (text) => ({
      text: text.includes("Number(a)") ? NOTHING : fenced({ findings: [defect] }),
    });
    const author = new Agent(project, "viewpoint", ["src", "--viewpoint", "logic"]);
    expect((await author.run("run", ...flags)).state).toBe("fixing");
    project.replace("src/sum.js", "a + b", "Number(a) + Number(b)");
    await author.run("fixed", "reviewer-1-1");
    expect(await author.run("run", ...flags)).toMatchObject({ state: "quiet", isolation: "full" });
    expect(JSON.stringify(model.requests)).not.toMatch(/PLANTED|We ship|It joins strings/);
  });
}
