import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { expect } from "@playwright/test";
import { ScriptedModel } from "./model";
import { endProcessesWith } from "./processes";

/** Codex takes an Enter within 120 ms of a burst of keys for part of it. */
const PASTE_WINDOW_MS = 500;

const quote = (word) => `'${word.replaceAll("'", String.raw`'\''`)}'`;

/** A pinned agent on a scripted model, in an environment that has nothing of the caller's. */
export class RealAgent {
  readonly model;
  /** All that it has printed. */
  output = "";
  exited;
  private child;

  constructor(
    private readonly project,
    private readonly kind,
  ) {
    this.model = new ScriptedModel(kind.wire);
  }

  /** The addresses that doc-review has asked a browser to open. */
  get tabs() {
    return this.project.read("../tabs").split("\n").filter(Boolean);
  }

  /** Starts it, and resolves with what its model is told first. */
  async run(args, { terminal = false } = {}) {
    await this.start(args, { terminal });
    return this.model.told();
  }

  async start(args, { terminal = false } = {}) {
    const { project, kind } = this;
    const env = await this.environment();
    const words = [...kind.program, ...args];
    const inTerminal = `stty cols 160 rows 50 && exec ${words.map(quote).join(" ")}`;
    const [program, ...rest] = terminal ? ["script", "-qefc", inTerminal, "/dev/null"] : words;
    this.child = spawn(program, rest, { cwd: project.folder, env, detached: true });
    if (!terminal) this.child.stdin.end();
    for (const stream of [this.child.stdout, this.child.stderr])
      stream.setEncoding("utf8").on("data", (text) => (this.output += text));
    this.exited = once(this.child, "exit").then(([code]) => code);
  }

  /** Makes it the only agent that the project's doc-review commands can find, and gives them nothing else. */
  async serveAsReviewer(name) {
    const { project, kind } = this;
    const env = await this.environment();
    const script = `#!/bin/sh\nexec ${kind.program.map(quote).join(" ")} "$@"\n`;
    writeFileSync(join(project.base, "tools", name), script, { mode: 0o755 });
    for (const variable of Object.keys(project.env)) delete project.env[variable];
    Object.assign(project.env, env);
  }

  /** Waits until the terminal has shown a text. Spaces are ignored, as some are cursor moves. */
  async shows(text) {
    const squeezed = (each) => stripVTControlCharacters(each).replace(/\s/g, "");
    await expect.poll(() => squeezed(this.output).includes(squeezed(text)), text).toBe(true);
  }

  type(keys) {
    this.child.stdin.write(keys);
  }

  /** Enter comes once the text is shown. Sent together, they would be taken for a paste. */
  async enter(text) {
    const before = this.output.length;
    this.type(text);
    await expect.poll(() => this.output.length).toBeGreaterThan(before);
    await sleep(PASTE_WINDOW_MS);
    this.type("\r");
  }

  /**
   * In a terminal it leads a session of its own, which a signal to the group does not reach. It would
   * go on writing to its home while that is deleted, so all that was given this home is ended.
   */
  async stop() {
    this.model.close();
    await endProcessesWith(`HOME=${this.project.userHome}`);
  }

  private async environment() {
    expect(Object.keys(networkInterfaces()), "Run these with npm run test:agents").toEqual(["lo"]);
    const { project, kind } = this;
    return {
      ...{ HOME: project.userHome, DOC_REVIEW_HOME: project.home, TERM: "xterm-256color" },
      ...{ PATH: `${this.tools()}:/usr/bin:/bin`, SHELL: "/bin/bash", LANG: "C.UTF-8" },
      ...kind.prepare(project, await this.model.listen()),
    };
  }

  /** A folder with Node, and a browser that only writes down its address. */
  private tools() {
    const folder = join(this.project.base, "tools");
    mkdirSync(folder);
    symlinkSync(process.execPath, join(folder, "node"));
    const script = `#!/bin/sh\necho "$1" >> ${quote(this.project.write("../tabs", ""))}\n`;
    writeFileSync(join(folder, "xdg-open"), script, { mode: 0o755 });
    return folder;
  }
}
