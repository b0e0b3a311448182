import spawn from "cross-spawn";
import { isOlder, version } from "../src/common/version";
import { installLauncher } from "../src/setup/launcher";
import { launcherFile } from "../src/system/store/home";
import { INSTALLATION } from "./installation";

/** The version of doc-review that a launcher really runs, or undefined when it runs none. */
export function versionAt(launcher: string): string | undefined {
  const { status, stdout } = spawn.sync(launcher, ["--version"], {
    encoding: "utf8",
    timeout: 10_000,
  });
  return status === 0 ? /^\d+\.\d+\.\S+/.exec(stdout)?.[0] : undefined;
}

/** The extension's launcher needs no Node, so one that works and is up to date stays. */
export async function ensureLauncher(): Promise<string> {
  const launcher = launcherFile();
  if (isOlder(versionAt(launcher) ?? "0", version)) await installLauncher(INSTALLATION);
  return launcher;
}
