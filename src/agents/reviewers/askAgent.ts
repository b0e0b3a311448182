/** Runs one reviewer: the user's own agent, on one prompt, in a folder that we made. */
import { join } from "node:path";
import type { Obstacle, Run } from "../../agentReviews/engine/runs";
import { writeUnsynced } from "../../system/files/durable";
import { endTree, IN_OWN_GROUP } from "../../system/processes/endTree";
import { endWithUs } from "../../system/processes/endWithUs";
import { startProgram } from "../../system/processes/run";
import { agentNamed } from "../agents";
import { claudeLauncher } from "./claude";
import { codexLauncher } from "./codex";
import { copilotLauncher } from "./copilot";
import { geminiLauncher } from "./gemini";
import { programOf, reviewersPath, type ReviewingAgent } from "./installed";
import type { Launch, Launcher, Output, Task } from "./launcher";
import { obstacleIn } from "./obstacles";

export const LAUNCHERS: Record<ReviewingAgent, Launcher> = {
  claude: claudeLauncher,
  codex: codexLauncher,
  copilot: copilotLauncher,
  gemini: geminiLauncher,
};

/** What would tie a reviewer to the caller's session, editor or repository. */
const CALLERS_OWN =
  /^(ELECTRON_RUN_AS_NODE|(OLD)?PWD|INIT_CWD|GIT_(DIR|WORK_TREE|INDEX_FILE)|CLAUDECODE|CLAUDE_PROJECT_DIR|CLAUDE_CODE_(ENTRYPOINT|SESSION_ID|SSE_PORT)|CODEX_THREAD_ID|GEMINI_CLI_IDE_\w+)$/i;

export interface Request extends Task {
  agent: ReviewingAgent;
  prompt: string;
  /** The reviewer's working directory. */
  folder: string;
  project: string;
  seconds: number;
  /** Ends the agent, and makes the call throw. */
  signal: AbortSignal;
}

export type Answer = { reply: string; run: Run } | { obstacle: Obstacle };

export async function askAgent(request: Request): Promise<Answer> {
  const { agent, project, seconds, signal } = request;
  const [launcher, title] = [LAUNCHERS[agent], agentNamed(agent).name];
  const program = programOf(agent, project);
  if (!program) {
    const why = `${title} is not installed: there is no ${agent} on PATH. Install it, or use another agent.`;
    return { obstacle: { cause: "missing-cli", why } };
  }
  const launch = launcher.launch(request);
  const output = await outputOf(program, launch, request);
  signal.throwIfAborted();
  if (!output) {
    const why = `${title} gave no reply in ${seconds} seconds. To wait longer, give a --timeout.`;
    return { obstacle: { cause: "timed-out", why } };
  }
  const { reply, error, model, gaps: found = [] } = launcher.read(output);
  if (reply === undefined)
    return { obstacle: obstacleIn(error || output.stderr.slice(-1000), title, launcher.signIn) };
  const gaps = [...launch.gaps, ...found];
  const isolation = gaps.length > 0 ? "partial" : "full";
  return { reply, run: { agent, model: model || request.model || "unknown", isolation, gaps } };
}

/** Undefined if it was ended before it had finished. */
function outputOf(
  program: string,
  { args, env, settings = {} }: Launch,
  { prompt, folder, project, seconds, signal }: Request,
): Promise<Output | undefined> {
  signal.throwIfAborted();
  for (const [name, content] of Object.entries(settings))
    writeUnsynced(join(folder, name), JSON.stringify(content));
  const inherited = Object.entries(process.env).filter(
    ([name]) => !CALLERS_OWN.test(name) && name.toUpperCase() !== "PATH",
  );
  const child = startProgram(program, args, {
    ...IN_OWN_GROUP,
    cwd: folder,
    env: { ...Object.fromEntries(inherited), PATH: reviewersPath(project), ...env },
  });
  const stopWatching = endWithUs(child);
  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const)
    child[stream]?.setEncoding("utf8").on("data", (text: string) => (printed[stream] += text));
  // An agent that fails at its start does not read the prompt.
  child.stdin?.on("error", () => undefined).end(prompt);
  child.on("error", ({ message }) => (printed.stderr += message));
  return new Promise((resolve) => {
    const finish = (output?: Output): void => {
      clearTimeout(timer);
      stopWatching();
      signal.removeEventListener("abort", end);
      resolve(output);
    };
    const end = (): void => {
      endTree(child);
      // A program that left its group could hold these open for ever.
      for (const stream of child.stdio) stream?.destroy();
      finish();
    };
    const timer = setTimeout(end, seconds * 1000);
    signal.addEventListener("abort", end);
    child.on("close", (exitCode) => finish({ exitCode, ...printed }));
  });
}
