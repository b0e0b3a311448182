/** Editing Markdown, which is never written: each edit goes to the agent. */
import { readFileSync } from "node:fs";
import { sliceOf } from "../support/project";
import { expect, sendAndPoll, sentEdits, test } from "./fixtures";

const PLAN = `# Plan

## Risks

First comes this. This is **low** risk. Then more.

Second paragraph here.

Third paragraph ends.
`;

test.beforeEach(({ context }) => context.grantPermissions(["clipboard-read", "clipboard-write"]));

async function editing(review, content = PLAN) {
  const panel = await review("a.md", content);
  await panel.edit();
  return panel;
}

/** A key takes a few milliseconds from the page to the panel, and a driver's reload can take fewer. */
async function reloadOnceListed(panel, text) {
  await panel.setDrawer(true);
  await expect(panel.cards.filter({ hasText: text })).toBeVisible();
  await panel.window.reload();
}

test("a review starts in View, where typing changes nothing", async ({ review, page }) => {
  const panel = await review("a.md", PLAN);
  await expect(panel.button("View")).toHaveAttribute("aria-pressed", "true");
  await panel.retype("Second", "x");
  await panel.edit();
  await expect(panel.button("Edit")).toHaveAttribute("aria-pressed", "true");
  await panel.caretAfter("Second");
  await page.keyboard.type("ly");
  await expect(panel.page.getByText("Secondly paragraph here.")).toBeVisible();
});

test("one word is one sentence in the batch, up to the last keystroke", async ({
  review,
  project,
}) => {
  const panel = await editing(review);
  await panel.retype("low", "high");
  await panel.setDrawer(true);
  await expect(panel.cards.locator("del")).toHaveText("low");
  await expect(panel.cards.locator("ins")).toHaveText("high");
  await expect
    .poll(async () => (await project.cli("status", "a.md")).unsent)
    .toEqual({ comments: 0, edits: 1 });
  await panel.window.keyboard.press("Escape");
  await panel.caretAfter("high");
  await panel.window.keyboard.type("er");
  const batch = await sendAndPoll(panel, project, "a.md");
  expect(batch.pages[0].edits).toEqual([
    {
      id: expect.stringMatching(/^e_/),
      kind: "edited",
      label: "Plan > Risks",
      saved: false,
      before: "This is low risk.",
      after: "This is higher risk.",
      source: {
        line: 5,
        column: 19,
        end_line: 5,
        end_column: 40,
        precision: "exact",
        text: "This is **low** risk.",
      },
    },
  ]);
  expect(project.read("a.md")).toBe(PLAN);

  // It stays on the page until the agent is done, whatever the agent made of it.
  await expect(panel.page.getByText("This is higher risk.")).toBeVisible();
  project.replace("a.md", "low", "higher");
  await project.cli("poll", "a.md", "--ack", batch.batch_id, "--timeout", "0");
  await expect(panel.cards).toHaveCount(0);
  await expect(panel.page.getByText("This is higher risk.")).toBeVisible();
});

test("a sent edit can be edited again before the agent answers", async ({ review, project }) => {
  const panel = await editing(review);
  await panel.retype("Second", "Next");
  const first = await sendAndPoll(panel, project, "a.md");
  await panel.retype("here", "there");
  await reloadOnceListed(panel, "there");
  await expect(panel.page.getByText("Next paragraph there.")).toBeVisible();
  await panel.send();
  project.replace("a.md", "Second", "Next");
  const second = await project.cli("poll", "a.md", "--ack", first.batch_id);
  expect(second.pages[0].edits).toMatchObject([
    { before: "Next paragraph here.", after: "Next paragraph there.", source: { line: 7 } },
  ]);
});

test("the first items of two lists, and row 59, are separate edits", async ({
  review,
  project,
}) => {
  const rows = Array.from(
    { length: 60 },
    (_, index) => `| Row ${index + 1} | value ${index + 1} |`,
  ).join("\n");
  const panel = await editing(
    review,
    `# H\n\n- item\n  - inner\n\nText\n\n- item\n\n| Name | Value |\n|-|-|\n${rows}\n`,
  );
  await panel.retype("item", "one");
  await panel.retype("item", "two");
  await panel.retype("value 59", "changed");
  expect(await sentEdits(panel, project, "a.md")).toMatchObject([
    { before: "item", after: "one", source: { line: 3, column: 3, precision: "exact" } },
    { before: "item", after: "two", source: { line: 8 } },
    {
      before: "value 59",
      after: "changed",
      cell: { row: "Row 59", column: "Value" },
      source: { line: 70 },
    },
  ]);
});

