import { test } from "../cli/fixtures";
import { gitUrl, runInstalledLoop } from "../support/installed";

test("the loop runs when installed from a git URL", async ({ project, join }) => {
  await runInstalledLoop(project, join, gitUrl);
});
