/** test/editor runs on the VSIX, and test/long installs from a git URL. */
import { packedTarball, runInstalledLoop } from "../support/installed";
import { test } from "./fixtures";

test("the loop runs when installed from npm pack's tarball", async ({ project, join }) => {
  test.setTimeout(300_000);
  await runInstalledLoop(project, join, packedTarball);
});