test("the agent's changes and an edit both show, and typing goes on", async ({
  review,
  project,
  page,
}) => {
  const panel = await editing(review);
  await panel.retype("low", "hi");
  project.write(
    "a.md",
    `Top.\n\n${PLAN.replace("Third", "Last").replace("First comes", "Before all comes")}`,
  );
  await expect(panel.page.getByText("Last paragraph")).toBeVisible();
  await page.keyboard.type("gh");
  await expect(panel.page.getByText("Before all comes this. This is high risk.")).toBeVisible();
  expect(await sentEdits(panel, project, "a.md")).toMatchObject([
    { after: "This is high risk.", source: { line: 7, precision: "exact" } },
  ]);
});

for (const [choice, shown, edits] of [
  [
    "Keep mine",
    "This is high risk. Then less.",
    [{ before: "This is medium risk.", after: "This is high risk." }],
  ],
  ["Use theirs", "This is medium risk. Then less.", []],
]) {
  test(`a change to the very words is a conflict: ${choice}`, async ({ review, project }) => {
    const panel = await editing(review);
    await panel.retype("low", "high");
    project.write("a.md", PLAN.replace("low", "medium").replace("Then more", "Then less"));
    await expect(panel.ui.getByRole("alert")).toContainText("Choose a version");
    await panel.setDrawer(true);
    await expect(panel.cards.getByRole("definition")).toContainText(["high risk", "medium risk"]);
    await expect(panel.button("Send to agent")).toBeDisabled();
    await panel.button(choice).click();
    await expect(panel.page.getByText(shown)).toBeVisible();
    await panel.send("Note");
    expect((await project.cli("poll", "a.md")).pages[0]?.edits ?? []).toMatchObject(edits);
  });
}

test("an edit whose paragraph is removed is kept, and can still be sent", async ({
  review,
  project,
}) => {
  const panel = await editing(review);
  await panel.retype("Second", "My");
  project.replace("a.md", "Second paragraph here.\n\n", "");
  await panel.setDrawer(true);
  await panel.button("Keep mine").click();
  await expect(panel.page.locator("p")).toContainText(["First", "My paragraph here.", "Third"]);
  expect(await sentEdits(panel, project, "a.md")).toMatchObject([
    { kind: "inserted", after: "My paragraph here.", source: { line: 5 } },
  ]);
});

test("a deletion through three paragraphs reports all three, and is undone as one", async ({
  review,
  project,
  page,
}) => {
  const panel = await editing(review);
  await panel.caretAfter("Then");
  await page.keyboard.down("Shift");
  await panel.caretAfter("Third");
  await page.keyboard.up("Shift");
  await page.keyboard.press("Backspace");
  await expect(panel.page.locator("p")).toHaveText([
    "First comes this. This is low risk. Then paragraph ends.",
  ]);
  await panel.setDrawer(true);
  await panel.button("Undo edit").last().click();
  await expect(panel.page.locator("p")).toHaveCount(3);
  await panel.button("Undo").click();
  expect(
    (await sentEdits(panel, project, "a.md")).sort((a, b) => a.source.line - b.source.line),
  ).toMatchObject([
    { kind: "edited", before: "Then more.", after: "Then paragraph ends." },
    { kind: "deleted", before: "Second paragraph here.", source: { line: 7, precision: "exact" } },
    { kind: "deleted", before: "Third paragraph ends." },
  ]);
});

test("Enter and a new paragraph are one insertion, with its characters as typed", async ({
  review,
  project,
  page,
}) => {
  const panel = await editing(review);
  await panel.caretAfter("paragraph here.");
  await page.keyboard.type("\n<b>& * a | b  c ");
  await expect(panel.page.locator("b")).toHaveCount(0);
  expect(await sentEdits(panel, project, "a.md")).toMatchObject([
    {
      kind: "inserted",
      before: "",
      after: "<b>& * a | b c",
      inserted_after: "Second paragraph here.",
      source: { line: 7, column: 23, end_line: 7, end_column: 23 },
    },
  ]);
});

