import { test } from "@playwright/test";
import { Random } from "../rewrites/random";
import { OPERATIONS } from "./operations";
import { Walker } from "./walker";

/** Takes everyday steps with Git, which `choose` picks by name, and pushes at the end. Answers with what it has counted. */
export async function walkThroughGit(project, seed, choose) {
  const walker = new Walker(project, new Random(seed));
  await walker.setUp();
  for (const name of choose(Object.keys(OPERATIONS), walker.random)) {
    await test.step(name, () => OPERATIONS[name](walker));
    if (walker.random.chance(0.3)) await test.step("push", () => walker.push());
  }
  await walker.push();
  return walker.counts;
}
