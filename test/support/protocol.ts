import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";

/** Plays the agent of one review, through the real CLI. `subject` is how its commands name the review. */
export class Agent {
  /** The output of the last command that was not refused. */
  last;
  private replies = 0;

  constructor(
    readonly project,
    readonly protocol,
    readonly subject = [],
  ) {}

  async attempt(verb, ...args) {
    const { code, stdout, stderr } = await this.project.start(
      this.protocol,
      verb,
      ...this.subject,
      ...args,
    ).done;
    expect(stdout, stderr).not.toBe("");
    return { ...JSON.parse(stdout), exit: code };
  }

  /** A step that must succeed. */
  async run(verb, ...args) {
    const reply = await this.attempt(verb, ...args);
    expect(reply, `${verb} ${args.join(" ")}: ${reply.message}`).toMatchObject({
      exit: 0,
      state: expect.any(String),
      next_step: expect.any(String),
    });
    this.last = { ...this.last, ...reply };
    return reply;
  }

  /** A step that a rule must refuse, with the ledger left as it was. */
  async refused(rule, verb, ...args) {
    const before = this.ledger();
    const reply = await this.attempt(verb, ...args);
    expect(reply, `${verb} ${args.join(" ")}`).toMatchObject({
      exit: 1,
      code: "refused",
      rule,
      next_step: expect.any(String),
    });
    expect(this.ledger()).toBe(before);
    return reply;
  }

  /** The state and the exit code of `status`. */
  async standing() {
    const { state, exit } = await this.attempt("status");
    return `${state} ${exit}`;
  }

  /** Saves a reviewer's reply outside the project, and answers with the flags that hand it in. */
  reply(content) {
    const text = typeof content === "string" ? content : JSON.stringify(content);
    return [
      "--file",
      this.project.write(
        join(this.project.base, "replies", `${this.protocol}-${++this.replies}`),
        text,
      ),
    ];
  }

  stored(name) {
    return readFileSync(join(this.last.state_dir, name), "utf8");
  }

  packet(reviewer) {
    return readFileSync(this.last.reviewers.find(({ name }) => name === reviewer).packet, "utf8");
  }

  ledger() {
    return this.last && existsSync(this.last.state_dir) ? this.stored("ledger.json") : null;
  }
}

export function filesUnder(folder) {
  return existsSync(folder) ? readdirSync(folder, { recursive: true }).sort() : [];
}

/** Decides as a person does in the panel, once it offers that decision. */
export async function decide(person, decision, action, text = "") {
  const offering = () =>
    person.client.ledgers.find(({ decisions }) =>
      decisions.some(
        ({ id, choices }) => id === decision && choices.some((each) => each.action === action),
      ),
    );
  await person.until(offering);
  // The panel may be a step behind the command that has just run, and is then told to look again.
  await person.until(async () => {
    const { id: ledger, revision } = offering() ?? {};
    const message = { type: "decide", ledger, revision, decision, action, text };
    return ledger && (await person.ask(message, ["decided", "notice"])).type === "decided";
  });
}

export const finding = (severity, issue = "It is unclear.", location = "SPEC.md:1") => ({
  severity,
  issue,
  location,
});

/** One goldfish round, in which each reviewer reports the findings given for it. */
export async function goldfishRound(agent, findings = {}) {
  const { reviewers } = await agent.run("round", "--isolation", "full");
  for (const { name } of reviewers) {
    await agent.run(
      "submit",
      "--reviewer",
      name,
      ...agent.reply({ status: "complete", findings: findings[name] ?? [] }),
    );
  }
  return agent.last;
}