test("a deleted block comes back with undo, and no edit is listed", async ({ review, page }) => {
  const panel = await editing(review);
  await panel.pointAt(panel.page.getByText("Second paragraph"));
  await panel.button("Delete block").click();
  await expect(panel.page.locator("p")).toHaveCount(2);
  await expect(panel.drawerButton).toHaveText("Comments1");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(panel.page.locator("p")).toContainText(["First", "Second", "Third"]);
  await panel.setDrawer(true);
  await expect(panel.cards).toHaveCount(0);
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expect(panel.cards).toContainText("Deleted");
});

test("edits outlast a reload, a visit to another page and a killed host", async ({
  review,
  project,
  page,
}) => {
  project.write("b.md", "Other page");
  const panel = await editing(review, `${PLAN}\n[Away](b.md)\n`);
  await panel.retype("Second", "Kept");
  await expect.poll(async () => (await project.cli("status", "a.md")).unsent.edits).toBe(1);
  process.kill(project.browserHost().pid, "SIGKILL");
  await page.keyboard.type(" safe");
  await review("a.md");
  await expect(panel.page.getByText("Kept safe paragraph")).toBeVisible();
  await panel.page.getByRole("link").click();
  await expect(panel.page.getByText("Other page")).toBeVisible();
  await panel.button("Back").click();
  await expect(panel.page.getByText("Kept safe paragraph")).toBeVisible();
});

test("an input method's text is one edit, and its Enter splits nothing", async ({
  review,
  project,
  page,
}) => {
  const panel = await editing(review);
  await panel.caretAfter("Second");
  const ime = await page.context().newCDPSession(page);
  await ime.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
  await ime.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "Enter",
    windowsVirtualKeyCode: 229,
  });
  await ime.send("Input.insertText", { text: "日本" });
  await expect(panel.page.locator("p")).toHaveCount(3);
  expect(await sentEdits(panel, project, "a.md")).toMatchObject([
    { kind: "edited", after: "Second日本 paragraph here." },
  ]);
});

test("formatting, a ticked task and a move each say what changed", async ({
  review,
  project,
  page,
}) => {
  const panel = await editing(review, `- [ ] Task\n\n${PLAN}`);
  await panel.page.getByRole("checkbox").click();
  await panel.select("Second");
  await panel.button("Italic").click();
  await expect(panel.page.locator("em")).toHaveText("Second");
  await page.keyboard.press("End");
  await panel.caretAfter("Third");
  await page.keyboard.press("Alt+ArrowUp");
  await page.keyboard.press("Alt+ArrowUp");
  await reloadOnceListed(panel, "Now after “Risks”");
  await expect(panel.page.locator("p")).toContainText(["Third", "First", "Second"]);
  await expect(panel.page.getByRole("checkbox")).toBeChecked();
  expect(await sentEdits(panel, project, "a.md")).toMatchObject([
    { after: "Task", after_html: expect.stringContaining(" checked>") },
    {
      before_html: "<p>Second paragraph here.</p>",
      after_html: "<p><em>Second</em> paragraph here.</p>",
    },
    {
      kind: "moved",
      moved_after: "Risks",
      moved_before: expect.stringMatching(/^First comes/),
      source: { line: 11 },
    },
  ]);
});

for (const [name, content, keys] of [
  ["an empty file", "", []],
  ["a file whose only block is deleted", "Gone\n", ["ControlOrMeta+Shift+k"]],
  ["a file with all of it selected", PLAN, ["ControlOrMeta+a"]],
]) {
  test(`typing is kept in ${name}`, async ({ review, project, page }) => {
    const panel = await editing(review, content);
    await panel.frameElement.click({ position: { x: 40, y: 28 } });
    for (const key of keys) await page.keyboard.press(key);
    await page.keyboard.type("Fresh start");
    await panel.setDrawer(true);
    await expect(panel.cards.filter({ hasText: "start" })).toHaveCount(1);
    await page.reload();
    await expect(panel.page.locator("main")).toHaveText("Fresh start");
    expect((await sentEdits(panel, project, "a.md")).map(({ after }) => after)).toContain(
      "Fresh start",
    );
  });
}

