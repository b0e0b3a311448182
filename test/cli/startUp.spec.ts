import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { installVersion, version } from "../support/otherVersion";
import { CLI } from "../support/project";
import { expect, test } from "./fixtures";

// `status` runs from this one file, and one careless import is enough to miss its time target.
test("the CLI's first bundle stays small, and loads neither zod nor a slow Node module", () => {
  const code = readFileSync(CLI, "utf8");
  expect(code).not.toMatch(/\$Zod|require\("(node:)?(crypto|http|child_process)"\)/);
  expect(code.length).toBeLessThan(14_000);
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
