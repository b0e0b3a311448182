import { stripVTControlCharacters } from "node:util";
import type { CheckRun } from "../../src/agentReviews/viewpoint/state";
import { ReviewError } from "../../src/common/errors";
import { endTree, IN_OWN_GROUP } from "../../src/system/processes/endTree";
import { endWithUs } from "../../src/system/processes/endWithUs";
import { startProgram } from "../../src/system/processes/run";
import { tell } from "../output";

const KEPT_OUTPUT = 2000;
const LIMIT_VARIABLE = "DOC_REVIEW_CHECK_SECONDS";
const DEFAULT_LIMIT_S = 1800;
/** How long to wait for the rest of the output. A server that a check left running never ends it. */
const LAST_OUTPUT_MS = 1000;

/**
 * Runs the `--check` commands of a review. They are the user's own command lines, so they
 * need a shell. A host never runs them.
 */
export async function runChecks(commands: readonly string[], cwd: string): Promise<CheckRun[]> {
  const runs: CheckRun[] = [];
  for (const command of commands) runs.push(await runCheck(command, cwd, timeLimit()));
  return runs;
}

function timeLimit(): number {
  const given = process.env[LIMIT_VARIABLE]?.trim();
  if (!given) return DEFAULT_LIMIT_S;
  if (/^[1-9]\d{0,5}$/.test(given)) return Number(given);
  throw new ReviewError(
    "usage",
    `${LIMIT_VARIABLE} takes a whole number of seconds from 1 to 999999, not "${given}".`,
  );
}

async function runCheck(command: string, cwd: string, seconds: number): Promise<CheckRun> {
  tell(`Running check: ${command}`);
  const child = startProgram(command, [], {
    ...IN_OWN_GROUP,
    cwd,
    // Our launcher sets this variable, which would make an Electron app in a check run as plain Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
    shell: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const stopWatching = endWithUs(child);
  const streams = [child.stdout, child.stderr];
  let [output, problem] = ["", ""];
  for (const stream of streams) {
    stream
      ?.setEncoding("utf8")
      .on("data", (text: string) => (output = (output + text).slice(-KEPT_OUTPUT)));
  }
  let timer = setTimeout(() => {
    problem = `It was ended after ${seconds} s. Set ${LIMIT_VARIABLE} to allow more.`;
    endTree(child);
  }, seconds * 1000);
  child.on("exit", () => {
    clearTimeout(timer);
    timer = setTimeout(() => streams.forEach((stream) => stream?.destroy()), LAST_OUTPUT_MS);
  });
  // "close" follows an error too, with a code that is not 0, and only then is the output complete.
  child.on("error", ({ message }) => (problem = message));
  const code = await new Promise((resolve) => child.on("close", resolve));
  clearTimeout(timer);
  stopWatching();
  const passed = code === 0 && !problem;
  const said = `${stripVTControlCharacters(output).trim()}\n${problem}`.trim();
  return { command, passed, output: passed ? "" : said };
}
