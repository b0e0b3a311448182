import spawn from "cross-spawn";

/** The version of doc-review that a launcher really runs, or undefined when it runs none. */
export function versionAt(launcher: string): string | undefined {
  const { status, stdout } = spawn.sync(launcher, ["--version"], {
    encoding: "utf8",
    timeout: 10_000,
  });
  return status === 0 ? /^\d+\.\d+\.\S+/.exec(stdout)?.[0] : undefined;
}
