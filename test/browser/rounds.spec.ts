import { existsSync, readFileSync } from "node:fs";
import { expect, sendAndPoll, test } from "./fixtures";

const PLAN = `# Plan

We move to the **new
ledger** in March.

This is low risk.

- Write twice
- [ ] Sign off

Delete me.

Move me.

Last words.
`;

const ack = (project, name, { batch_id }) =>
  project.cli("poll", name, "--ack", batch_id, "--timeout", "0");

test("apply makes what the person did to Markdown, once, and each edit checks out", async ({
  review,
  project,
}) => {
  const panel = await review("plan.md", PLAN.replaceAll("\n", "\r\n"));
  const { keyboard } = panel.window;
  await panel.comment("Last words", "Further down soon.");
  await panel.edit();
  await panel.retype("ledger", "*books*");
  await panel.select("risk");
  await keyboard.press("ControlOrMeta+b");
  await keyboard.press("End");
  await expect(panel.button("Add comment")).toBeHidden();
  await panel.caretAfter("twice");
  await keyboard.type("\nCompare");
  await panel.page.getByRole("checkbox").click();
  await panel.caretAfter("Delete me");
  await keyboard.press("ControlOrMeta+Shift+k");
  await panel.caretAfter("Move me");
  await keyboard.press("Alt+ArrowDown");
  await panel.caretAfter("Plan");
  await keyboard.type("\nIn short.");
  const shown = await panel.page.locator("main").innerText();
  const batch = await sendAndPoll(panel, project, "plan.md");
  const ids = batch.pages[0].edits.map(({ id }) => id);
  expect((await project.cli("status", "plan.md")).edits_not_applied).toEqual(ids);

  const before = project.read("plan.md");
  const { patch } = await project.cli("apply", "plan.md", "--dry-run");
  expect(patch).toContain("+This is low **risk**.");
  expect(project.read("plan.md")).toBe(before);
  expect(await project.cli("apply", "plan.md")).toMatchObject({
    applied: ids,
    skipped: [],
    moved_comments: [{ source: { line: 14 } }],
  });
  const expected = String.raw`# Plan

In short.

We move to the **new
\*books\*** in March.

This is low **risk**.

- Write twice
- Compare
- [x] Sign off

Last words.

Move me.
`.replaceAll("\n", "\r\n");
  expect(project.read("plan.md")).toBe(expected);
  expect(await project.cli("apply", "plan.md")).toMatchObject({
    applied: [],
    skipped: ids.map((id) => ({ id, in_file: true })),
  });
  expect(project.read("plan.md")).toBe(expected);
  await expect(panel.page.locator("main")).toHaveText(shown, { useInnerText: true });
  expect(await ack(project, "plan.md", batch)).not.toHaveProperty("warning");
  await expect(panel.ui.getByText("Applied verbatim")).toHaveCount(ids.length);
});

test("a missed edit is named to the agent, sent again, and flagged when undone", async ({
  review,
  project,
}) => {
  const panel = await review("plan.md", PLAN);
  await panel.edit();
  await panel.retype("low", "high");
  const first = await sendAndPoll(panel, project, "plan.md");
  const [{ id }] = first.pages[0].edits;
  project.replace("plan.md", "low", "rather high");
  expect(await project.cli("apply", "plan.md")).toMatchObject({
    skipped: [{ id, in_file: false, reason: expect.stringContaining("has changed") }],
  });
  expect(await ack(project, "plan.md", first)).toMatchObject({
    edits_not_applied: [id],
    warning: expect.stringContaining('plan.md:6 should read "This is high risk."'),
  });
  await expect(panel.past("Reworded")).toContainText("NowThis is rather high risk.");

  await panel.note.fill("Still writing this");
  await panel.button("Send again").click();
  const second = await project.cli("poll", "plan.md");
  expect(second).toMatchObject({
    overall_note: "",
    pages: [{ edits: [{ id, before: "This is rather high risk.", after: "This is high risk." }] }],
  });
  await project.cli("apply", "plan.md");
  expect(project.read("plan.md")).toBe(PLAN.replace("low", "high"));
  await ack(project, "plan.md", second);

  project.replace("plan.md", "high", "low");
  await expect(panel.past("Undone later").first()).toBeVisible();
  await project.cli("stop");
  expect((await project.cli("status", "plan.md")).edits_not_applied).toEqual([id]);
  await project.cli("plan.md", "--no-open");
  await panel.button("Dismiss").click();
  await expect
    .poll(async () => (await project.cli("status", "plan.md")).edits_not_applied)
    .toEqual([]);
  await expect(panel.note).toHaveValue("Still writing this");
});

