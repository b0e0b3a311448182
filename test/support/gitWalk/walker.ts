import { expect } from "@playwright/test";
import { numbered, Repo } from "../gitProject";
import { Oracle } from "./oracle";

/** More steps than this for one Git command are a loop. */
const PATIENCE = 14;

/** An agent in a repository with the hooks installed. When it is refused, it does as it is told. */
export class Walker extends Repo {
  readonly oracle = new Oracle(this);
  readonly counts = { commits: 0, pushes: 0, refusals: 0, reviews: 0, carried: 0, decisions: 0 };
  private names = 0;

  constructor(
    project,
    readonly random,
  ) {
    super(project);
    project.env.GIT_EDITOR = "true";
  }

  async setUp() {
    for (const name of ["a", "b", "c"]) this.project.write(`${name}.js`, numbered(16, name));
    this.commitAll();
    this.git("push", "-u", "origin", "main");
    this.git("clone", "../remote.git", "../colleague");
    await this.run("install-hooks");
    this.git("switch", "-c", this.fresh("work"));
  }

  get head() {
    return this.git("rev-parse", "HEAD");
  }

  get files() {
    return this.git("ls-files").split("\n");
  }

  /** Any but `a.js`, which keeps its name. */
  otherFile() {
    return this.random.pickOther(this.files, "a.js");
  }

  /** A word that the walk has not used yet. */
  fresh(word) {
    return `${word}-${++this.names}`;
  }

  /** Adds a new line, mostly in place of an old one. Returns the new line. */
  edit(file = this.random.pick(this.files)) {
    const lines = this.project.read(file).trimEnd().split("\n");
    const [at, line] = [this.random.between(0, lines.length - 1), this.fresh("line")];
    lines.splice(at, this.random.pick([0, 1, 1]), line);
    this.project.write(file, `${lines.join("\n")}\n`);
    return line;
  }

  /** Someone who has no hooks pushes to main. */
  colleaguePushes() {
    const there = (...args) => this.git("-C", "../colleague", ...args);
    there("pull");
    const file = this.random.pick(there("ls-files").split("\n"));
    this.edit(`../colleague/${file}`);
    there("commit", "-am", "Theirs");
    there("push");
    this.git("fetch");
  }

  async commit(...args) {
    const before = [this.head, this.tryGit("rev-parse", "-q", "--verify", "MERGE_HEAD").stdout];
    await this.insist("commit", "-m", "Work", ...args);
    this.counts.commits++;
    this.oracle.checkCommitted(this.head, before.map((each) => each.trim()).filter(Boolean));
  }

  async push(target = this.git("branch", "--show-current")) {
    const known = target === "main" ? "origin/main" : "--remotes";
    const commits = this.git("rev-list", "--topo-order", "--reverse", "HEAD", "--not", known)
      .split("\n")
      .filter(Boolean);
    await this.insist("push", "--force", "origin", `HEAD:refs/heads/${target}`);
    this.counts.pushes++;
    this.oracle.checkPushed(commits);
  }

  /** Takes the printed steps, from these words on, until a review is approved or a gate allows. */
  async follow(...first) {
    const said = [];
    for (let words = first; said.length < PATIENCE;) {
      const reply = await this.attempt(...words);
      said.push(`${words.join(" ")}: ${reply.message ?? reply.reason} ${reply.next_step}`);
      if (words[0] === "submit" && words.includes("1")) this.counts.reviews++;
      if (reply.exit === 0 && reply.state === "approved") {
        this.last = reply;
        this.oracle.noteApprovedFiles();
        if (words[0] === "verify" && reply.round === 0) this.counts.carried++;
        // A review without reviewers has shown its patch to nobody.
        return reply.round > 0 ? this.oracle.approve(this.stored("change.patch")) : undefined;
      }
      if (reply.state === "allow") return;
      words = await this.wordsAfter(reply.next_step ?? "", said);
    }
    throw new Error(`The steps go round in a circle:\n${said.join("\n")}`);
  }

  /** Runs Git until its hooks let it through. */
  private async insist(...args) {
    const said = [];
    while (said.length < 4) {
      const { status, stdout, stderr } = this.tryGit(...args);
      if (status === 0) return;
      said.push(stderr);
      expect(stdout + stderr, `git ${args.join(" ")}`).toMatch(/doc-review: .*\.js/);
      this.counts.refusals++;
      await this.follow(...(await this.wordsAfter(stderr, said)));
    }
    throw new Error(`git ${args.join(" ")} is refused again and again:\n${said.join("\n")}`);
  }

  private async wordsAfter(text, said) {
    const [, undecided] = /decide with: .* decide --review (\S+)/.exec(text) ?? [];
    if (undecided) {
      await this.personDecides(undecided);
      this.counts.decisions++;
    }
    if (text.includes("Stage those files")) this.git("add", "--all");
    const [, command] = /run: .*? change (.*)/.exec(text) ?? [];
    expect(command, `No way forward:\n${said.join("\n")}`).toBeDefined();
    const answers = {
      "<reply.json>": () => this.reply({ findings: [] })[1],
      "<its output>": () => this.verification()[2],
      "<passed|failed>": () => "passed",
    };
    return command
      .replace(/ --wait \d+/, "")
      .match(/<.*?>|\S+/g)
      .map((word) => answers[word]?.() ?? word);
  }
}
