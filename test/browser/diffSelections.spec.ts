/** Selects at random in generated changes, and checks each range against the file itself. */
import fc from "fast-check";
import { Repo } from "../support/gitProject";
import { sliceOf } from "../support/project";
import { expect, sendAndPoll, test } from "./fixtures";

const SEED = Number(process.env.SEED ?? 17);
const FILES = Number(process.env.RUNS ?? 3);
const SELECTIONS = 10;

const PIECES = [
  "total",
  "items",
  " ",
  "  ",
  "\t",
  "(",
  ");",
  "}",
  "<b>",
  "&amp;",
  '"é"',
  "😀",
  "日本",
  "// ",
  "/*",
  "*/",
  "`",
  "\u00a0",
];
const line = fc.oneof(fc.constantFrom("", "}", "  return total;"), {
  arbitrary: fc
    .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 9 })
    .map((pieces) => pieces.join("")),
  weight: 4,
});
const fate = fc.constantFrom("kept", "kept", "kept", "kept", "removed", "added", "reworded");
const change = fc.record({
  lines: fc.array(fc.tuple(line, fate, line), { minLength: 15, maxLength: 40 }),
  lineEnd: fc.constantFrom("\n", "\r\n"),
  mark: fc.constantFrom("", "\uFEFF"),
  endsLine: fc.boolean(),
  extension: fc.constantFrom("js", "py", "css", "txt"),
  shares: fc.array(
    fc.array(
      fc.nat(999).map((n) => n / 1000),
      { minLength: 4, maxLength: 4 },
    ),
    { minLength: SELECTIONS, maxLength: SELECTIONS },
  ),
});

function versionsOf({ lines, lineEnd, mark, endsLine }) {
  const old = lines.flatMap(([text, fate]) => (fate === "added" ? [] : text));
  const now = lines.flatMap(([text, fate, more]) =>
    fate === "removed" ? [] : fate === "reworded" ? text + more : text,
  );
  return [old, now].map((each) => mark + each.join(lineEnd) + (endsLine ? lineEnd : ""));
}

/** Selects between two lines of one side, and says where by the numbers that the page shows. */
function selectAt(_root, [side, first, from, to]) {
  const isOld = side < 0.3;
  const lines = [
    ...document.querySelectorAll(isOld ? ".line.removed" : ".line:not(.removed, .left)"),
  ].filter((each) => each.textContent);
  const at = Math.floor(first * lines.length);
  const ends = [
    lines[at],
    lines[Math.min(lines.length - 1, at + (isOld ? 0 : Math.floor(side * 10) % 3))],
  ];
  if (!ends[0]) return null;
  const columnOf = (element, share, past) => {
    const characters = [...element.textContent];
    return characters.slice(0, Math.floor(share * characters.length) + past).join("").length;
  };
  const columns = [
    columnOf(ends[0], Math.min(from, to), 0),
    columnOf(ends[1], Math.max(from, to), 1),
  ];
  const points = ends.flatMap((element, index) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    let left = columns[index];
    while (walker.nextNode() && left > walker.currentNode.length) left -= walker.currentNode.length;
    return [walker.currentNode, left];
  });
  focus();
  getSelection().setBaseAndExtent(...points);
  const [line, end_line] = ends.map(({ dataset }) => Number(dataset.number));
  return { isOld, range: { line, column: columns[0] + 1, end_line, end_column: columns[1] + 1 } };
}

test.use({ hasOwnHost: true });

for (const [layout, width, seed] of [
  ["in one column", 560, SEED],
  ["side by side", 1300, SEED + 1],
]) {
  test(`every range in a generated change is its slice of the file, ${layout}`, async ({
    review,
    project,
    page,
  }) => {
    test.setTimeout(FILES * 30_000);
    await page.setViewportSize({ width, height: 720 });
    const files = fc.sample(change, { seed, numRuns: FILES }).map((each, index) => ({
      ...each,
      name: `f${index}.${each.extension}`,
      versions: versionsOf(each),
    }));
    const repo = new Repo(project);
    for (const { name, versions } of files) project.write(name, versions[0]);
    repo.commitAll();
    for (const { name, versions } of files) project.write(name, versions[1]);

    const panel = await review("diff");
    const made = new Map();
    for (const file of files) {
      await panel.chooseFile(file.name);
      await expect.poll(() => panel.inPage(() => document.title).catch(() => "")).toBe(file.name);
      await expect(panel.page.locator(".line").first()).toBeVisible();
      await expect(panel.page.locator("main.split")).toHaveCount(width > 1000 ? 1 : 0);
      for (const shares of file.shares) {
        const chosen = await panel.inPage(selectAt, shares);
        if (!chosen) continue;
        await page.keyboard.press("Control+Alt+KeyM");
        await panel.write(String(made.size));
        made.set(String(made.size), { ...chosen, file });
      }
    }
    expect(made.size).toBeGreaterThan(FILES * SELECTIONS * 0.8);

    const commentsOf = ({ pages }) => pages.flatMap(({ comments }) => comments);
    const comments = commentsOf(await sendAndPoll(panel, project, "diff"));
    expect(comments).toHaveLength(made.size);
    for (const { feedback, quote, side, source } of comments) {
      const { isOld, range, file } = made.get(feedback);
      expect([side, quote]).toEqual([
        isOld ? "old" : undefined,
        sliceOf(file.versions[isOld ? 0 : 1], range),
      ]);
      if (isOld) expect(sliceOf(file.versions[1], source)).toBe("");
      else expect(source).toEqual({ ...range, precision: "exact" });
    }

    // The agent adds a line at the top of each file, and the ranges must move with their text.
    for (const { name, versions, mark, lineEnd } of files)
      project.write(name, `${mark}a new first line${lineEnd}${versions[1].slice(mark.length)}`);
    for (const { feedback, quote, source } of commentsOf(await project.cli("poll", "diff"))) {
      const { isOld, range } = made.get(feedback);
      if (!isOld)
        expect(source, JSON.stringify(quote)).toEqual({
          precision: "exact",
          ...range,
          line: range.line + 1,
          end_line: range.end_line + 1,
        });
    }
  });
}
