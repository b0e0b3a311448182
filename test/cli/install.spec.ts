/** The VSIX is the other way to install, and test/editor runs on it. */
import {
  claudePlugin,
  gitUrl,
  npmInstalling,
  packedTarball,
  runInstalledLoop,
} from "../support/installed";
import { test } from "./fixtures";

for (const [name, install] of Object.entries({
  "npm pack's tarball": npmInstalling(packedTarball),
  "a git URL": npmInstalling(gitUrl),
  "the Claude Code plugin": claudePlugin,
})) {
  test(`reviews run when installed from ${name}`, async ({ project, join }) => {
    test.setTimeout(600_000);
    await runInstalledLoop(project, join, install);
  });
}
