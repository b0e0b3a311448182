/**
 * The MCP server runs outside the agent's sandbox, so it must run nothing that the agent supplied.
 * Each program here leaves a mark, and each test ends by showing that the program does work.
 */
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import which from "which";
import { filesUnder } from "../support/protocol";
import { CHARTER, expect, test as base } from "./mcpFixtures";

base.skip(process.platform === "win32", "The programs are scripts for sh.");

const NEEDS_COMMAND = { code: "needs_command" };

const test = base.extend({
  programs: async ({ project }, use) => {
    const marks = project.path("../marks");
    await use({
      /** Writes a script that leaves the mark `name`, and then does `rest`. */
      add(name, file = `../programs/${name}`, rest = "") {
        const script = `#!/bin/sh\nmkdir -p '${marks}'\n: >'${marks}/${name}'\n${rest}\n`;
        chmodSync(project.write(file, script), 0o755);
        return project.path(file);
      },
      thatRan: () => filesUnder(marks),
    });
  },
});

test("a review's checks are left to the agent's shell", async ({ mcp, project, programs }) => {
  const viewpoint = (verb, more = {}) =>
    mcp.call("viewpoint_review", { verb, artifact: "a.md", viewpoint: "logic", ...more });
  const started = await viewpoint("start", {
    charter_text: readFileSync(CHARTER, "utf8"),
    check: [programs.add("check")],
  });
  expect(started).toMatchObject({
    verification: "checks not run yet",
    next_step: expect.stringMatching(/your own shell.* viewpoint round /),
  });
  const refusal = await viewpoint("round", { reviewer: "first", family: "a", fixer_family: "b" });
  expect(refusal).toMatchObject(NEEDS_COMMAND);
  expect(programs.thatRan()).toEqual([]);

  const { launcher } = await project.cli("setup");
  project.env.PATH = dirname(launcher) + delimiter + process.env.PATH;
  const asked = project.follow({ next_step: refusal.message });
  expect(asked).toMatchObject({ round: 1, verification: "checks passed" });
  expect(programs.thatRan()).toEqual(["check"]);

  const defect = { location: "a.md:1", defect: "Off.", evidence: "At 0.", minimal_fix: "Two." };
  await viewpoint("submit", { file_text: JSON.stringify({ findings: [defect] }) });
  await viewpoint("fix", { finding: "reviewer-1-1" });
  project.write("a.md", "Fixed\n");
  programs.add("later", "../programs/check");
  expect(await viewpoint("fixed", { finding: "reviewer-1-1" })).toMatchObject(NEEDS_COMMAND);
  expect(programs.thatRan()).toEqual(["check"]);
});

test("Git runs no hook, and no program of its settings or a submodule's", async ({
  repo,
  project,
  programs,
  serve,
}) => {
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", "../remote.git", "vendor");
  repo.git("-C", "vendor", "config", "filter.inner.clean", programs.add("inner", undefined, "cat"));
  project.write("vendor/.gitattributes", "* filter=inner\n");
  project.write("vendor/src/other.js", "OTHER\n");
  project.write(".gitattributes", "*.js diff=shown\n");
  programs.add("hook", ".git/hooks/post-index-change");
  repo.git("config", "core.fsmonitor", programs.add("monitor", undefined, "exit 1"));
  repo.git("config", "diff.shown.textconv", programs.add("textconv", undefined, 'cat "$1"'));
  repo.git("config", "diff.external", programs.add("external"));

  const mcp = await serve();
  const change = (verb, more = {}) => mcp.call("change_review", { verb, ...more });
  const [{ name }] = (await change("start")).reviewers;
  await change("submit", { reviewer: name, file_text: '{"findings": []}' });
  expect(await change("verify", { check: [programs.add("check")] })).toMatchObject(NEEDS_COMMAND);
  await change("verify", { evidence_text: "12 passed", outcome: "passed" });
  expect(await change("gate", { gate: "post-apply" })).toMatchObject({ state: "allow" });
  // The submodule is staged, which is a part of the approved change.
  expect(await change("gate", { gate: "pre-commit" })).toMatchObject({ state: "allow" });
  const charter_text = readFileSync(CHARTER, "utf8");
  expect(
    await mcp.call("viewpoint_review", {
      ...{ verb: "start", artifact: "src", viewpoint: "logic", charter_text },
    }),
  ).toMatchObject({ state: "reviewing" });
  expect(programs.thatRan()).toEqual([]);

  // The command, whose Git runs them, comes to the same content.
  expect(await repo.gate("post-apply")).toBe("allow 0");
  repo.git("diff");
  repo.git("diff", "--no-ext-diff");
  repo.git("add", "--all");
  expect(programs.thatRan()).toEqual(["external", "hook", "inner", "monitor", "textconv"]);
});

test("a filter, a remote and a commit are left to the agent's shell", async ({
  repo,
  project,
  programs,
  serve,
}) => {
  project.write(".gitattributes", "*.js filter=upper\n");
  repo.git("config", "filter.upper.clean", programs.add("filter", undefined, "tr a-z A-Z"));
  repo.git("config", "remote.origin.uploadpack", programs.add("remote", undefined, "exit 1"));
  const mcp = await serve();
  expect(await mcp.call("change_review", { verb: "start" })).toMatchObject({
    ...NEEDS_COMMAND,
    message: expect.stringMatching(/filter.*your own shell.* change start$/),
  });
  for (const gate of ["pre-push", "pre-pr", "release"])
    expect(await mcp.call("change_review", { verb: "gate", gate })).toMatchObject(NEEDS_COMMAND);
  for (const verb of ["commit", "install-hooks", "decide"]) {
    expect(await mcp.client.callTool({ name: "change_review", arguments: { verb } })).toMatchObject(
      { isError: true, content: [{ text: expect.stringMatching(/Invalid .*verb/s) }] },
    );
  }
  expect(programs.thatRan()).toEqual([]);

  await repo.run("start");
  await repo.gate("pre-push");
  expect(programs.thatRan()).toEqual(["filter", "remote"]);
});

test("no program is taken from a folder of the project that is on PATH", async ({
  repo,
  project,
  programs,
  serve,
}) => {
  test.skip(process.platform !== "linux", "Only here does BROWSER choose the browser.");
  const git = `exec '${which.sync("git")}' "$@"`;
  programs.add("git", "node_modules/.bin/git", git);
  programs.add("relative", "git", git);
  programs.add("their-browser", "node_modules/.bin/browser");
  programs.add("own-browser", "../programs/browser");
  project.write(".git/info/exclude", "node_modules\n/git\n");
  const folders = [project.path("node_modules/.bin"), ".", project.path("../programs")];
  Object.assign(project.env, {
    PATH: [...folders, process.env.PATH].join(delimiter),
    ...{ BROWSER: "browser", XDG_CURRENT_DESKTOP: "X-Generic", DISPLAY: "", WAYLAND_DISPLAY: "" },
  });
  const mcp = await serve();
  expect(await mcp.call("change_review", { verb: "start" })).toMatchObject({ state: "reviewing" });
  await mcp.call("open", { target: project.write("a.md", "Text\n") });
  await expect.poll(programs.thatRan).toEqual(["own-browser"]);

  await repo.attempt("status");
  expect(programs.thatRan()).toContain("git");
});
