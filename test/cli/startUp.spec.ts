import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { installVersion, version } from "../support/otherVersion";
import { CLI } from "../support/project";
import { expect, test } from "./fixtures";

// One careless import is enough for `status` to miss its time target.
test("the bundles of status stay small, and load neither zod nor a slow Node module", () => {
  const code = readFileSync(CLI, "utf8") + readFileSync(join(dirname(CLI), "status.js"), "utf8");
  expect(code).not.toMatch(/\$Zod|require\("(node:)?(crypto|http|child_process)"\)/);
  expect(code.length).toBeLessThan(17_000);
});

test("opening in a running host loads none of Node's slow modules", async ({ project }) => {
  await project.cli(project.write("plan.md", "# Plan\n"), "--no-open");
  const probe = 'process.on("exit", () => console.error(process.moduleLoadList.join("\\n")));';
  project.command = [process.execPath, "--require", project.write("../probe.cjs", probe), CLI];
  const { stderr } = await project.start("plan.md", "--no-open").done;
  expect(stderr).toMatch(/^NativeModule net$/m);
  expect(stderr).not.toMatch(/^NativeModule (crypto|http|child_process)$/m);
});

test("the hook and the MCP server run no compiled code", async ({ project }) => {
  await project.cli(project.write("plan.md", "# Plan\n"), "--no-open");
  for (const args of [["hook", "claude"], ["mcp"], ["status", "plan.md"]]) {
    const { child, done } = project.start(...args);
    child.stdin.end();
    await done;
  }
  expect(readdirSync(join(project.home, "compiled")).sort()).toEqual(["open.any", "status.any"]);
});

test("the bundle that a hook runs at every turn's end does not load zod", () => {
  expect(readFileSync(join(dirname(CLI), "hook.js"), "utf8")).not.toMatch(/\$Zod/);
});

test("compiled code is kept, and never outlives its source", async ({ project }) => {
  const installation = join(project.base, "installed");
  project.command = installVersion(installation, version);
  project.write("plan.md", "# Plan\n");
  const start = () => project.cli("cold-read", "start", "plan.md", "--intent", "plan");
  await start();
  expect(readFileSync(join(project.home, "compiled", "cold-read.start")).length).toBeGreaterThan(
    9999,
  );
  expect((await start()).reason).toBe("It has not been read yet.");
  project.replace(
    join(installation, "dist/cli/cold-read.js"),
    'been read yet.","To get',
    'been seen yet.","To get',
  );
  expect((await start()).reason).toBe("It has not been seen yet.");
});