test("a block that is moved back is no edit", async ({ review, page }) => {
  const panel = await editing(review);
  await panel.caretAfter("Second");
  await page.keyboard.press("Alt+ArrowDown");
  await expect(panel.drawerButton).toHaveText("Comments1");
  await page.keyboard.press("Alt+ArrowUp");
  await expect(panel.button("Comments")).toBeVisible();
});

test("a comment in an edited paragraph still has its exact range", async ({ review, project }) => {
  const panel = await editing(review);
  await panel.retype("First", "At the very start");
  await panel.comment("Then more", "Old words.");
  await panel.comment("very start", "New words.");
  await expect.poll(() => panel.highlights()).toEqual(["Then more", "very start"]);
  const [old, fresh] = (await sendAndPoll(panel, project, "a.md")).pages[0].comments;
  expect([sliceOf(PLAN, old.source), old.source.precision]).toEqual(["Then more", "exact"]);
  expect(fresh.source).toMatchObject({ line: 5, precision: "block" });
});

test("a pasted image is staged, and its path is in the batch", async ({ review, project }) => {
  const panel = await editing(review);
  await panel.caretAfter("paragraph here.");
  await panel.pasteImage(readFileSync("media/icon.png"));
  await expect(panel.page.locator("img")).toHaveJSProperty("naturalWidth", 256);
  const [edit] = await sentEdits(panel, project, "a.md");
  expect(readFileSync(edit.attachments[0]).subarray(1, 4).toString()).toBe("PNG");
  expect(edit.after_html).toContain(edit.attachments[0]);
});

for (const [name, content, text, keys, expected] of [
  [
    "an item leaves its list",
    "## Head\n\n- one\n",
    "one",
    "Home Backspace",
    { after_html: "<p>one</p>" },
  ],
  [
    "a rule goes, and nothing joins",
    "a\n\n---\n\nlast\n",
    "last",
    "Home Backspace",
    { kind: "deleted", source: { line: 3 } },
  ],
  [
    "an alert keeps its title",
    "> [!NOTE]\n> Read\n",
    "Read",
    "Home Backspace x",
    { before: "Read", after: "xRead" },
  ],
  [
    "text follows a footnote mark",
    "Text.[^1]\n\nNext\n\n[^1]: Note\n",
    "Text",
    "End x",
    { after: "Text.x" },
  ],
  ["text follows a task's box", "- [ ] Task\n", "Task", "Home x", { after: "xTask" }],
  ["text stays out of a leading link", "[Link](a) on\n", "on", "Home x", { after: "xLink on" }],
]) {
  test(`at the edge of a line, ${name}`, async ({ review, project, page }) => {
    const panel = await editing(review, content);
    await panel.caretAfter(text);
    for (const key of keys.split(" ")) await page.keyboard.press(key);
    await expect(panel.page.getByRole("link", { name: "xLink" })).toHaveCount(0);
    expect(await sentEdits(panel, project, "a.md")).toMatchObject([expected]);
  });
}

test("a sent insertion shows once when the agent has made it", async ({
  review,
  project,
  page,
}) => {
  const panel = await editing(review);
  await panel.caretAfter("paragraph here.");
  await page.keyboard.type("\nFresh para");
  const first = await sendAndPoll(panel, project, "a.md");
  await panel.caretAfter("Fresh para");
  await page.keyboard.type(" more");
  project.replace("a.md", "here.\n", "here.\n\nFresh para\n");
  project.replace("a.md", "Third", "Last");
  await expect(panel.page.locator("p")).toHaveText([
    /^First/,
    /^Second/,
    "Fresh para more",
    /^Last/,
  ]);
  await project.cli("poll", "a.md", "--ack", first.batch_id, "--timeout", "0");
  expect(await sentEdits(panel, project, "a.md")).toMatchObject([
    { after: "Fresh para more", source: { line: 9 } },
  ]);
});
