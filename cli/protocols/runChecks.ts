import { spawn } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import type { CheckRun } from "../../src/agentReviews/viewpoint/state";
import { tell } from "../output";

const KEPT_OUTPUT = 2000;

/** The only place where checks run. They are the user's own command lines, so a shell runs them. */
export async function runChecks(commands: readonly string[], cwd: string): Promise<CheckRun[]> {
  const runs: CheckRun[] = [];
  // The launcher's variable would turn any Electron app in a check into plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  for (const command of commands) {
    tell(`Running check: ${command}`);
    const child = spawn(command, {
      cwd,
      env,
      shell: true,
      windowsHide: true,
      stdio: ["ignore", "pipe", "pipe"],
    });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream
        .setEncoding("utf8")
        .on("data", (text: string) => (output = (output + text).slice(-KEPT_OUTPUT)));
    }
    const code = await new Promise((resolve) => child.on("close", resolve).on("error", resolve));
    runs.push({
      command,
      passed: code === 0,
      output: code === 0 ? "" : stripVTControlCharacters(output).trim(),
    });
  }
  return runs;
}
