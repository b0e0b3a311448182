/** Ends a program that we started, with all that it started in turn. */
import type { ChildProcess, SpawnOptions } from "node:child_process";
import { join } from "node:path";
import { runProgram } from "./run";

/**
 * Start a program with these options, so that `endTree` reaches its children. Ctrl+C in the
 * terminal then no longer does, so the caller must pass that on.
 */
export const IN_OWN_GROUP: SpawnOptions = { detached: process.platform !== "win32" };

export function endTree({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  if (process.platform === "win32") {
    const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
    return void runProgram(taskkill, ["/pid", String(pid), "/t", "/f"]);
  }
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // All of them have ended already.
  }
}
