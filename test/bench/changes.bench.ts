import { expect } from "../cli/fixtures";
import { test } from "./documents";
import { installClock, showPanel } from "./inBrowser";
import { hostMegabytes, median, report, reportRatio } from "./measure";

const LINES = 4000;
const RUNS = 3;

const distinct = (at, word) =>
  `const value${at} = compute(${at}, ${word}) and some more words to fill the line`;
const equal = (_at, word) => `const value = compute(${word}) and some more words to fill the line`;
const asParagraphs = (lines) => `${lines.join("\n\n")}\n`;
const asCode = (lines) => `\`\`\`js\n${lines.join("\n")}\n\`\`\`\n`;
const asTable = (lines) =>
  `| A | B |\n|-|-|\n${lines.map((line) => `| ${line.replace("=", "|")} |\n`).join("")}`;

test.beforeEach(({ context }) => installClock(context));

/** Runs in the page. Resolves with the time of the first frame that has the marks. */
function watchForMarks() {
  window.marked = new Promise((resolve) => {
    const look = () =>
      CSS.highlights.get("doc-review-added")?.size ? resolve(window.drawn()) : setTimeout(look, 2);
    look();
  });
}

/** From the click on Changes until the marks are drawn, in a new host, with a word changed on each line. */
async function costOf({ context, project, join }, shape, line, count) {
  const text = (word) => shape(Array.from({ length: count }, (_, at) => line(at, word)));
  const times = [];
  let memory = 0;
  for (let run = 0; run < RUNS; run++) {
    await project.cli("stop");
    const file = project.write(`${shape.name}-${line.name}-${count}-${run}.md`, text("old"));
    const person = await join(file);
    await person.send("Change each line.");
    person.leave();
    project.write(file, text("fresh"));
    const panel = await showPanel(context, (await project.cli(file, "--no-open")).url);
    await expect(panel.button("Changes")).toBeVisible();
    await panel.window.waitForTimeout(1500);
    await panel.inPage(watchForMarks);
    const start = await panel.button("Changes").evaluate((button) => (button.click(), Date.now()));
    times.push((await panel.inPage(() => window.marked)) - start);
    await expect(panel.ui.getByText(`${count} changes since`)).toBeVisible();
    memory = Math.max(memory, hostMegabytes(project));
    await panel.window.close();
  }
  return { time: median(times), memory };
}

test("changes", async ({ context, project, join }) => {
  const cost = (shape, line, count = LINES) =>
    costOf({ context, project, join }, shape, line, count);
  const [prose, code] = [await cost(asParagraphs, distinct), await cost(asCode, distinct)];
  reportRatio(
    "Changes on 4,000 changed lines of one code block",
    code.time,
    prose.time,
    2,
    "of paragraphs",
  );
  report("The same: host memory", code.memory, 250, "MB");
  for (const [name, shape, line] of [
    ["code block", asCode, distinct],
    ["table", asTable, distinct],
    ["code block of equal lines", asCode, equal],
  ]) {
    const [small, large] = [await cost(shape, line, LINES / 2), await cost(shape, line, LINES * 2)];
    reportRatio(`Changes on a ${name} four times as long`, large.time, small.time, 4, "times");
  }
});
