import { spawnSync } from "node:child_process";

/** What Git prints, or undefined when it fails or is not installed. No shell is involved. */
export function askGit(cwd: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync("git", args, {
    cwd,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    windowsHide: true,
  });
  return status === 0 ? stdout : undefined;
}
