import { isOlder, version } from "../../src/common/version";
import { installLauncher } from "../../src/setup/launcher";
import { runProgram } from "../../src/system/processes/run";
import { launcherFile } from "../../src/system/store/home";
import { INSTALLATION } from "../installation";

/** The version of doc-review that a launcher really runs, or undefined when it runs none. */
export function versionAt(launcher: string): string | undefined {
  const { exitCode, stdout } = runProgram(launcher, ["--version"], { timeout: 10_000 });
  return exitCode === 0 ? /^\d+\.\d+\.\S+/.exec(stdout.toString())?.[0] : undefined;
}

/** Installs the `doc-review` script, unless a current one works: the extension's needs no Node. */
export async function ensureLauncher(): Promise<string> {
  const launcher = launcherFile();
  if (isOlder(versionAt(launcher) ?? "0", version)) await installLauncher(INSTALLATION);
  return launcher;
}
