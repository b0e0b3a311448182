import { homedir } from "node:os";
import { installSkills } from "../../src/setup/skills";
import { canonicalPath } from "../../src/system/files/paths";
import { projectOf } from "../../src/system/files/project";
import { parseFlags } from "../arguments";
import { INSTALLATION } from "../installation";
import { printJson, tell } from "../output";
import { ensureLauncher } from "../setup/launcher";

export async function run(args: string[]): Promise<void> {
  const flags = parseFlags(args, { global: { type: "boolean" } });
  const launcher = await ensureLauncher();
  const base = flags.global ? homedir() : projectOf(canonicalPath("."));
  const installed = await installSkills(INSTALLATION, base);
  for (const path of installed.written) tell(`Wrote ${path}`);
  for (const path of installed.kept) {
    tell(`Kept ${path}, which you changed. To get this version's, delete it and run setup again.`);
  }
  if (installed.written.length + installed.kept.length === 0) tell("The skills are up to date.");
  await printJson({ status: "installed", ...installed, launcher });
}
