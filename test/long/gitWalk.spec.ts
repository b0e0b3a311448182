import { test } from "../cli/fixtures";
import { walkThroughGit } from "../support/gitWalk";

const [FIRST, WALKS] = [Number(process.env.SEED ?? 100), Number(process.env.RUNS ?? 20)];

for (let seed = FIRST; seed < FIRST + WALKS; seed++) {
  test(`25 everyday steps with Git, from seed ${seed}`, async ({ project }) => {
    const choose = (names, random) => random.several(25, 25, () => random.pick(names));
    console.log(JSON.stringify(await walkThroughGit(project, seed, choose)));
  });
}
