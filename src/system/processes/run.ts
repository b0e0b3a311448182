/**
 * The one way to run another program. cross-spawn is Node's `spawn`, plus the quoting that a `.cmd`
 * file needs on Windows. It loads in about 1 ms. execa takes 25 ms or more, which is most of a
 * `node -e 0`, and would put the review commands over their time targets.
 */
import type { ChildProcess, SpawnOptions, SpawnSyncOptions } from "node:child_process";
import spawn from "cross-spawn";
import { expectSlowWork } from "../files/lockRenewal";

/** Node's own limit of 1 MB is too small for a diff. */
const MAX_OUTPUT_BYTES = 2 ** 30;

export type RunOptions = Pick<
  SpawnSyncOptions,
  "cwd" | "env" | "input" | "stdio" | "timeout" | "windowsHide"
>;

export interface Finished {
  /** Null when the program could not start, or was killed. */
  exitCode: number | null;
  stdout: Buffer;
  /** Why the program could not run, or else what it printed on stderr. */
  errorText: string;
}

/** Runs a program and waits for it to end. A failure is returned, not thrown. */
export function runProgram(program: string, args: string[], options: RunOptions = {}): Finished {
  expectSlowWork();
  const { status, output, error } = spawn.sync(program, args, {
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
    // Codex's sandbox stops Node from closing a child's input, so Git would wait for it for ever.
    stdio: [options.input ? "pipe" : "ignore", "pipe", "pipe"],
    ...options,
  });
  return {
    exitCode: status,
    stdout: output?.[1] ?? Buffer.alloc(0),
    errorText: error?.message ?? output[2]?.toString().trim() ?? "",
  };
}

/** Starts a program and returns at once. */
export function startProgram(program: string, args: string[], options: SpawnOptions): ChildProcess {
  return spawn(program, args, { windowsHide: true, ...options });
}