for (const [name, text] of [
  ["a.md", "One stays. This is low risk.\n\nGoes away.\n\nLast words.\n"],
  ["a.html", "<p>One stays. This is low risk.</p>\n<p>Goes away.</p>\n<p>Last words.</p>\n"],
]) {
  test(`Changes marks the words that came and went in ${name}`, async ({ review, project }) => {
    const panel = await review(name, text);
    await expect(panel.button("Changes")).toBeHidden();
    await panel.send("Go");
    await panel.setDrawer(false);
    await panel.button("Changes").click();
    await expect(panel.ui.getByText("Nothing has changed since round 1.")).toBeVisible();
    project.write(name, text.replace("low", "very high").replace(/.*Goes away.*\n/, ""));
    await expect(panel.page.locator("del")).toHaveText(["low", "Goes away."]);
    expect(await panel.highlights("doc-review-added")).toEqual(["very high"]);
    await panel.button("Previous change").click();
    await expect(panel.ui.getByText("2 of 2 changes since round 1")).toBeVisible();
    await panel.button("Next change").click();
    await expect.poll(() => panel.highlights("doc-review-change")).toEqual(["very high"]);

    await panel.comment("risk", "Still exact.");
    await panel.edit();
    await expect(panel.page.locator("del")).toHaveCount(0);
    await panel.retype("stays", "remains");
    await panel.send();
    const { batch_id } = await project.cli("poll", name);
    expect((await ack(project, name, { batch_id })).pages).toMatchObject([
      {
        comments: [{ quote: "risk", source: { precision: "exact" } }],
        edits: [{ before: "One stays.", after: "One remains." }],
      },
    ]);
  });
}

test.describe("a selection after a removed word", () => {
  const selected = (panel) => panel.inPage(() => getSelection().toString());
  async function withChanges(review, project, name) {
    const page = (word) => `<p>It is ${word} risk for us all.</p>\n\n<p id="clock">Later.</p>\n`;
    const panel = await review(name, page("low"));
    await panel.send("Go");
    await panel.setDrawer(false);
    await panel.button("Changes").click();
    project.write(name, page("high"));
    await expect(panel.page.locator("del")).toHaveText(["low"]);
    return panel;
  }

  test("stays while the marks are drawn again, also in the middle of a drag", async ({
    review,
    project,
    page,
  }) => {
    const panel = await withChanges(review, project, "a.html");
    const redraw = async () => {
      const note = await panel.page.locator("del").elementHandle();
      await panel.inPage(() => document.getElementById("clock").append("."));
      await note.waitForElementState("hidden");
    };
    const [start, rest] = [await panel.pointsOf("us all"), await panel.pointsOf("risk")];
    await page.mouse.move(...start.to);
    await page.mouse.down();
    await page.mouse.move(...start.from, { steps: 3 });
    await redraw();
    await page.mouse.move(...rest.from, { steps: 3 });
    await page.mouse.up();
    expect(await selected(panel)).toBe("risk for us all");
    await redraw();
    expect(await selected(panel)).toBe("risk for us all");
    await panel.button("Add comment").click();
    await panel.write("Whose?");
    await expect.poll(() => panel.highlights()).toEqual(["risk for us all"]);
  });

  test("stays when the agent changes another block", async ({ review, project }) => {
    const panel = await withChanges(review, project, "a.md");
    await panel.select("for us");
    project.replace("a.md", "Later", "Sooner");
    await expect(panel.page.locator("del")).toHaveText(["low", /Later/]);
    expect(await selected(panel)).toBe("for us");
  });

  test("is what Delete proposes to cut", async ({ review, project, page }) => {
    const panel = await withChanges(review, project, "a.html");
    await panel.select("for us");
    await page.keyboard.press("Delete");
    await expect(panel.page.getByText("It is high")).toHaveText("It is high risk all.");
  });
});

