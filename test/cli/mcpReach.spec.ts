/** The MCP server runs outside the agent's sandbox, so it must keep to the project and our store. */
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join as joinPath } from "node:path";
import { filesUnder } from "../support/protocol";
import { CHARTER, expect, test as base, TEXT } from "./mcpFixtures";

const OUTSIDE = { code: "outside_project" };
const LOGIC = { viewpoint: "logic", charter_text: readFileSync(CHARTER, "utf8") };

const test = base.extend({
  /** A file in a folder beside the project. */
  secret: ({ project }, use) => use(project.write("../other/secret.md", TEXT)),
});

test("the loop's tools refuse a file of another folder, however it is named", async ({
  mcp,
  project,
  secret,
  join,
}) => {
  const other = dirname(secret);
  const batch_id = await (await join(secret, other)).send("For another agent");
  symlinkSync(secret, project.path("link.md"));
  const tools = {
    ...{ open: { show: false }, poll: { timeout: 0 }, acknowledge: { batch_id } },
    ...{ status: {}, apply: {}, changes: {}, forget: { force: true } },
    ...{ reply: { replies: [] }, read: { file: secret } },
  };
  for (const named of [
    { target: "secret.md", cwd: other },
    { target: secret },
    { target: "../other/secret.md" },
    { target: "link.md" },
  ]) {
    for (const [tool, args] of Object.entries(tools))
      expect(await mcp.call(tool, { ...named, ...args }), tool).toMatchObject(OUTSIDE);
  }
  expect(await mcp.call("list", {})).toMatchObject({ reviews: [] });
  expect(await project.cli("status", secret)).toMatchObject({ feedback_waiting: true });

  const person = await join("a.md");
  person.comment("Change this");
  await person.send("");
  const [{ id }] = (await mcp.call("poll", { target: "a.md" })).pages[0].comments;
  const replies = [{ id, as: "done", at: [`${secret}:1`] }];
  expect(await mcp.call("reply", { target: "a.md", replies })).toMatchObject(OUTSIDE);
  rmSync(project.path("a.md"));
  symlinkSync(secret, project.path("a.md"));
  expect(await mcp.call("changes", { target: "a.md" })).toMatchObject(OUTSIDE);
});

test("the projects are those of --project, of the client, or where it started", async ({
  project,
  secret,
  serve,
}) => {
  const [own, other, home] = [project.write("a.md", TEXT), dirname(secret), project.userHome];
  const personal = project.write(joinPath(home, "notes.md"), TEXT);
  /** Which of the files a new server reaches, when each is asked for from its own folder. */
  const reached = async (options, files = [personal, secret, own]) => {
    const mcp = await serve(options);
    const allowed = [];
    for (const target of files) {
      const { status } = await mcp.call("status", { target, cwd: dirname(target) });
      if (status === "idle") allowed.push(target);
    }
    return allowed;
  };
  expect(await reached({}, [secret, own])).toEqual([own]);
  expect(await reached({ flags: ["--project", other, "--project", home] })).toEqual([secret]);
  expect(await reached({ cwd: home, roots: [project.folder] })).toEqual([own]);
  // With nothing else to go by, the first folder that a call names is the only one.
  expect(await reached({ cwd: home })).toEqual([secret]);
  const mcp = await serve({ cwd: home });
  expect(await mcp.call("status", { target: own })).toMatchObject({ status: "idle" });
  expect(await mcp.call("status", { target: secret })).toMatchObject(OUTSIDE);
});

test("the reviews' tools read and write no file of another folder", async ({
  mcp,
  project,
  secret,
}) => {
  const other = dirname(secret);
  symlinkSync(other, project.path("linked"), "junction");
  const reading = { verb: "start", doc: "a.md", intent: "plan" };
  const repair = { verb: "start", artifact: "a.md", ...LOGIC };
  const plans = { verb: "start", name: "spec", reviewers: "rubric" };
  await mcp.call("cold_read", reading);
  await mcp.call("cold_read", { verb: "round", doc: "a.md", mode: "resumed" });
  for (const [tool, args] of [
    ["cold_read", { ...reading, doc: "secret.md", cwd: other }],
    ["cold_read", { ...reading, doc: "linked/secret.md" }],
    ["cold_read", { ...reading, context: [secret], reason: ["named by the user"] }],
    ["cold_read", { ...reading, state_dir: other }],
    ["cold_read", { verb: "submit", doc: "a.md", file: "linked/secret.md" }],
    ["viewpoint_review", { ...repair, artifact: secret }],
    ["viewpoint_review", { ...repair, charter_text: undefined, charter: CHARTER }],
    ["viewpoint_review", { ...repair, report: "linked/report.md" }],
    ["goldfish", { ...plans, doc: ["linked/secret.md"] }],
    ["change_review", { verb: "start", policy: secret }],
  ]) {
    const { message } = await mcp.call(tool, args);
    expect(message, JSON.stringify(args)).toMatch(/outside the project|not in |in the project/);
  }
  symlinkSync(other, project.path(".doc-review"), "junction");
  expect(await mcp.call("goldfish", { ...plans, doc: ["a.md"] })).toMatchObject(OUTSIDE);
  expect(filesUnder(other)).toEqual(["secret.md"]);
});

