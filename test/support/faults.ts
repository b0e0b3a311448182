import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import fc from "fast-check";
import { FaultyAgent } from "./faultyAgent";
import { readJsonFile } from "./storedFixtures";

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
  /** Faults land in the middle of a Send, or of the poll, hook, reply and ack that follow it. */
  afterMs: fc.oneof(fc.nat(15), fc.nat(250)),
  comments: fc.nat(2),
  byHook: fc.nat(7).map((n) => n === 0),
  approving: fc.nat(7).map((n) => n === 0),
});

function signal(pid, name) {
  try {
    process.kill(pid, name);
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

/** Sends batches through `count` seeded faults, and checks what the agent got. */
export async function runFaults(project, person, count, seed) {
  const agent = new FaultyAgent(project);
  const sent = [];
  const { store } = project.browserHost();
  const file = join(
    store,
    readdirSync(store).find((name) => !name.includes(".")),
    "review.json",
  );
  // The store drops old rounds, so each reply is noted as it last stood there.
  const replies = new Map();
  const noteReplies = () => {
    for (const { comments } of readJsonFile(file).batches)
      for (const { feedback, reply } of comments) replies.set(feedback, reply?.text);
  };
  // The agent may be many batches behind, and starts no host until it has caught up.
  const until = async (condition) => {
    while (!condition()) {
      const { size } = agent.handled;
      await person.until(() => condition() || agent.handled.size > size, 30_000);
    }
  };
  try {
    for (const [step, plan] of fc
      .sample(fault, { numRuns: count, seed, unbiased: true })
      .entries()) {
      // Each fault needs a live host to hit. It is the agent's poll that brings one back.
      await until(() => !person.client.trouble && !person.client.sending);
      // After an approval, the agent has to open the review again.
      if (sent.at(-1)?.verdict)
        await until(() => agent.approved.has(sent.at(-1).id) && !person.view.ended);
      agent.wantsRest = plan.byHook;
      if (plan.byHook) await until(() => agent.isResting && agent.handled.size === step);
      const comments = Array.from({ length: plan.comments }, (_, n) => `Comment ${step}.${n}`);
      for (const text of comments) person.comment(text);
      const note = `Note ${step}`;
      const verdict = plan.approving ? "approved" : undefined;
      sent.push({ id: person.press(note, plan), note, comments, verdict });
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
      agent.wantsRest = false;
      await sleep(10);
      noteReplies();
    }
    await until(() => person.confirmed.length === count);
    await until(() => (noteReplies(), agent.handled.size === count));
    noteReplies();
  } finally {
    await agent.stop();
  }
  expect(person.confirmed).toEqual(sent.map(({ id }) => id));
  expect(
    [...agent.received.values()].map(({ batch_id, overall_note, pages, verdict }) => ({
      id: batch_id,
      note: overall_note,
      verdict: verdict === "approved" ? verdict : undefined,
      comments: pages.flatMap((page) => page.comments.map(({ feedback }) => feedback)),
    })),
  ).toEqual(sent);
  expect(agent.returned).toEqual([]);
  expect(agent.errors).toEqual([]);
  expect(sent.filter(({ id, verdict }) => !verdict && agent.approved.has(id))).toEqual([]);
  expect([...replies]).toEqual(
    sent.flatMap(({ comments }) => comments.map((text) => [text, `On ${text}`])),
  );
  return { approvals: agent.approved.size, replies: replies.size, byHook: agent.byHook };
}
