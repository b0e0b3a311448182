import { execSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  writeFileSync,
} from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import spawn from "cross-spawn";
import { stopHost } from "../../cli/hosts/startBrowserHost";

export const CLI = resolve("dist/cli/main.js");

const agentVariables = Object.keys(process.env).filter((name) =>
  /^(CLAUDE|CODEX|COPILOT|CURSOR|GEMINI)_/.test(name),
);

/** A throw-away project folder with a doc-review home of its own, and the built CLI to run in it. */
export class Project {
  readonly base = realpathSync.native(mkdtempSync(join(tmpdir(), "doc-review-test-")));
  readonly home;
  readonly userHome = join(this.base, "user-home");
  private readonly children = new Set();

  readonly folder;
  /** The CLI's environment. It has a user's home of its own, since `setup` writes there. */
  readonly env = {
    ...process.env,
    ...{ DOC_REVIEW_HOME: "", HOME: this.userHome, USERPROFILE: this.userHome },
    // It slows every start of Node, and nothing here uses TLS.
    NODE_EXTRA_CA_CERTS: undefined,
    SANDBOX_RUNTIME: undefined,
    // An agent that runs these tests must neither own their reviews nor have its settings changed.
    ...Object.fromEntries(agentVariables.map((name) => [name, undefined])),
  };
  /** The program that `cli` runs, with its first arguments. */
  command = [process.execPath, CLI];

  /** With `sharedHome`, the host is that home's owner's to stop. */
  constructor(
    folder?,
    private readonly sharedHome?,
  ) {
    this.home = this.env.DOC_REVIEW_HOME = sharedHome ?? join(this.base, "home");
    this.folder = folder ?? join(this.base, "project");
    for (const each of [this.folder, this.userHome]) mkdirSync(each, { recursive: true });
  }

  path(name) {
    return resolve(this.folder, name);
  }

  write(name, content) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
    return this.path(name);
  }

  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  /** Changes a file as an agent would. */
  replace(name, from, to) {
    if (!this.read(name).includes(from)) throw new Error(`${name} does not contain "${from}"`);
    this.write(
      name,
      this.read(name).replace(from, () => to),
    );
  }

  /** Starts the CLI. `done` gives its exit code and output. */
  start(...args) {
    return this.startIn(this.folder, args);
  }

  startIn(cwd, args) {
    const [program, ...first] = this.command;
    const child = spawn(program, [...first, ...args], { cwd, env: this.env });
    this.children.add(child);
    const output = { stdout: "", stderr: "" };
    child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
    const done = new Promise((finish) => child.on("close", (code) => finish({ code, ...output })));
    return { child, done, output };
  }

  /** Runs the CLI, and answers with the JSON that it printed. The exit code must agree with it. */
  cli(...args) {
    return this.cliIn(this.folder, ...args);
  }

  async cliIn(cwd, ...args) {
    const { code, stdout, stderr } = await this.startIn(cwd, args).done;
    if (!stdout) throw new Error(`doc-review ${args.join(" ")} printed nothing. ${stderr}`);
    const json = JSON.parse(stdout);
    if (code !== (json.status === "error" ? 1 : 0)) throw new Error(`Exit ${code} with ${stdout}`);
    return json;
  }

  /** Runs a `next_step` as an agent would: its command, through a shell. */
  follow({ next_step }, cwd = this.folder) {
    const command = next_step.split("run: ")[1];
    return JSON.parse(execSync(command, { cwd, env: this.env, encoding: "utf8" }));
  }

  browserHost() {
    return JSON.parse(readFileSync(this.hostRecord, "utf8"));
  }

  private get hostRecord() {
    const home = this.env.DOC_REVIEW_HOME ?? join(this.userHome, ".doc-review");
    return join(home, "hosts", "browser.json");
  }

  async dispose() {
    for (const child of this.children) child.kill("SIGKILL");
    // What `doc-review stop` does, without starting Node once more for each test.
    if (!this.sharedHome && existsSync(this.hostRecord)) await stopHost(this.browserHost(), false);
    // A process that is just ending may write one more file. `rm` then looks again, and `rmSync` does not.
    await rm(this.base, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** The text that a `source` of a batch stands for. */
export function sliceOf(text, { line, column, end_line, end_column }) {
  const lines = text.replace(/^\uFEFF/, "").split(/(?<=\n)/);
  const offset = (row, col) => lines.slice(0, row - 1).join("").length + col - 1;
  return lines.join("").slice(offset(line, column), offset(end_line, end_column));
}
