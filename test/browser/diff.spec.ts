import { chmodSync, readFileSync, rmSync } from "node:fs";
import { numbered, Repo } from "../support/gitProject";
import { sliceOf } from "../support/project";
import { acknowledge, expect, sendAndPoll, test as base } from "./fixtures";

const OLD = `export function total(items) {\n  let sum = 0;\n  console.log("adding up");\n  for (const item of items) sum += item.price;\n  return sum;\n}\n${numbered(30, "// note")}`;
const NEW = OLD.replace('  console.log("adding up");\n', "").replace(
  "item.price",
  "item.cost * item.count",
);
const GUIDE = "# Guide\n\nPrices are in euros.\n\nAsk the team.\n";
const picture = (colour) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"><path d="M0 0h40v30z" fill="${colour}"/></svg>\n`;

const test = base.extend({
  /** A branch with a committed, a staged, an unstaged and an untracked change. */
  repo: async ({ project }, use) => {
    const repo = new Repo(project);
    const files = {
      "src/total.js": OLD,
      "docs/guide.md": GUIDE,
      "src/old.js": "retire();\n",
      "src/same.js": "stays();\n",
    };
    for (const [name, text] of Object.entries(files)) project.write(name, text);
    project.write("logo.svg", picture("red"));
    repo.commitAll();
    repo.git("switch", "-c", "topic");
    project.write("src/total.js", NEW);
    repo.commitAll();
    repo.git("rm", "src/old.js");
    project.replace("docs/guide.md", "euros", "pounds");
    project.write("src/new.js", "export const rate = 5;\n");
    await use(repo);
  },
});

const names = (panel) => panel.files.evaluateAll((rows) => rows.map((row) => row.ariaLabel));
const itemsOf = ({ pages }, kind) =>
  pages.flatMap((page) => page[kind].map((item) => ({ ...item, file: page.file })));

test.use({ hasOwnHost: true });

test("one batch has exact comments on added, kept and removed text of several files", async ({
  review,
  project,
  repo,
}) => {
  const panel = await review("diff");
  await expect
    .poll(() => names(panel))
    .toEqual(["docs/guide.md", "src/new.js", "src/old.js", "src/total.js"]);
  await expect.poll(() => panel.highlights("doc-review-added")).toEqual(["pounds"]);
  await panel.comment("Ask the team", "Which team?");
  await panel.button("Source").click();
  await expect(panel.page.locator("del")).toHaveText("euros");
  await panel.comment("euros", "Keep euros.");

  await panel.chooseFile("src/total.js");
  await expect(panel.page.locator("ins")).toHaveText(["cost * item.count"]);
  await expect(panel.page.locator(".hljs-keyword").first()).toHaveText("export");
  await panel.comment("cost * it", "Round this.");
  await panel.comment("adding up", "Keep the log.");
  await expect(panel.page.getByText("note 20")).toBeHidden();
  await panel.page.getByRole("button", { name: /Show \d+ unchanged lines/ }).click();
  await panel.comment("note 20", "Cut these.");
  await expect.poll(() => panel.highlights()).toEqual(["cost * it", "adding up", "note 20"]);

  await panel.chooseFile("src/old.js");
  await panel.comment("retire", "Still needed.");
  await panel.chooseFile("src/new.js");
  await panel.button("Comment on file").click();
  await panel.write("Add a test.");
  await expect(panel.file("src/total.js")).toHaveAccessibleDescription("modified, +1 −2, 3 items");

  const comments = itemsOf(await sendAndPoll(panel, project, "diff"), "comments");
  const at = (line) => ({ line, column: 1, end_line: line, end_column: 1, precision: "exact" });
  expect(comments).toMatchObject([
    { quote: "Ask the team" },
    { quote: "euros", side: "old", source: at(3) },
    { quote: "cost * it" },
    { quote: "adding up", side: "old", source: at(3) },
    { quote: "note 20" },
    { quote: "retire", side: "old", source: at(1), file: project.path("src/old.js") },
    { quote: "src/new.js", whole_file: true, source: { line: 1, column: 1, end_line: 2 } },
  ]);
  for (const { file, quote, source } of comments.filter((each) => !each.side && !each.whole_file))
    expect(sliceOf(project.read(file), source)).toBe(quote);

  project.write("src/total.js", `// Sums.\n${NEW}`);
  const [, , , removed] = itemsOf(await project.cli("poll", "diff"), "comments");
  expect(removed.source).toEqual(at(4));
  project.replace("src/total.js", "  for", '  console.log("adding up");\n  for');
  repo.git("restore", "--staged", "--worktree", "src/old.js");
  project.write("src/new.js", "export const rate = 6;\n");
  const { done, unasked } = await project.cli("changes", "diff");
  expect(done).toEqual([3, 5, 6].map((index) => comments[index].id));
  expect(unasked).toMatchObject([{ after: expect.stringContaining("// Sums.") }]);
});

