import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import which from "which";

/**
 * A `claude` that answers from a script and calls no model. Its `path` has only it, Node and Git,
 * so that a test never finds a real agent.
 */
export class StandInAgent {
  readonly path;

  constructor(base) {
    this.path = join(base, "stand-in");
    mkdirSync(join(this.path, "calls"), { recursive: true });
    symlinkSync(which.sync("git"), join(this.path, "git"));
    const program = JSON.stringify(resolve("test/support/standInProgram.mjs"));
    const script = `#!${process.execPath}\nimport(${program}).then(({ answer }) => answer(__dirname));\n`;
    writeFileSync(join(this.path, "claude"), script, { mode: 0o755 });
    this.answers([]);
  }

  /**
   * The first rule whose `when` is in the prompt answers. It has a `reply` (text, or else JSON) or
   * an `error`. With `once`, it answers one call. With `until`, it first waits for that `release`,
   * and with `ms` for that long.
   */
  answers(rules, { records = true } = {}) {
    writeFileSync(
      join(this.path, "script.json"),
      JSON.stringify({ rules, records, since: this.calls.length }),
    );
  }

  release(name) {
    writeFileSync(join(this.path, `released-${name}`), "");
  }

  /** Each call's `prompt`, `args`, `cwd`, `pid` and the `files` in its folder, oldest first. */
  get calls() {
    const folder = join(this.path, "calls");
    const names = readdirSync(folder).sort();
    return names.map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")));
  }
}
