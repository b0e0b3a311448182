import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import fc from "fast-check";

/** Longer than a lock or a ping may be silent, so that others go on without the sleeper. */
const LONG_SLEEP_MS = 3500;

const fault = fc.record({
  victim: fc.constantFrom("host", "agent", "both"),
  how: fc.oneof(
    { arbitrary: fc.constant("kill"), weight: 12 },
    { arbitrary: fc.constant("nap"), weight: 8 },
    { arbitrary: fc.constant("restart"), weight: 3 },
    { arbitrary: fc.constant("sleep"), weight: 1 },
  ),
  /** Faults land in the middle of a Send, or of the poll and the ack that follow it. */
  afterMs: fc.oneof(fc.nat(15), fc.nat(250)),
  comments: fc.nat(2),
});

/** Polls and acknowledges until told to stop, and notes each batch that comes after its ack. */
class Agent {
  readonly received = new Map();
  readonly returned = [];
  readonly errors = [];
  child;
  private stopped = false;
  private readonly finished;

  constructor(private readonly project) {
    this.finished = this.loop();
  }

  async stop() {
    this.stopped = true;
    this.child.kill("SIGKILL");
    await this.finished;
  }

  private async loop() {
    const acknowledged = new Set();
    let ack;
    for (let turn = 0; !this.stopped; turn++) {
      // A bare --ack is for an agent that has lost track of the id.
      const flags = ack ? ["--ack", ack] : turn % 2 ? ["--ack"] : [];
      const run = this.project.start("poll", "a.md", ...flags, "--timeout", "5");
      this.child = run.child;
      const { stdout } = await run.done;
      if (!stdout.endsWith("\n")) continue;
      const reply = JSON.parse(stdout);
      if (reply.status === "error") {
        this.errors.push(reply);
        continue;
      }
      if (ack) acknowledged.add(ack);
      ack = reply.batch_id;
      if (acknowledged.has(ack)) this.returned.push(ack);
      if (ack) this.received.set(ack, reply);
    }
  }
}

function signal(pid, name) {
  try {
    process.kill(pid, name);
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

/** Sends batches through `count` seeded faults, and checks what the agent got. */
export async function runFaults(project, person, count, seed) {
  const agent = new Agent(project);
  const sent = [];
  try {
    for (const [step, plan] of fc
      .sample(fault, { numRuns: count, seed, unbiased: true })
      .entries()) {
      // Each fault needs a live host to hit. It is the agent's poll that brings one back.
      await person.until(() => !person.client.trouble && !person.client.sending, 30_000);
      const comments = Array.from({ length: plan.comments }, (_, n) => `Comment ${step}.${n}`);
      for (const text of comments) person.comment(text);
      const note = `Note ${step}`;
      sent.push({ id: person.press(note), note, comments });
      await sleep(plan.afterMs);

      const pids = [
        ...(plan.victim === "agent" ? [] : [project.browserHost().pid]),
        ...(plan.victim === "host" || agent.child.exitCode !== null ? [] : [agent.child.pid]),
      ];
      if (plan.how === "restart") await project.cli("stop");
      else if (plan.how === "kill") for (const pid of pids) signal(pid, "SIGKILL");
      else {
        for (const pid of pids) signal(pid, "SIGSTOP");
        await sleep(plan.how === "sleep" ? LONG_SLEEP_MS : plan.afterMs);
        for (const pid of pids) signal(pid, "SIGCONT");
      }
      await sleep(10);
    }
    await person.until(() => person.confirmed.length === count, 30_000);
    await person.until(() => agent.received.size === count, 60_000);
  } finally {
    await agent.stop();
  }
  expect(person.confirmed).toEqual(sent.map(({ id }) => id));
  expect(
    [...agent.received.values()].map(({ batch_id, overall_note, pages }) => ({
      id: batch_id,
      note: overall_note,
      comments: pages.flatMap((page) => page.comments.map(({ feedback }) => feedback)),
    })),
  ).toEqual(sent);
  expect(agent.returned).toEqual([]);
  expect(agent.errors).toEqual([]);
}
