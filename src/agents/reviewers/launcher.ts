/** How to have one agent's command answer a single prompt, with as little else as it allows. */
import { existsSync } from "node:fs";
import type { Fields } from "../agent";
import { fieldsOf } from "../events";

export interface Launcher {
  /** The family of its models, as `viewpoint` records it. */
  family: string;
  /** The command with which the user signs in. */
  signIn: string;
  launch(task: Task): Launch;
  read(output: Output): Heard;
}

export interface Task {
  /** By default, the one that the user has set in the agent. */
  model?: string;
  /** Whether the reviewer needs tools to read the files in its folder. */
  readsFiles: boolean;
}

export interface Launch {
  /** The prompt is not among these. It goes to standard input. */
  args: string[];
  env?: NodeJS.ProcessEnv;
  /** The agent's settings for this run, by their paths from the reviewer's folder. */
  settings?: Record<string, Fields>;
  /** What the agent cannot be kept from, in sentences. With none, the isolation is full. */
  gaps: string[];
}

export interface Output {
  exitCode: number | null;
  stdout: string;
  stderr: string;
}

export interface Heard {
  /** Absent if the agent failed. */
  reply?: string;
  /** The agent's own words for its failure. */
  error?: string;
  model?: string;
  /** Those that showed only as it ran. */
  gaps?: string[];
}

/** The objects in JSON Lines. Agents print warnings between them. */
export function eventsIn(stdout: string): Fields[] {
  return stdout.split("\n").flatMap((line) => {
    try {
      return [fieldsOf(JSON.parse(line))];
    } catch {
      return [];
    }
  });
}

/** An administrator's settings outrank ours, and may bring instructions, hooks or servers. */
export function managedGaps(folders: { linux: string; darwin: string; win32: string }): string[] {
  const { platform } = process;
  const folder = platform === "darwin" || platform === "win32" ? folders[platform] : folders.linux;
  return existsSync(folder) ? [`The administrator's settings in ${folder} still apply.`] : [];
}

export function serverGaps(names: string[]): string[] {
  return names.map((name) => `It had the MCP server ${name}.`);
}
