import { readFileSync } from "node:fs";
import { expect, test } from "./workbench";

const PAGE = "<!doctype html>\n<p>This is low risk.</p>\n<p>Second one</p>\n";

test("an edit to Markdown shows in the source, outlasts a change and a reload, and is sent", async ({
  workbench,
}) => {
  const { project, window } = workbench;
  const original = "# Plan\n\nFirst. This is **low** risk.\n\nSecond one\n\nThird one\n";
  const panel = await workbench.review("edit.md", original);
  await panel.edit();
  await panel.retype("low", "high");
  await expect(workbench.lenses).toHaveText(/Change “low” to “high”/);
  await expect.poll(() => workbench.underlined()).toBe("This is **low** risk.");

  await panel.pointAt(panel.page.getByText("Second one"));
  await panel.button("Delete block").click();
  await expect(workbench.lenses).toHaveCount(2);
  await window.keyboard.press("ControlOrMeta+z");
  await expect(workbench.lenses).toHaveCount(1);
  await panel.caretAfter("Second one");
  await window.keyboard.type("\nA new one");
  expect(project.read("edit.md")).toBe(original);

  project.replace("edit.md", "Third", "Last");
  await expect(panel.page.locator("p")).toHaveText([
    "First. This is high risk.",
    "Second one",
    "A new one",
    "Last one",
  ]);
  await workbench.reload();
  await expect(panel.page.getByText("This is high risk.")).toBeVisible();
  await workbench.lenses.first().click();
  await panel.button("Line 3").click();
  await expect(window.locator(".statusbar")).toContainText("(21 selected)");
  await panel.send();
  expect((await project.cli("poll", "edit.md")).pages[0].edits).toMatchObject([
    { kind: "edited", after: "This is high risk.", saved: false },
    { kind: "inserted", after: "A new one" },
  ]);
});

test("an edit to HTML is saved as one word, and Revert all restores the file", async ({
  workbench,
}) => {
  const { project, window } = workbench;
  const panel = await workbench.review("saved.html", PAGE);
  await panel.edit();
  await panel.retype("low", "high");
  await expect.poll(() => project.read("saved.html")).toBe(PAGE.replace("low", "high"));
  await expect.poll(() => workbench.underlined()).toBe("This is high risk.");
  await panel.select("Second");
  await window.keyboard.press("ControlOrMeta+b");
  await expect.poll(() => project.read("saved.html")).toContain("<strong>Second</strong>");
  await window.keyboard.press("End");
  await panel.pasteImage(readFileSync("media/icon.png"));
  await expect.poll(() => project.read("saved.html")).toContain('one<img src="assets/');
  await panel.setDrawer(true);
  await panel.button("Revert all").click();
  await expect.poll(() => project.read("saved.html")).toBe(PAGE);
});

test("a document with unsaved changes is edited in the editor, and is not saved", async ({
  workbench,
}) => {
  const { project, window } = workbench;
  const panel = await workbench.review("dirty.html", PAGE);
  const source = window.locator(".editor-instance .view-lines");
  await source.click();
  await window.keyboard.press("ControlOrMeta+End");
  await window.keyboard.type("unsaved work");
  await expect(workbench.tab("dirty.html")).toHaveClass(/dirty/);

  await panel.edit();
  await panel.retype("low", "high");
  await expect(source).toContainText(/high.risk.*unsaved.work/);
  await panel.setDrawer(true);
  await expect(panel.cards).toContainText("beside your unsaved changes");
  expect(project.read("dirty.html")).toBe(PAGE);

  await workbench.run("File: Save All Files");
  await expect(panel.cards).toContainText("Saved in the file.");
  expect(project.read("dirty.html")).toBe(`${PAGE.replace("low", "high")}unsaved work`);
  await panel.button("Revert all").click();
  await expect.poll(() => project.read("dirty.html")).toBe(`${PAGE}unsaved work`);

  await expect(source).toContainText(/low.risk/);
  await source.click();
  await window.keyboard.type("!");
  await panel.retype("Second", "Next");
  await panel.send();
  expect((await project.cli("poll", "dirty.html")).pages[0].edits).toMatchObject([
    { after: "Next one", saved: false },
  ]);
  await expect(source).toContainText(/Next.one/);
  await workbench.run("File: Save All Files");
  // Closing the editor before the save has ended would ask whether to save.
  await expect(workbench.tab("dirty.html")).not.toHaveClass(/dirty/);
  expect(project.read("dirty.html")).toContain("Next one");
});