test("an edit of text that a script makes is checked on the reloaded page", async ({
  review,
  project,
}) => {
  const script = "<p></p><script>document.querySelector('p').append('Made by a script')</script>";
  const panel = await review("a.html", script);
  await panel.edit();
  await panel.retype("Made", "Written");
  const batch = await sendAndPoll(panel, project, "a.html");
  expect((await project.cli("apply", "a.html")).skipped).toMatchObject([
    { reason: expect.stringContaining("A script makes") },
  ]);
  await ack(project, "a.html", batch);
  await expect(panel.past("Not applied")).toBeVisible();
  project.replace("a.html", "Made", "Written");
  await expect(panel.past("Applied verbatim")).toBeVisible();
});

test("screenshots go with a comment and with the note", async ({ review, project, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const panel = await review("plan.md", PLAN);
  const paste = async (count) => {
    await panel.pasteImage(readFileSync("media/icon.png"));
    await expect(panel.ui.getByRole("button", { name: "Remove screenshot" })).toHaveCount(count);
  };
  await panel.startComment("March");
  await paste(1);
  await paste(2);
  await panel.button("Remove screenshot").first().click();
  await panel.write("Like this.");
  await panel.setDrawer(true);
  await panel.note.click();
  await paste(1);
  await panel.window.reload();
  await expect(panel.cards.getByAltText("Screenshot")).toHaveJSProperty("naturalWidth", 256);
  const { attachments, pages } = await sendAndPoll(panel, project, "plan.md");
  const files = [...attachments, ...pages[0].comments[0].attachments];
  expect(files.map(existsSync)).toEqual([true, true]);
  await expect(panel.button("Remove screenshot")).toBeHidden();
});

/** In each, the edits of one batch would mislead a check that looked at any of them alone. */
const TANGLES = {
  "cells that trade their words": {
    text: "| F | A | B |\n| - | - | - |\n| x | Yes | No |\n",
    async edit(panel) {
      await panel.retype("No", "Yes");
      await panel.retype("Yes", "No");
    },
    result: "| F | A | B |\n| - | - | - |\n| x | No | Yes |\n",
  },
  "a join, and a move past a block that is typed in": {
    text: "One here.\n\nTwo here.\n\nAlpha para.\n\nBeta para.\n\nEnd.\n",
    async edit(panel, keyboard) {
      await panel.caretAfter("One here.");
      await keyboard.type(" ");
      await keyboard.press("Delete");
      await panel.caretAfter("Alpha");
      await keyboard.press("Alt+ArrowDown");
      await panel.caretAfter("Beta para.");
      await keyboard.type(" More.");
    },
    result: "One here. Two here.\n\nBeta para. More.\n\nAlpha para.\n\nEnd.\n",
  },
};

for (const [name, { text, edit, result }] of Object.entries(TANGLES)) {
  test(`${name}: by hand or by apply, all is made once`, async ({ review, project }) => {
    const panel = await review("a.md", text);
    await panel.edit();
    await edit(panel, panel.window.keyboard);
    await sendAndPoll(panel, project, "a.md");
    const missed = async () => (await project.cli("status", "a.md")).edits_not_applied;
    project.write("a.md", result);
    expect(await missed()).toEqual([]);
    project.write("a.md", text);
    for (let run = 0; run < 2; run++) {
      await project.cli("apply", "a.md");
      expect(project.read("a.md")).toBe(result);
    }
    project.write("a.md", `# Added\n\n${result}`);
    expect(await missed()).toEqual([]);
  });
}

test("two batches on one sentence are applied in turn", async ({ review, project }) => {
  const panel = await review("a.md", "This is low risk. Fine.\n");
  await panel.edit();
  await panel.retype("low", "high");
  await panel.send();
  await panel.retype("risk", "cost");
  const first = await sendAndPoll(panel, project, "a.md");
  await project.cli("apply", "a.md");
  const second = await ack(project, "a.md", first);
  await project.cli("apply", "a.md");
  expect(project.read("a.md")).toBe("This is high cost. Fine.\n");
  expect(await ack(project, "a.md", second)).not.toHaveProperty("warning");
});
