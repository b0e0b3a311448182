/** An agent that changes a file in all the ways that agents write, and keeps the model in step. */
import { execFileSync } from "node:child_process";
import { closeSync, openSync, renameSync, writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

export class Agent {
  readonly log = [];
  private added = 0;

  constructor(
    private readonly project,
    private readonly name,
    private readonly format,
    private readonly sections,
    private readonly random,
  ) {
    const first = format.print(sections);
    this.git("init", "-q", "-b", "other");
    project.write(name, first.replaceAll("v0", "old"));
    this.commit();
    this.git("checkout", "-q", "-b", "main");
    project.write(name, first);
    this.commit();
  }

  /** Git takes the agent's own lines away, and typing in a line that is gone has no one right result. */
  async act(times, typedIn) {
    const ways = ["whole", "renamed", "stale", "stale", "slow"];
    if (!typedIn.isAdded) ways.push("branch", "stash");
    for (let done = 0; done < times; done++) {
      await sleep(this.random.between(0, 700));
      const way = this.random.pick(ways);
      this.log.push(way);
      await this[way]();
    }
  }

  /** A last write that shows, so that a page which has it has all the others. */
  finish() {
    this.whole("reword");
  }

  whole(kind?) {
    this.project.write(this.name, this.changed(kind));
  }

  renamed() {
    renameSync(this.project.write("new.tmp", this.changed()), this.project.path(this.name));
  }

  async stale() {
    const text = this.changed();
    await sleep(this.random.between(200, 1200));
    this.project.write(this.name, text);
  }

  async slow() {
    const text = this.changed();
    const cuts = [0, 0, 0].map(() => this.random.between(1, text.length)).sort((a, b) => a - b);
    const file = openSync(this.project.path(this.name), "w");
    for (const [index, start] of [0, ...cuts].entries()) {
      await sleep(this.random.between(0, 500));
      writeSync(file, text.slice(start, cuts[index]));
    }
    closeSync(file);
  }

  async branch() {
    this.commit();
    this.git("checkout", "-qf", "other");
    await sleep(this.random.between(100, 1300));
    this.git("checkout", "-qf", "main");
  }

  async stash() {
    // Without a fresh index, this fails on a file that was written again with the same text.
    this.git("status");
    const stash = this.git("stash", "create").trim();
    this.git("checkout", "-qf");
    await sleep(this.random.between(100, 1300));
    if (stash) this.git("checkout", "-qf", stash, "--", this.name);
    this.git("reset", "-q");
  }

  /** The file as it is at this moment, with one change. */
  private changed(wanted?) {
    const { format, sections, random } = this;
    const text = this.project.read(this.name);
    const parts = text.split(format.headings);
    const index = random.between(0, sections.length - 1);
    const kind = wanted ?? random.pick(["reword", "reword", "add", "move", "reformat"]);
    this.log.push(kind);
    if (kind === "reformat") return random.pick(format.reformats)(text);
    if (kind === "reword") {
      const typedIn = sections.flatMap(({ lines }) => lines).filter(({ typed }) => typed);
      const line = random.pick([...typedIn, random.pick(sections[index].lines)]);
      const old = line.label;
      line.label = old.replace(/\d+$/, (version) => `${Number(version) + 1}`);
      return text.replace(old, line.label);
    }
    if (kind === "add") {
      // Once its label is reworded, this number is all that tells a line from its look-alikes.
      const body = `is thought ${++this.added} of the agent`;
      const line = { tag: "p", label: `s9n${this.added}v0`, body, isAdded: true };
      sections[index].lines.unshift(line);
      parts[index + 1] = format.addUnderHeading(parts[index + 1], `${line.label} ${line.body}`);
    } else {
      sections.unshift(...sections.splice(index, 1));
      parts.splice(1, 0, ...parts.splice(index + 1, 1));
    }
    return parts.join("");
  }

  private commit() {
    this.git("add", this.name);
    this.git("commit", "-q", "--allow-empty", "-m", "Work");
  }

  private git(...args) {
    const settings = ["user.name=a", "user.email=a@example.test", "core.autocrlf=false"];
    const { folder: cwd, env } = this.project;
    return execFileSync("git", [...settings.flatMap((each) => ["-c", each]), ...args], {
      cwd,
      env,
      encoding: "utf8",
    });
  }
}
