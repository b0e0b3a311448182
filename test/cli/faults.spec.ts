import { runFaults } from "../support/faults";
import { skipWithoutSignals, test, TEXT } from "./fixtures";

test("through 50 faults, every batch arrives in order and none returns", async ({
  project,
  join,
}) => {
  skipWithoutSignals();
  test.setTimeout(240_000);
  project.write("a.md", TEXT);
  await runFaults(project, await join("a.md"), 50, 1);
});
