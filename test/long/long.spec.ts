import { expect, listen, skipWithoutSignals, test, TEXT } from "../cli/fixtures";
import { runFaults } from "../support/faults";

test.beforeEach(({ project }) => void project.write("a.md", TEXT));

const FIRST = Number(process.env.SEED ?? 2);

// Most of the time is waiting, so the 1,000 faults are four series side by side.
for (let seed = FIRST; seed < FIRST + 4; seed++) {
  test(`through 250 faults from seed ${seed}, every batch arrives in order and none returns`, async ({
    project,
    join,
  }) => {
    skipWithoutSignals();
    console.log(await runFaults(project, await join("a.md"), 250, seed));
  });
}

test("a poll holds for 600 seconds without a break, and has a heartbeat", async ({
  project,
  join,
}) => {
  const person = await join("a.md");
  const started = Date.now();
  const poll = await listen(project, person, "a.md");
  await person.until(() => person.view.agent.state !== "listening", 700_000);
  expect(Date.now() - started).toBeGreaterThanOrEqual(600_000);
  expect(await poll.reply()).toMatchObject({ status: "timeout" });
  expect(poll.output.stderr.match(/Still waiting/g).length).toBeGreaterThanOrEqual(29);
});