test("typing in code proposes exact lines, which apply writes", async ({
  review,
  project,
  repo,
  page,
}) => {
  repo.git("config", "core.autocrlf", "true");
  const text = NEW.replaceAll("\n", "\r\n");
  project.write("src/total.js", text);
  const panel = await review("diff");
  await panel.chooseFile("src/total.js");
  await expect(panel.page.locator(".added")).toHaveCount(1);
  await panel.select("export ");
  await page.keyboard.press("Delete");
  await panel.edit();
  await panel.retype("count", "quantity");
  await panel.caretAfter("return sum;");
  await page.keyboard.type("\n\t// a <b> & é  ");
  await page.keyboard.press("Backspace");
  await panel.caretAfter("sum = 0");
  await page.keyboard.type("1");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(panel.page.locator(".edited")).toHaveCount(4);
  await page.reload();
  await panel.chooseFile("src/total.js");
  await expect(panel.page.locator(".edited ins")).toContainText(["quantity"]);
  expect(project.read("src/total.js")).toBe(text);

  const edits = itemsOf(await sendAndPoll(panel, project, "diff"), "edits");
  expect(edits.map(({ source }) => sliceOf(text, source))).toEqual(
    edits.map(({ before }) => before),
  );
  project.write("src/total.js", `// Sums.\r\n${text}`);
  expect(await project.cli("apply", "diff")).toMatchObject({
    applied: edits.map(({ id }) => id),
    skipped: [],
  });
  const wanted = text
    .replace("export", "")
    .replace("count", "quantity")
    .replace("return sum;", "return sum;\r\n\t// a <b> & é ");
  expect(project.read("src/total.js").replace(/^\/\/ Sums.\r\n ?/, " ")).toBe(wanted);
  expect(await project.cli("changes", "diff")).toMatchObject({
    not_done: [],
    unasked: [{ source: { line: 1 } }],
  });
  await expect(panel.page.locator(".edited, .sent")).toHaveCount(0);
  expect((await acknowledge(project, "diff")).edits_not_applied).toBeUndefined();
});

test("the list follows the working tree, and the next round can show only what is new", async ({
  review,
  project,
  repo,
  page,
}) => {
  const panel = await review("diff");
  await panel.chooseFile("src/new.js");
  await panel.viewed.check();
  await page.keyboard.press("Control+Alt+Shift+KeyJ");
  await expect(panel.page.getByText("This file was deleted.")).toBeVisible();
  await panel.viewed.check();
  await panel.chooseFile("src/new.js");
  await panel.comment("rate", "Name the unit.");
  await sendAndPoll(panel, project, "diff");

  project.replace("src/new.js", "rate", "percent");
  project.write("src/same.js", "stays(1);\n");
  project.write("logo.svg", picture("blue"));
  project.write("package-lock.json", '{ "lockfileVersion": 3 }\n');
  repo.commitAll();
  await expect(panel.page.getByText("percent")).toBeVisible();
  await expect(panel.viewed).not.toBeChecked();
  await expect(panel.file("src/old.js")).toHaveAccessibleDescription(/viewed/);
  await acknowledge(project, "diff");
  await expect(panel.entry("Name the unit.")).toContainText("percent");
  await expect(panel.entry("same.js").getByRole("button", { name: "Revert" })).toBeVisible();
  await panel.setDrawer(false);

  await panel.chooseFile("logo.svg");
  await expect(panel.page.locator("figcaption")).toHaveText(["Before, 40 × 30", "After, 40 × 30"]);
  await panel.chooseFile("package-lock.json");
  await expect(panel.page.getByText("lockfileVersion")).toBeHidden();
  await panel.page.getByRole("button", { name: "Show its lines" }).click();
  await expect(panel.page.getByText("lockfileVersion")).toBeVisible();

  await panel.ui
    .getByRole("combobox", { name: "Compare with" })
    .selectOption({ label: "vs. round 1" });
  await expect
    .poll(() => names(panel))
    .toEqual(["logo.svg", "package-lock.json", "src/new.js", "src/same.js"]);
  await panel.chooseFile("src/new.js");
  await expect(panel.page.locator("del, ins")).toHaveText(["rate", "percent"]);
});

