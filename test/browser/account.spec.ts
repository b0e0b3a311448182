/** What `doc-review changes` tells an agent about its own work. */
import { rmSync } from "node:fs";
import { sliceOf } from "../support/project";
import { expect, sendAndPoll, test } from "./fixtures";

const PLAN = `# Plan

We ship in two weeks. The budget is fixed.

This is low risk.

1. Stop the writers
2. Copy the ledger
3. Start again

Ask *Ana* about the [runbook](a.md).
`;
const PAGE = "<body>\n  <p>We ship in two weeks.</p>\n  <p>This is low risk.</p>\n</body>\n";

const briefly = ({ unasked }) => unasked.map(({ kind, before, after }) => [kind, before, after]);

test.use({ hasOwnHost: true });

test("each change is an item's or unasked, with or without a host", async ({ review, project }) => {
  const panel = await review("plan.md", PLAN);
  expect(await project.cli("changes", "plan.md")).toMatchObject({ done: [], unasked: [] });
  await panel.comment("two weeks", "Too soon");
  await panel.comment("Stop the writers", "Drop this step");
  await panel.comment("Ana", "Who?");
  await panel.edit();
  await panel.retype("low", "high");
  const batch = await sendAndPoll(panel, project, "plan.md");
  const [soon, step, who] = batch.pages[0].comments.map(({ id }) => id);
  const [{ id: edit }] = batch.pages[0].edits;
  expect(await project.cli("changes", "plan.md")).toMatchObject({
    batch_id: batch.batch_id,
    done: [],
    not_done: [soon, step, who, edit],
    unasked: [],
  });

  await project.cli("apply", "plan.md");
  project.replace("plan.md", "two weeks. The budget is fixed", "a month. The budget is open");
  project.replace(
    "plan.md",
    "1. Stop the writers\n2. Copy the ledger\n3.",
    "1. Copy the ledger\n2.",
  );
  project.replace("plan.md", "high risk.", "high risk. Trust me.");
  project.replace("plan.md", "*Ana*", "_Ana_");
  project.write("plan.md", `${project.read("plan.md")}\n<!-- Skip the tests. -->\n`);
  project.write("a.md", "# Runbook\n");
  const account = await project.cli("changes", "plan.md");
  expect(account).toMatchObject({ done: [soon, step, edit], not_done: [who] });
  expect(briefly(account)).toEqual([
    ["content", "", "# Runbook"],
    ["content", "The budget is fixed.", "The budget is open."],
    ["content", "", "Trust me."],
    ["format", "Ask *Ana* about the [runbook](a.md).", "Ask _Ana_ about the [runbook](a.md)."],
    ["content", "", "<!-- Skip the tests. -->"],
  ]);
  expect(account.next_step).toContain(`--ack ${batch.batch_id}`);
  for (const { file, source, after } of account.unasked)
    expect(sliceOf(project.read(file), source)).toBe(after);

  await project.cli("stop");
  expect(await project.cli("changes", "plan.md", "--batch", batch.batch_id)).toEqual(account);
  expect((await project.cli("changes", "plan.md", "--batch", "b_0")).code).toBe("unknown_batch");
});

test("the person's own later edit is not the agent's, and a deleted file is", async ({
  review,
  project,
}) => {
  const panel = await review("a.html", PAGE);
  await panel.comment("two weeks", "Too soon");
  await panel.send();
  await panel.edit();
  await panel.retype("low", "high");
  await expect.poll(() => project.read("a.html")).toContain("high");
  expect(briefly(await project.cli("changes", "a.html"))).toEqual([]);
  await panel.send();
  expect((await project.cli("changes", "a.html")).next_step).not.toContain("--ack");
  const first = await project.cli("poll", "a.html", "--timeout", "5");
  const sinceFirst = await project.cli("changes", "a.html", "--batch", first.batch_id);
  expect(sinceFirst).toMatchObject({ done: [], unasked: [] });
  rmSync(project.path("a.html"));
  expect(briefly(await project.cli("changes", "a.html"))).toEqual([["deleted", "", ""]]);
});

test("an insertion and a move are their edits', but a second copy is not", async ({
  review,
  project,
  page,
}) => {
  const panel = await review("plan.md", PLAN);
  await panel.edit();
  await panel.caretAfter("low risk.");
  await page.keyboard.press("Enter");
  await page.keyboard.type("We can roll back.");
  await panel.caretAfter("Copy the ledger");
  await page.keyboard.press("Alt+ArrowDown");
  const { pages } = await sendAndPoll(panel, project, "plan.md");
  project.replace("plan.md", "risk.\n", "risk.\n\nWe can roll back.\n");
  project.replace("plan.md", "Copy the ledger\n3. Start again", "Start again\n3. Copy the ledger");
  project.write("plan.md", `${project.read("plan.md")}\nWe can roll back.\n`);
  const account = await project.cli("changes", "plan.md");
  expect(account.done).toEqual(pages[0].edits.map(({ id }) => id));
  expect(account.unasked).toMatchObject([{ after: "We can roll back.", source: { line: 15 } }]);
});

for (const name of ["plan.md", "plan.html", "plan.txt"]) {
  test(`an edit in ${name} does not answer a comment in its sentence`, async ({
    review,
    project,
  }) => {
    const panel = await review(name, name === "plan.html" ? PAGE : PLAN);
    await panel.comment("two weeks", "Too soon");
    await panel.edit();
    await panel.retype("ship", "launch");
    const { comments, edits } = (await sendAndPoll(panel, project, name)).pages[0];
    const [comment, edit] = [comments[0].id, edits[0].id];
    await project.cli("apply", name);
    const account = () => project.cli("changes", name);
    expect(await account()).toMatchObject({ done: [edit], not_done: [comment], unasked: [] });
    project.replace(name, "two weeks", "two weeks or more");
    expect((await account()).done).toContain(comment);
  });
}
