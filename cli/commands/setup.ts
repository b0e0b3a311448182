import { homedir } from "node:os";
import { isOlder, version } from "../../src/contract/version";
import { installLauncher } from "../../src/setup/launcher";
import { installSkills } from "../../src/setup/skills";
import { launcherFile } from "../../src/store/home";
import { canonicalPath } from "../../src/store/paths";
import { projectOf } from "../../src/store/project";
import { parseFlags } from "../arguments";
import { INSTALLATION } from "../installation";
import { printJson, tell } from "../output";
import { versionAt } from "../versionAt";

export async function run(args: string[]): Promise<void> {
  const flags = parseFlags(args, { global: { type: "boolean" } });
  // The extension's launcher needs no Node, so one that works and is up to date stays.
  const launcher = launcherFile();
  if (isOlder(versionAt(launcher) ?? "0", version)) await installLauncher(INSTALLATION);
  const base = flags.global ? homedir() : projectOf(canonicalPath("."));
  const installed = await installSkills(INSTALLATION, base);
  for (const path of installed.written) tell(`Wrote ${path}`);
  for (const path of installed.kept) {
    tell(`Kept ${path}, which you changed. To get this version's, delete it and run setup again.`);
  }
  if (installed.written.length + installed.kept.length === 0) tell("The skills are up to date.");
  await printJson({ status: "installed", ...installed, launcher });
}
