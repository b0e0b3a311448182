import { runFaults } from "../support/faults";
import { expect, skipWithoutSignals, test, TEXT } from "./fixtures";

test("through 50 faults, every batch arrives in order and none returns", async ({
  project,
  join,
}) => {
  skipWithoutSignals();
  test.setTimeout(240_000);
  project.write("a.md", TEXT);
  const counts = await runFaults(project, await join("a.md"), 50, 1);
  expect(Math.min(...Object.values(counts)), JSON.stringify(counts)).toBeGreaterThan(0);
});