test("a ledger that the agent rewrote leads nowhere else", async ({ mcp, project, secret }) => {
  const goldfish = (verb, more = {}) => mcp.call("goldfish", { verb, name: "spec", ...more });
  const { state_dir } = await goldfish("start", { doc: ["a.md"], reviewers: "rubric" });
  const file = joinPath(state_dir, "ledger.json");
  const ledger = project.read(file);
  const round = () => goldfish("round", { isolation: "full" });

  project.write(file, JSON.stringify({ ...JSON.parse(ledger), project: dirname(secret) }));
  expect(await round()).toMatchObject(OUTSIDE);
  project.write(file, ledger.replace('"a.md"', '"../other/secret.md"'));
  expect(await round()).toMatchObject({ code: "damaged_store" });
  symlinkSync(secret, project.path("link.md"));
  project.write(file, ledger.replace('"a.md"', '"link.md"'));
  expect(await round()).toMatchObject({ rule: "GF1" });

  project.write(file, ledger);
  const [{ packet }] = (await round()).reviewers;
  project.write(packet, `Read:\n${secret}\n${state_dir}/../../../../other/secret.md\n`);
  const { text } = await goldfish("packet");
  expect(text).toContain("Read:");
  expect(text).not.toContain(TEXT.trim());
});

test("it writes no hidden file, where agents keep their settings", async ({ mcp, project }) => {
  const settings = project.write(".claude/settings.json", "Old");
  const viewpoint = (verb, more = {}) =>
    mcp.call("viewpoint_review", { verb, artifact: ".", ...more });
  // A folder that looks like a repository of its own is still hidden.
  project.write(".claude/.git", "");
  expect(await viewpoint("start", { ...LOGIC, artifact: "a.md", report: ".claude/a.md" })).toEqual(
    expect.objectContaining({ code: "needs_command" }),
  );
  expect(existsSync(project.path(".claude/a.md"))).toBe(false);

  await viewpoint("start", LOGIC);
  await viewpoint("round", { reviewer: "first", family: "a", fixer_family: "b" });
  const location = ".claude/settings.json:1";
  const defect = { location, defect: "Off.", evidence: "At 0.", minimal_fix: "Two." };
  await viewpoint("submit", { file_text: JSON.stringify({ findings: [defect] }) });
  const finding = "reviewer-1-1";
  await viewpoint("fix", { finding });
  project.write(settings, "New");
  expect(await viewpoint("unresolved", { finding, why: "No" })).toMatchObject({
    code: "needs_command",
    message: expect.stringMatching(/your own shell.* viewpoint unresolved /),
  });
  expect(project.read(settings)).toBe("New");
});

test("a change review stays in the project's own repository", async ({
  repo,
  project,
  serve,
  secret,
}) => {
  const start = async (mcp, cwd?) => mcp.call("change_review", { verb: "start", cwd });
  const mcp = await serve();
  const foreign = joinPath(dirname(secret), ".git");
  cpSync(project.path(".git"), foreign, { recursive: true });
  const before = filesUnder(foreign);

  const pointer = project.write("nested/.git", `gitdir: ${foreign}\n`);
  expect(await start(mcp, "nested")).toMatchObject(OUTSIDE);
  rmSync(pointer);
  for (const objects of ["objects", "doc-review/objects"]) {
    const list = project.write(`.git/${objects}/info/alternates`, joinPath(foreign, "objects"));
    expect(await start(mcp), objects).toMatchObject(OUTSIDE);
    rmSync(list);
  }
  rmSync(project.path(".git/doc-review"), { recursive: true });
  symlinkSync(foreign, project.path(".git/doc-review"), "junction");
  expect(await start(mcp)).toMatchObject(OUTSIDE);
  rmSync(project.path(".git/doc-review"));
  expect(filesUnder(foreign)).toEqual(before);

  repo.git("config", "core.worktree", dirname(secret));
  expect(await start(mcp)).toMatchObject({ files: 1, lines: 10 });
  repo.git("config", "--unset", "core.worktree");

  // The Git folder of a linked work tree is outside it, and is its own all the same.
  repo.git("worktree", "add", "../linked");
  project.write("../linked/new.js", "new\n");
  expect(await start(await serve({ cwd: project.path("../linked") }))).toMatchObject({ lines: 1 });
});
