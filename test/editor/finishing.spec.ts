import { LOST_ROW } from "./launch";
import { expect, test } from "./workbench";

const PLAN = `# Rollout

We ship in two weeks.

This is low risk.

Ask Ana about the backup.

Nobody works on Sunday.
`;

test("three rounds end in an approval, although the agent ignores, pretends and strays", async ({
  workbench,
}, info) => {
  const { project, window } = workbench;
  const name = "rollout.md";
  const look = (step) => window.screenshot({ path: info.outputPath(`${step}.png`) });
  const poll = (...args) => project.cli("poll", name, ...args);
  await workbench.forgetReviews();
  const other = await workbench.review("beside.md", "Some other words.\n");
  await other.comment("other", "This one stays unsent.");
  const panel = await workbench.review(name, PLAN);
  await expect(panel.page.getByText("We ship")).toBeVisible();

  await test.step("one comment is done, one ignored and one falsely claimed", async () => {
    await panel.comment("two weeks", "Make it a month.");
    await panel.comment("low risk", "Say why.");
    await panel.comment("the backup", "Which backup?");
    await panel.ask("Rollout", "Is this the final name?");
    await look("before-send");
    await panel.button("Send to agent").click();
    const [, , backup, question] = (await poll()).pages[0].comments;
    project.replace(name, "two weeks", "a month");
    project.replace(name, "Nobody works", "Everybody works");
    await project.cli("reply", name, backup.id, "--as", "done", "--text", "I named it.");
    await project.cli("reply", name, question.id, "--as", "answered", "--text", "Yes, **final**.");
    await poll("--ack", "--timeout", "0");
    await expect(panel.summary.locator("h3, li")).toHaveText([
      ...["Not done", /Say why/, /Which backup.*I named it.*no change/],
      ...["Changed unasked", /Nobody → Everybody/, "Answers", /Yes, \*\*final/, "Done", /a month/],
    ]);
    await expect(workbench.lenses).toHaveText([
      /Answered: Is this/,
      /Not done: Say why/,
      /Not done: Which backup/,
      /Not asked for: .*Everybody/,
    ]);
    await expect(workbench.statusItem).toHaveText(/rollout\.md: .*3 unresolved/);
    const threads = window.locator(".comment-range-glyph.comment-thread");
    await expect(threads).toHaveCount(3);
    await threads.first().click();
    await expect(window.locator(".review-widget:visible")).toContainText(
      /rollout\.md.*Agent answered.*Yes, \*\*final\*\*/s,
    );
    await look("round-1");
  });

  await test.step("the stray change is reverted, and the ignored comment stays in sight", async () => {
    await panel.decide("Everybody", "Revert");
    await panel.decide("Which backup?", "Follow up");
    await panel.write("It still says only “the backup”.");
    await panel.send();
    expect((await poll()).pages[0]).toMatchObject({
      comments: [{ follows: { feedback: "Which backup?", reply: "I named it." } }],
      edits: [{ after: "Nobody works on Sunday." }],
    });
    await project.cli("apply", name);
    project.replace(name, "the backup", "the nightly backup");
    await poll("--ack", "--timeout", "0");
    await expect(panel.summary.locator("h3, li")).toHaveText([
      "Not done",
      /Say why.*Round 1/,
      "Done",
      /nightly/,
      /Applied verbatim/,
    ]);
    await expect(workbench.lenses).toHaveText([/Not done: Say why/]);
    await panel.approveButton.click();
    await expect(panel.ui.getByRole("alertdialog")).toContainText("1 item not done");
    await look("round-2");
    await panel.button("Cancel").click();
  });

  await test.step("it is sent again and done, and the person approves", async () => {
    await panel.decide("Say why", "Send again");
    await poll();
    project.replace(name, "low risk.", "low risk, since we can roll back.");
    const closed = poll("--ack");
    await expect(panel.summary).toContainText(/After round 3.*Nothing is left open/);
    await panel.approveButton.click();
    expect(await closed).toMatchObject({ status: "closed", verdict: "approved" });
    expect((await project.cli("status", name)).approval.state).toBe("current");
    await look("approved");
    project.replace(name, "a month", "a week");
    await panel.button("Show the difference").click();
    await expect.poll(() => panel.highlights("doc-review-added")).toEqual(["week"]);
    await look("stale");
  });

  await test.step("the other review was untouched, and now takes over", async () => {
    expect(await project.cli("status", "beside.md")).toMatchObject({
      status: "idle",
      unsent: { comments: 1 },
      approval: null,
    });
    await workbench.run("Doc Review: Send to Agent");
    await expect(workbench.notice("Sent 1 comment in the review of beside.md")).toBeVisible();
    await project.cli("poll", "beside.md");
    await project.cli("poll", "beside.md", "--ack", "--timeout", "0");
  });
});

