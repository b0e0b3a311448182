import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { change } from "../../src/agentReviews/change/policy";
import { Ledger } from "../../src/agentReviews/engine/ledger";
import { numbered } from "./changeSamples";
import { Agent } from "./protocol";

export { numbered, severe } from "./changeSamples";

/** A real repository with a bare remote beside it, and the agent that reviews its changes. */
export class Repo extends Agent {
  constructor(project) {
    super(project, "change");
    project.write(
      join(project.userHome, ".gitconfig"),
      "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n",
    );
    this.git("init");
    this.git("init", "--bare", join(project.base, "remote.git"));
    this.git("remote", "add", "origin", join(project.base, "remote.git"));
  }

  tryGit(...args) {
    return spawnSync("git", args, {
      cwd: this.project.folder,
      env: this.project.env,
      encoding: "utf8",
    });
  }

  git(...args) {
    const { status, stdout, stderr } = this.tryGit(...args);
    expect(status, stderr).toBe(0);
    return stdout.trim();
  }

  commitAll() {
    this.git("add", "--all");
    this.git("commit", "--no-verify", "-m", "Unreviewed");
  }

  /** A pushed first commit, and ten changed lines on top of it. */
  withChange() {
    this.project.write("src/a.js", numbered(3));
    this.project.write("src/other.js", "other\n");
    this.commitAll();
    this.git("push", "-u", "origin", "main");
    this.project.write("src/a.js", numbered(13));
    return this;
  }

  says(reviewer, result) {
    return this.run("submit", "--reviewer", reviewer, ...this.reply(result));
  }

  verification(outcome = "passed") {
    return [
      "verify",
      "--evidence",
      this.project.write(join(this.project.base, "tests.log"), "12 passed"),
      "--outcome",
      outcome,
    ];
  }

  async approve(...flags) {
    const { reviewers = [] } = await this.run("start", ...flags);
    for (const { name } of reviewers) await this.says(name, { findings: [] });
    return this.run(...this.verification());
  }

  /** Makes the one decision that a review offers, as a person would. */
  async personDecides(id) {
    const ledger = new Ledger(change, this.project.path(`.git/doc-review/change/${id}`));
    // Without this, the ledger would be listed in the home of whoever runs the tests.
    process.env.DOC_REVIEW_HOME = this.project.home;
    const review = ledger.read();
    const [{ id: decision }] = change.standing(review).decisions;
    await ledger.decide({ revision: review.revision, decision, action: decision, text: "Go on" });
  }

  /** A gate's answer and its exit code. */
  async gate(...args) {
    const { state, exit } = await this.attempt("gate", ...args);
    return `${state} ${exit}`;
  }
}
