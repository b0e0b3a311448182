import { test } from "@playwright/test";
import { Random } from "../rewrites/random";
import { OPERATIONS } from "./operations";
import { Walker } from "./walker";

/** Takes random everyday steps with Git, and pushes at the end. Answers with what it has counted. */
export async function walkThroughGit(project, seed, steps) {
  const walker = new Walker(project, new Random(seed));
  const names = Object.keys(OPERATIONS);
  await walker.setUp();
  for (let step = 0; step < steps; step++) {
    const name = walker.random.pick(names);
    await test.step(name, () => OPERATIONS[name](walker));
    if (walker.random.chance(0.3)) await test.step("push", () => walker.push());
  }
  await walker.push();
  return walker.counts;
}
