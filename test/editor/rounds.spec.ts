import { readFileSync } from "node:fs";
import { commonMarkSpec } from "../support/corpus";
import { sliceOf } from "../support/project";
import { expect, test } from "./workbench";

test("three rounds on a real README, each reported truly", async ({ workbench }) => {
  const { project, window } = workbench;
  const name = "ws.md";
  const panel = await workbench.review(name, readFileSync("node_modules/ws/README.md", "utf8"));
  const poll = (...flags) => project.cli("poll", name, ...flags, "--timeout", "10");
  const done = ({ batch_id }) => project.cli("poll", name, "--ack", batch_id, "--timeout", "0");

  await panel.comment("extensive Autobahn", "Say what this is.");
  await panel.edit();
  await panel.retype("blazing", "very");
  await panel.retype("seamlessly", "easily");
  await workbench.run("Doc Review: Send to Agent");
  const first = await poll();
  project.replace(name, "blazing fast", "very fast");
  project.replace(name, "seamlessly", "simply");
  expect((await done(first)).edits_not_applied).toEqual([first.pages[0].edits[1].id]);
  await expect(panel.past("Applied verbatim")).toContainText("very fast");
  await expect(panel.past("Reworded")).toContainText("simply");
  await expect(panel.past("Unchanged")).toContainText("Say what this is.");

  await panel.setDrawer(false);
  await panel.button("Changes").click();
  await expect(panel.page.locator("del")).toHaveText(["blazing", "seamlessly"]);
  await panel.button("Open diff").click();
  await expect(window.locator(".monaco-diff-editor .editor.original")).toContainText(
    /blazing.fast/,
  );

  await panel.setDrawer(true);
  await panel.past("Reworded").getByRole("button", { name: "Send again" }).click();
  const second = await poll();
  expect((await project.cli("apply", name)).applied).toHaveLength(1);
  expect(await done(second)).not.toHaveProperty("warning");
  await expect(panel.ui.getByText("Round 2", { exact: true })).toBeVisible();

  await panel.past("Unchanged").getByRole("button", { name: "Send again" }).click();
  const third = await poll();
  project.replace(name, "extensive Autobahn", "extensive and independent Autobahn");
  project.replace(name, "very fast", "blazing fast");
  expect((await done(third)).edits_not_applied).toEqual([first.pages[0].edits[0].id]);
  await expect(panel.past("Text changed").first()).toContainText(
    "extensive and independent Autobahn",
  );
  await expect(panel.past("Undone later")).toContainText("very fast");

  await workbench.run("Doc Review: Focus on Reviews View");
  await expect(workbench.row("Round 1").last()).toContainText("1 item not done");
  await workbench.run("Doc Review: End Review");
  await expect(workbench.row(name)).toBeHidden();
  await workbench.run("View: Show Explorer");
});

