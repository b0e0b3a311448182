import { expect, test } from "../cli/fixtures";
import { walkThroughGit } from "../support/gitWalk";

test("a walk through everyday Git passes nothing unreviewed, and always has a way on", async ({
  project,
}) => {
  test.slow();
  const { refusals, pushes } = await walkThroughGit(project, Number(process.env.SEED ?? 1), 10);
  expect(Math.min(refusals, pushes)).toBeGreaterThan(2);
});