test("an approval covers the whole change, with or without a host", async ({
  review,
  project,
  repo,
}) => {
  const panel = await review("diff");
  await expect(panel.files).toHaveCount(4);
  await panel.approveButton.click();
  await expect(panel.ui.getByText("You approved")).toBeVisible();
  const state = async () => (await project.cli("status", "diff")).approval.state;
  repo.commitAll();
  expect(await state()).toBe("current");
  project.write("src/late.js", "late();\n");
  expect(await state()).toBe("stale");
  await expect(panel.ui.getByRole("alert")).toContainText("stale");
  rmSync(project.path("src/late.js"));
  expect(await state()).toBe("current");

  await project.cli("stop");
  const changes = {
    "an empty file": () => project.write("empty.txt", ""),
    "a file that was not in the change": () => project.write("src/same.js", "stays(2);\n"),
    "a deleted file that is back, but empty": () => project.write("src/old.js", ""),
    "a rename": () => repo.git("mv", "src/same.js", "src/moved.js"),
    ...(process.platform !== "win32" && {
      "a mode": () => chmodSync(project.path("src/new.js"), 0o755),
      "the mode of another file": () => chmodSync(project.path("src/same.js"), 0o755),
    }),
  };
  for (const [name, change] of Object.entries(changes)) {
    change();
    expect(await state(), name).toBe("stale");
    repo.git("reset", "--hard");
    repo.git("clean", "-f");
    expect(await state(), name).toBe("current");
  }
});

test("keys step through changes and lines, and Tab types an indent", async ({
  review,
  project,
  repo,
  page,
}) => {
  repo.git("restore", "docs");
  const panel = await review("diff");
  await panel.chooseFile("src/old.js");
  await expect(panel.ui.getByText("1 change since")).toBeVisible();
  await expect(panel.page.getByText("retire")).toBeVisible();
  await page.keyboard.press("Control+Alt+KeyJ");
  await expect(panel.ui.getByText("1 of 1 change")).toBeVisible();
  await page.keyboard.press("Control+Alt+KeyJ");
  await expect(panel.file("src/total.js")).toHaveAttribute("aria-selected", "true");

  await panel.clickText("let sum");
  await page.keyboard.press("Alt+ArrowUp");
  await page.keyboard.press("Control+Alt+KeyM");
  await panel.write("Rename it.");
  await panel.edit();
  await panel.caretAfter("return sum;");
  await page.keyboard.press("Tab");
  await expect(panel.page.locator(".edited")).toHaveCount(1);
  expect((await sendAndPoll(panel, project, "diff")).pages).toMatchObject([
    {
      comments: [{ quote: "export function total(items) {" }],
      edits: [{ after: "  return sum;  " }],
    },
  ]);
});

test("a picture that is not text is shown before and after", async ({ review, project, repo }) => {
  project.write("a.png", readFileSync("media/icon.png"));
  repo.commitAll();
  repo.git("branch", "--force", "main");
  project.write("a.png", readFileSync("media/screenshot.png"));
  const sizeOf = (file) => [16, 20].map((at) => readFileSync(file).readUInt32BE(at)).join(" × ");
  const panel = await review("diff");
  await expect(panel.page.locator("figcaption")).toHaveText([
    `Before, ${sizeOf("media/icon.png")}`,
    `After, ${sizeOf("media/screenshot.png")}`,
  ]);
});

test("Find reaches folded, removed and far lines, and a file opens where it was left", async ({
  review,
  project,
  repo,
}) => {
  project.write("src/new.js", numbered(3000, "// row"));
  repo.commitAll();
  const panel = await review("diff");
  const current = () => panel.highlights("doc-review-current-match");
  await panel.chooseFile("src/total.js");
  await expect(panel.button("Outline")).toBeHidden();
  await panel.button("Find").click();
  for (const text of ["adding up", "note 20"]) {
    await panel.findBox.fill(text);
    await expect.poll(current).toEqual([text]);
  }
  await panel.chooseFile("src/new.js");
  await expect(panel.ui.getByRole("search")).toHaveText("No matches");
  await panel.findBox.fill("row 200");
  await expect(panel.ui.getByRole("search")).toHaveText("1 of 11");
  await panel.findBox.press("Shift+Enter");
  await expect(panel.page.getByText("row 2009")).toBeInViewport();
  await expect.poll(current).toEqual(["row 200"]);
  await panel.findBox.press("Escape");

  await panel.chooseFile("src/total.js");
  await expect(panel.page.locator("ins")).toBeVisible();
  await panel.chooseFile("src/new.js");
  await expect(panel.page.getByText("row 2009")).toBeInViewport();
  await panel.window.reload();
  await expect(panel.page.getByText("row 2009")).toBeInViewport();
  await panel.chooseFile("docs/guide.md");
  await panel.window.evaluate(() => history.back());
  await expect(panel.file("src/new.js")).toHaveAttribute("aria-selected", "true");
});