test("comments from the source start a review, or join the last focused one", async ({
  workbench,
}) => {
  const { project, window } = workbench;
  const commentOnLine = async (file, line, text) => {
    await workbench.openFile(file);
    // VS Code decides whether to offer the command as the cursor moves, by the gutter it has then.
    const editor = workbench.sourceEditor(file);
    await expect(editor.locator(".comment-range-glyph").first()).toBeAttached();
    await workbench.choose(`:${line}`, `line ${line}`);
    await workbench.run("Comments: Add Comment on Current Selection");
    await expect(window.locator(".review-widget .monaco-editor.focused")).toBeVisible();
    await window.keyboard.insertText(text);
    await window.getByRole("button", { name: "Add to Review" }).click();
    await expect(workbench.lenses.filter({ hasText: text })).toBeVisible();
  };
  const code = "const a = 1;\n  const b = a / 0;\n";
  project.write("sum.js", code);
  await workbench.forgetReviews();
  await commentOnLine("sum.js", 2, "Not by **zero**.");
  await workbench.run("Doc Review: Send to Agent");
  const alone = await project.cli("poll", "sum.js");
  expect(sliceOf(code, alone.pages[0].comments[0].source)).toBe("const b = a / 0;");
  await workbench.run("Notifications: Clear All Notifications");
  await workbench.lenses.click();
  await expect(workbench.panel.composer).toHaveValue("Not by **zero**.");
  await workbench.run("Doc Review: End Review");
  await workbench.run("View: Close All Editors");

  const panel = await workbench.review("notes.md", "# Notes\n\nSome **bold** words.\n");
  await panel.comment("Notes", "From the panel.");
  await workbench.focusFile("notes.md");
  await commentOnLine("notes.md", 3, "On the line.");
  await expect.poll(() => panel.highlights()).toEqual(["Notes", "Some bold words."]);
  await workbench.run("Doc Review: Go to Previous Feedback");
  await expect(window.locator(".statusbar")).toContainText("Ln 3, Col 21 (20 selected)");
  await workbench.run("Doc Review: Go to Next Feedback");
  await expect(window.locator(".statusbar")).toContainText("Ln 1, Col 8 (5 selected)");
  await workbench.run("Comments: Expand All Comments");
  const thread = window.locator(".review-widget", { hasText: /From.the.panel/ });
  await thread.locator(".review-comment").hover();
  await thread.getByRole("button", { name: "Reword" }).click();
  await expect(thread.locator(".monaco-editor.focused")).toBeVisible();
  await window.keyboard.insertText(" Reworded.");
  await thread.getByRole("button", { name: "Save" }).click();
  await expect(workbench.lenses.first()).toContainText("Reworded.");

  await commentOnLine("sum.js", 1, "Name it.");
  await workbench.run("Doc Review: Send to Agent");
  expect((await project.cli("poll", "notes.md")).pages).toMatchObject([
    { comments: [{ feedback: "From the panel. Reworded." }, { quote: "Some **bold** words." }] },
    { file: project.path("sum.js"), comments: [{ source: { line: 1, precision: "exact" } }] },
  ]);
});

test("the page and its source scroll together, and any word leads to its source", async ({
  workbench,
}) => {
  const { window } = workbench;
  const panel = await workbench.review("scroll.md", commonMarkSpec);
  const source = window.locator(".editor-instance .view-lines");
  await workbench.focusFile("scroll.md");
  const line = commonMarkSpec.split("\n").indexOf("## Thematic breaks") + 1;
  await workbench.choose(`:${line}`, `line ${line}`);
  await expect(panel.page.getByRole("heading", { name: "Thematic breaks" })).toBeInViewport();

  const heading = panel.page.getByRole("heading", { name: "Insecure characters" });
  await panel.window.waitForTimeout(400);
  await heading.evaluate((element) => {
    // As a reader's way up would have done.
    element.closest("dr-section").style.contentVisibility = "visible";
    scrollBy(0, element.getBoundingClientRect().top);
  });
  await expect(source).toContainText(/##.Insecure.characters/);

  await window.keyboard.down("Alt");
  await panel.clickText("REPLACEMENT");
  await window.keyboard.up("Alt");
  await expect(window.locator(".statusbar")).toContainText("(11 selected)");
  await panel.pointAt(heading);
  await panel.button("Reveal in source").click();
  await expect(window.locator(".statusbar")).toContainText("(22 selected)");
});

test("an untitled buffer is reviewed as a file, and the panel follows unsaved typing", async ({
  workbench,
}) => {
  const { project, window } = workbench;
  await workbench.run("File: New Untitled Text File");
  await expect(workbench.tab("Untitled")).toBeVisible();
  await window.keyboard.insertText("Pasted from a chat.");
  await workbench.run("Doc Review: Review in Browser Panel");
  const { panel } = workbench;
  await expect(panel.page.getByText("Pasted from a chat.")).toBeVisible();
  await workbench.run("Notifications: Clear All Notifications");

  await window.locator(".editor-instance .view-lines").click();
  await window.keyboard.type(" Typed since.");
  await panel.comment("Typed since", "On unsaved text.");
  await expect.poll(() => workbench.underlined()).toBe("Typed since");
  await panel.setDrawer(true);
  await expect(panel.ui.getByText("cannot see your unsaved changes")).toBeVisible();
  await panel.button("Save now").click();
  await expect(panel.button("Save now")).toBeHidden();
  await panel.send();
  const [, file] = /poll (\S+)/.exec(await panel.button("Copy prompt").getAttribute("title"));
  expect((await project.cli("poll", file)).pages[0].comments).toMatchObject([
    { quote: "Typed since", source: { column: 21, precision: "exact" } },
  ]);
  await workbench.tab("Pasted from").click();
  await workbench.run("View: Revert and Close Editor");
});
