/** Each everyday step once, in random order. `test/long` has longer walks. */
import { expect, test } from "../cli/fixtures";
import { walkThroughGit } from "../support/gitWalk";

for (const half of [0, 1]) {
  test(`walk ${half + 1} through Git passes nothing unreviewed, and always has a way on`, async ({
    project,
  }) => {
    test.slow();
    const choose = (names, random) => random.shuffled(names.filter((_, at) => at % 2 === half));
    const { refusals } = await walkThroughGit(project, Number(process.env.SEED ?? 1), choose);
    expect(refusals).toBeGreaterThan(0);
  });
}