test("gutter comments join their own reviews, and Send takes them all after a reload", async ({
  workbench,
}) => {
  const { project, window } = workbench;
  const panel = await workbench.review("first.md", "One line.\n\nThe last line.\n");
  await panel.edit();
  await panel.retype("One", "A");
  await panel.send();
  await project.cli("poll", "first.md");
  await project.cli("poll", "first.md", "--ack", "--timeout", "0");
  await workbench.review("second.md", "Other words.\n");
  await workbench.run("View: Close All Editors");
  await workbench.reload();
  await workbench.run("Doc Review: Focus on Reviews View");
  await expect(workbench.row("first.md")).toContainText("1 unresolved");
  await workbench.run("View: Show Explorer");

  await workbench.review("second.md", "Other words.\n");
  await workbench.run("View: Close All Editors");
  await workbench.openFile("first.md");
  await workbench.commentAtEnd("On the blank line");
  await workbench.openFile("second.md");
  await workbench.commentAtEnd("On the other file");
  await workbench.reload();

  await workbench.openFile("second.md");
  await window.keyboard.press("ControlOrMeta+End");
  await window.keyboard.type("Not saved yet.");
  await workbench.commentAtEnd("On an unsaved line");
  await workbench.run("Doc Review: Send to Agent");
  await window.getByRole("button", { name: "Save and Send" }).click();
  const notice = workbench.notice("Sent 2 comments in the review of second.md");
  await expect(notice).toContainText("Not sent: 1 comment in first.md.");
  await notice.getByRole("button", { name: "Send the Others" }).click();
  expect((await project.cli("poll", "first.md")).pages[0].comments).toMatchObject([
    { feedback: "On the blank line", source: { line: 3 } },
  ]);
  expect((await project.cli("poll", "second.md")).pages[0].comments).toMatchObject([
    { feedback: "On the other file" },
    { anchor_state: "attached", quote: "Not saved yet.", source: { line: 2 } },
  ]);
  await workbench.forgetReviews();
});

test("an acknowledged comment is no longer Sent, though its composer was open", async ({
  workbench,
}) => {
  const { project } = workbench;
  const panel = await workbench.review("open.md", "Some words to review.\n");
  await panel.comment("words", "Which?");
  await panel.send();
  await project.cli("poll", "open.md");
  await panel.button("Reword").click();
  await expect(workbench.lenses).toContainText("Sent: Which?");
  project.replace("open.md", "words", "lines");
  await project.cli("poll", "open.md", "--ack", "--timeout", "0");
  await expect(workbench.lenses).toHaveCount(0);
  await workbench.forgetReviews();
});

test("a change of spacing alone has a lens with just its name", async ({ workbench }) => {
  const { project } = workbench;
  const panel = await workbench.review("spacing.md", "One.\n\nTwo.\n");
  await panel.send("Go on.");
  await project.cli("poll", "spacing.md");
  project.replace("spacing.md", "Two", "\nTwo");
  await project.cli("poll", "spacing.md", "--ack", "--timeout", "0");
  await expect(workbench.lenses).toHaveText([/Not asked for: Formatting$/]);
});

test("Send asks which of several reviews is meant, and Approve acts on the one in front", async ({
  workbench,
}) => {
  const { project } = workbench;
  for (const name of ["left.md", "right.md"]) {
    await (await workbench.review(name, "Some words.\n")).comment("words", `In ${name}`);
    await expect(workbench.lenses.filter({ hasText: `In ${name}` })).toBeVisible();
  }
  await workbench.run("View: Close All Editors");
  await workbench.run("Doc Review: Send to Agent");
  await expect(workbench.choices).toHaveText([/All 2 reviews/, /\.md.*1 comment/, /1 comment/]);
  await workbench.pick("left.md");
  expect((await project.cli("poll", "left.md")).pages[0].comments).toMatchObject([
    { feedback: "In left.md" },
  ]);
  project.replace("left.md", "words", "lines");
  const closed = project.cli("poll", "left.md", "--ack", "--timeout", "60");

  await workbench.run("Doc Review: Focus on Reviews View");
  await expect(workbench.row("left.md")).toContainText("Listening");
  await workbench.run("View: Show Explorer");
  await workbench.openFile("left.md");
  await workbench.window.keyboard.press(LOST_ROW.key);
  await expect(workbench.notice("nothing was done")).toBeVisible();
  await workbench.run("Notifications: Clear All Notifications");
  await workbench.run("Doc Review: Approve");
  await expect(workbench.panel.ui.getByText("has changed since you saw it")).toBeVisible();
  await workbench.panel.approveButton.click();
  expect(await closed).toMatchObject({ status: "closed", verdict: "approved" });
  expect(await project.cli("status", "right.md")).toMatchObject({
    unsent: { comments: 1 },
    approval: null,
  });
  await workbench.forgetReviews();
});
