/** Pictures that a person pastes or resizes in Markdown, as `apply` writes them. */
import { existsSync, readFileSync } from "node:fs";
import { markdown, notebook } from "../support/notebooks";
import { expect, sendAndPoll, test } from "./fixtures";

const ICON = readFileSync("media/icon.png");

test.beforeEach(({ context }) => context.grantPermissions(["clipboard-read", "clipboard-write"]));

test("a pasted picture is copied beside the file, and a resized one gets a width", async ({
  review,
  project,
  page,
}) => {
  project.write("docs/i.png", ICON);
  const panel = await review("docs/a.md", "It is low risk.\n\n![Icon](i.png)\n");
  await panel.edit();
  await panel.retype("low", "high");
  await panel.caretAfter("risk.");
  await panel.pasteImage(ICON);
  await expect(panel.page.locator("img")).toHaveCount(2);
  await panel.pointAt(panel.page.getByAltText("Icon"));
  const handle = await panel.button("Resize image").boundingBox();
  await panel.button("Resize image").hover();
  await page.mouse.down();
  await page.mouse.move(handle.x + handle.width / 2 - 56, handle.y, { steps: 4 });
  await page.mouse.up();
  await expect(panel.page.getByAltText("Icon")).toHaveAttribute("width", "200");
  await sendAndPoll(panel, project, "docs/a.md");

  await project.cli("apply", "docs/a.md", "--dry-run");
  expect(existsSync(project.path("docs/assets"))).toBe(false);
  expect(await project.cli("apply", "docs/a.md")).toMatchObject({ skipped: [] });
  const [copy] = /assets\/pasted-\w+\.png/.exec(project.read("docs/a.md"));
  const written = `It is high risk.![](${copy})\n\n<img src="i.png" alt="Icon" width="200">\n`;
  expect(project.read("docs/a.md")).toBe(written);
  expect(existsSync(project.path(`docs/${copy}`))).toBe(true);
  expect((await project.cli("status", "docs/a.md")).edits_not_applied).toEqual([]);
  expect(await project.cli("apply", "docs/a.md")).toMatchObject({ applied: [] });
  expect(project.read("docs/a.md")).toBe(written);
});

test("a notebook's Markdown cell takes a sub-item and a picture", async ({ review, project }) => {
  const panel = await review("a.ipynb", notebook([markdown("m", "1. Load\n2. Plot")]));
  await panel.edit();
  await panel.caretAfter("Plot");
  await panel.window.keyboard.press("Tab");
  await panel.pasteImage(ICON);
  await expect(panel.page.locator("img")).toHaveCount(1);
  await sendAndPoll(panel, project, "a.ipynb");
  expect(await project.cli("apply", "a.ipynb")).toMatchObject({ skipped: [] });
  const [copy] = /assets\/pasted-\w+\.png/.exec(project.read("a.ipynb"));
  expect(project.read("a.ipynb")).toBe(
    notebook([markdown("m", `1. Load\n   1. Plot![](${copy})`)]),
  );
  expect(existsSync(project.path(copy))).toBe(true);
});
