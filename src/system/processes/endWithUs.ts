import type { ChildProcess } from "node:child_process";
import { IN_OWN_GROUP } from "./endTree";
import { startProgram } from "./run";

/** `read` returns when our end of the pipe closes, which the system sees to however we end. */
const WATCH = 'read -r line; kill -s TERM -- "-$1" && sleep 2 && kill -s KILL -- "-$1"';

/**
 * Ends a program that was started `IN_OWN_GROUP`, with its children, if we are interrupted or killed
 * first. Call the function that this returns once the program has ended.
 */
export function endWithUs({ pid }: ChildProcess): () => void {
  if (pid === undefined || !IN_OWN_GROUP.detached) return () => undefined;
  const watcher = startProgram("/bin/sh", ["-c", WATCH, "sh", String(pid)], {
    ...IN_OWN_GROUP,
    stdio: ["pipe", "ignore", "ignore"],
  });
  watcher.on("error", () => undefined);
  return () => void watcher.kill("SIGKILL");
}
