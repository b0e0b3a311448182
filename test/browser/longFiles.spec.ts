/** A small change to a long block or a long page replaces only what differs. */
import { sliceOf } from "../support/project";
import { expect, expectFile, sendAndPoll, test } from "./fixtures";

const lines = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join("\n");
const words = (at) => `Entry ${at} has some words that fill its line`;
const page = (head = "") =>
  `<!doctype html>${head}\n${lines(1200, (at) => `<p>${words(at)}</p>`)}\n`;

const FILES = {
  "page.html": { text: page(), added: "<p>Added</p>\n" },
  "table.md": {
    text: `| A | B |\n|-|-|\n${lines(600, (at) => `| ${words(at)} | b |`)}\n`,
    added: "| Added | b |\n",
  },
  "code.md": { text: `\`\`\`\n${lines(1200, words)}\n\`\`\`\n`, added: "Added\n" },
};

const lastLine = (panel) => panel.page.getByText("Entry 599 has");

for (const [name, { text, added }] of Object.entries(FILES)) {
  test(`${name} keeps its other nodes and its exact places`, async ({ review, project }) => {
    const panel = await review(name, text);
    await panel.comment("Entry 4 has", "Before");
    await lastLine(panel).evaluate((element) => (element.isOld = true));
    project.replace(name, "Entry 1 has", "Entry one now has");
    await expect(panel.page.getByText("Entry one now has")).toHaveCount(1);
    project.write(name, project.read(name).replace(/^.*Entry 3 has/m, `${added}$&`));
    await expect(panel.page.getByText("Added")).toHaveCount(1);
    expect(await lastLine(panel).evaluate((element) => element.isOld)).toBe(true);
    await expect.poll(() => panel.highlights()).toEqual(["Entry 4 has"]);

    const quotes = ["Entry 4 has", "one now", "Added", "Entry 6 has"];
    for (const quote of quotes.slice(1)) await panel.comment(quote, "After");
    const { comments } = (await sendAndPoll(panel, project, name)).pages[0];
    const sources = comments.map(({ source }) => sliceOf(project.read(name), source));
    expect(sources.sort()).toEqual(quotes.sort());
  });
}

test("a listing that is shown in parts reads, changes and is edited as one", async ({
  review,
  project,
}) => {
  const text = `\`\`\`\n${lines(2400, words)}\n\`\`\`\n`;
  const panel = await review("a.md", text);
  const parts = panel.page.locator("code > *");
  await expect(parts).toHaveCount(24);
  await expect(parts.first()).toHaveCSS("display", "block");
  const across = "its line\nEntry 100 has";
  await panel.comment(across.replace("\n", " "), "Across two parts");
  await lastLine(panel).evaluate((element) => (element.isOld = true));
  project.replace("a.md", "Entry 1 has", "Added\nEntry one now has");
  await expect(panel.page.getByText("Entry one now has")).toHaveCount(1);
  expect(await lastLine(panel).evaluate((element) => element.isOld)).toBe(true);
  project.replace("a.md", "\nEntry 200 has", " and 200 has");
  await expect(panel.page.getByText("its line and 200 has")).toHaveCount(1);
  await expect.poll(() => panel.highlights()).toEqual([across]);

  await panel.edit();
  await expect(parts.first()).toHaveCSS("display", "inline");
  await panel.caretAfter(words(400));
  await panel.window.keyboard.press("Delete");
  await panel.window.keyboard.type(" typed ");
  await panel.button("View").click();
  const { from, to } = await panel.pointsOf("its line typed Entry 401");
  expect(to[1]).toBe(from[1]);
  const theirs = project.read("a.md");
  const [{ source }] = (await sendAndPoll(panel, project, "a.md")).pages[0].comments;
  expect(sliceOf(theirs, source)).toBe(across);
  await project.cli("apply", "a.md");
  expect(project.read("a.md")).toBe(theirs.replace("\nEntry 401 has", " typed Entry 401 has"));
});

test("typing in a long page goes on through an agent's change", async ({ review, project }) => {
  const panel = await review("a.html", page());
  await panel.edit();
  await panel.caretAfter("Entry 5 has");
  await panel.window.keyboard.type(" first");
  await expectFile(project, "a.html", page().replace("Entry 5 has", "$& first"));
  await lastLine(panel).evaluate((element) => (element.isOld = true));
  const theirs = (text) => text.replace("<p>Entry 2 ", "<p>Added</p>\n$&");
  project.write("a.html", theirs(project.read("a.html")));
  await expect(panel.page.getByText("Added")).toHaveCount(1);
  expect(await lastLine(panel).evaluate((element) => element.isOld)).toBe(true);
  await panel.window.keyboard.type(" second");
  await expectFile(project, "a.html", theirs(page()).replace("Entry 5 has", "$& first second"));
});

test("a long page loads again if it has a script, or was repaired", async ({ review, project }) => {
  const title =
    "<script>onload = () => (document.title = document.body.innerText.slice(0, 9))</script>";
  let panel = await review("a.html", page(title));
  project.replace("a.html", "Entry 0 has", "Rewritten");
  await expect.poll(() => panel.inPage(() => document.title).catch(String)).toBe("Rewritten");

  panel = await review("b.html", page("<p><b>Left open</p>"));
  project.replace("b.html", "Entry 0 has", "Rewritten");
  await expect(panel.page.locator("b", { hasText: "Rewritten" })).toHaveCount(1);
});
