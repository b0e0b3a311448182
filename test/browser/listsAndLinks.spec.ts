/** Changing lists and links, in Markdown and in saved HTML. */
import { expect, expectFile, test } from "./fixtures";
import { expectBlocks, FORMATS, openForEditing } from "./structure";

const [BULLETS, NUMBERS] = ["ControlOrMeta+Shift+Digit8", "ControlOrMeta+Shift+Digit7"];

for (const [name, format, content, keys, to] of [
  ["a paragraph", "html", '<p class="lead" id="a">one</p>\n', [BULLETS, BULLETS]],
  ["a heading", "html", "<h2 id=a>one</h2>\n", [NUMBERS, NUMBERS]],
  ["a heading", "md", "## one\n", [BULLETS, BULLETS]],
  ["a cell", "html", "<table><tr><td>one</td></tr></table>\n", [BULLETS, BULLETS]],
  [
    "three blocks",
    "html",
    "<p id=a>one</p>\n<h3>two</h3>\n<p class=c>end</p>\n",
    [BULLETS, BULLETS],
    "end",
  ],
  ["three blocks", "md", "one\n\n### two\n\nend\n", [BULLETS, BULLETS], "end"],
  [
    "a middle item",
    "html",
    "<ul id=l><li>a</li><li class=x>one</li><li>b</li></ul>\n",
    [BULLETS, BULLETS],
  ],
  ["a first item", "html", "<ol id=l start=3><li>one</li><li>b</li></ol>\n", [NUMBERS, NUMBERS]],
  ["a spaced item", "md", "- a\n\n- one\n\n- b\n", [BULLETS, BULLETS]],
  ["a list's kind", "md", "3. one\n4. b\n", [BULLETS, NUMBERS]],
  ["a list's kind", "html", "<ul class=x><li>one</li></ul>\n", [NUMBERS, BULLETS]],
  ["a sub-item", "md", "1. a\n   - one\n", ["Shift+Tab", "Tab"]],
]) {
  test(`changing ${name} and changing back is no edit in ${format}`, async ({
    review,
    project,
    page,
  }) => {
    const panel = await openForEditing(review, format, { [format]: content });
    await panel.caretAfter("o");
    if (to) {
      await page.keyboard.down("Shift");
      await panel.caretAfter(to);
      await page.keyboard.up("Shift");
    }
    await page.keyboard.press(keys[0]);
    await expect(panel.drawerButton).toHaveText(/Comments\d/);
    if (format === "html") await expect.poll(() => project.read("a.html")).not.toBe(content);
    await page.keyboard.press(keys[1]);
    await expect(panel.drawerButton).toHaveText("Comments");
    await expectFile(project, `a.${format}`, content);
  });
}

const JOINS = {
  "the item above": [
    "- one\n- two\n  - sub\n- end\n",
    "<ul><li>one</li><li>two<ul><li>sub</li></ul></li><li>end</li></ul>",
    "<ul><li>onetwo<ul><li>sub</li></ul></li><li>end</li></ul>",
  ],
  "a sub-item above": [
    "- a\n  - one\n- two\n  - sub\n",
    "<ul><li>a<ul><li>one</li></ul></li><li>two<ul><li>sub</li></ul></li></ul>",
    "<ul><li>a<ul><li>onetwo</li><li>sub</li></ul></li></ul>",
  ],
  "its parent": [
    "- one\n  - two\n    - sub\n",
    "<ul><li>one<ul><li>two<ul><li>sub</li></ul></li></ul></li></ul>",
    "<ul><li>onetwo<ul><li>sub</li></ul></li></ul>",
  ],
  "a paragraph": [
    "one\n\n- two\n\n  - sub\n",
    "<p>one</p><ul><li><p>two</p><ul><li>sub</li></ul></li></ul>",
    "<p>onetwo</p><ul><li>sub</li></ul>",
  ],
};

for (const format of FORMATS) {
  for (const [name, [md, html, expected]] of Object.entries(JOINS)) {
    test(`an item with sub-items joins ${name} and leaves no bullet in ${format}`, async ({
      review,
      project,
      page,
    }) => {
      const panel = await openForEditing(review, format, { md, html });
      await panel.caretAfter("one");
      await page.keyboard.press("Delete");
      await expectBlocks(panel, project, format, expected);
    });
  }
}

test("Backspace joins a task to the one above, in one list and with one box", async ({
  review,
  page,
}) => {
  const panel = await openForEditing(review, "md", { md: "- one\n- [ ] two\n- end\n- [x] far\n" });
  await panel.caretAfter("end");
  await page.keyboard.press("Delete");
  await expect(panel.page.getByRole("checkbox")).toHaveCount(1);
  await panel.caretAfter("end");
  for (const key of ["Home", "Backspace", "Backspace"]) await page.keyboard.press(key);
  await expect(panel.page.locator("li")).toHaveText(["one", "twoendfar"]);
  await expect(panel.page.locator("ul")).toHaveCount(1);
});

test("a typed address is a web link unless it names a file", async ({ review, page }) => {
  const panel = await openForEditing(review, "md", { md: "See words here.\n" });
  for (const [typed, href = typed] of [
    ["example.com/x", "https://example.com/x"],
    ["README.md"],
    ["www.example.museum", "https://www.example.museum"],
    ["docs/plan.md#risks"],
    ["docs.rs/serde", "https://docs.rs/serde"],
    ["next.js/docs"],
    ["localhost:3000/a", "http://localhost:3000/a"],
    ["./example.com"],
    ["ann@example.org", "mailto:ann@example.org"],
    ["logo@2x.png"],
    ["example.org:8080?q", "https://example.org:8080?q"],
    ["#top"],
  ]) {
    await panel.select("wor");
    await page.keyboard.press("ControlOrMeta+k");
    await panel.ui.getByRole("textbox", { name: "Link address" }).fill(typed);
    await page.keyboard.press("Enter");
    await expect(panel.page.getByRole("link")).toHaveAttribute("href", href);
  }
});
