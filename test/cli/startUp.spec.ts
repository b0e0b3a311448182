import { readFileSync } from "node:fs";
import { CLI } from "../support/project";
import { expect, test } from "./fixtures";

// `status` runs from this one file, and one careless import is enough to miss its time target.
test("the CLI's first bundle stays small, and loads neither zod nor a slow Node module", () => {
  const code = readFileSync(CLI, "utf8");
  expect(code).not.toMatch(/\$Zod|require\("(node:)?(crypto|http|child_process)"\)/);
  expect(code.length).toBeLessThan(14_000);
});
