import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "../cli/fixtures";
import { parseDocument } from "../support/parse";
import { commentOnEach, test } from "./documents";
import { installClock, showPanel, timeLoad } from "./inBrowser";
import { hostMegabytes, medians, report, reportRatio } from "./measure";
import { CHANGING, SHAPES } from "./shapes";

const SCALES = { "200 KB": 1, "2 MB": 10 };
const COMMENTS = 20;
const TYPED = " and a sentence that is long enough to give a steady mean";
/** About a hundred words a minute. */
const KEY_MS = 120;

test.beforeEach(({ context }) => installClock(context));

/**
 * Runs in each frame. Tells the panel's window when the page has drawn a take's word and all of its
 * highlights. A page that loads again has a new window, so the panel's is the one to wait in.
 */
function announceTakes(count) {
  if (window === top)
    return addEventListener("message", ({ data }) => data.take && window.took?.(data));
  let told;
  const look = async () => {
    const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
    let take;
    for (let left = 200; !take && left > 0 && walker.nextNode(); left--) {
      const node = walker.currentNode;
      const isUndrawn = node.parentElement.matches(".diagram, .diagram pre");
      if (!isUndrawn) take = /Take\d+x/.exec(node.substringData(0, 200))?.[0];
    }
    const ranges = [...(CSS.highlights.get("doc-review") ?? [])];
    const isPainted = ranges.filter((range) => !range.collapsed).length === count;
    if (take && take !== told && isPainted)
      top.postMessage({ take: (told = take), at: await window.drawn() }, "*");
    setTimeout(look, 2);
  };
  void look();
}

async function timeTake(panel, take, write) {
  await panel.window.evaluate((wanted) => {
    window.shown = new Promise((resolve) => {
      window.took = ({ take, at }) => take === wanted && resolve(at);
    });
  }, take);
  const start = Date.now();
  write();
  return (await panel.window.evaluate(() => window.shown)) - start;
}

/** Sends what the panel holds. The agent changes one word, which the round summary then lists. */
async function memoryAfterRound(panel, project, file) {
  await panel.send();
  await project.cli("poll", file);
  project.replace(file, "Week 40 saw", "Week forty saw");
  await project.cli("poll", file, "--ack", "--timeout", "0");
  await expect(panel.summary).toContainText("forty");
  return hostMegabytes(project);
}

for (const [name, { extension, text: textAt, plain: plainOf }] of Object.entries(SHAPES)) {
  for (const [size, scale] of Object.entries(SCALES)) {
    test(`${name} of ${size}`, async ({ bare, context, project, servedPage, join }) => {
      const text = textAt(scale);
      const file = project.write(`shape.${extension}`, text);
      const person = await join(file);
      await commentOnEach(person, parseDocument(extension, text), /Week \d+ saw/g, COMMENTS);
      person.leave();
      await context.addInitScript(announceTakes, COMMENTS);
      const panel = await showPanel(context, (await project.cli(file, "--no-open")).url);
      await expect.poll(() => panel.highlights()).toHaveLength(COMMENTS);
      const drawing =
        name === "diagrams" &&
        (await panel.page.locator(".viewport:not([aria-busy])").first().innerHTML());

      let memory = 0;
      const { update } = await medians(11, {
        async update(run) {
          const take = `Take${run}x`;
          const changed = text.replace(CHANGING, take);
          const took = await timeTake(panel, take, () => project.write(file, changed));
          memory = Math.max(memory, hostMegabytes(project));
          await sleep(200);
          return took;
        },
      });
      const afterRound = scale > 1 && (await memoryAfterRound(panel, project, file));
      await panel.window.close();
      const url = servedPage(plainOf(text, drawing));
      const { plain } = await medians(3, { plain: () => timeLoad(bare, url) });
      reportRatio(`One word changed: ${name}, ${size}`, update, plain, 0.25, "P");
      if (scale === 1) return;
      report("The same: host memory", memory, 250, "MB");
      report("The same, after a round", afterRound, 250, "MB");
    });
  }
}

/** Of all its threads, in the kernel and outside it. Linux counts in hundredths of a second. */
function hostCpuMs(project) {
  const stat = readFileSync(`/proc/${project.browserHost().pid}/stat`, "utf8");
  const [user, system] = stat.split(") ")[1].split(" ").slice(11, 13).map(Number);
  return (user + system) * 10;
}

async function costOfTyping({ context, project }, scale) {
  await project.cli("stop");
  const text = SHAPES["HTML report"].text(scale);
  const file = project.write(`typed-${scale}.html`, text);
  const panel = await showPanel(context, (await project.cli(file, "--no-open")).url);
  await panel.edit();
  await panel.caretAfter(CHANGING);
  let [typed, memory] = ["", 0];
  /** Answers with how long after the last key the file had it. */
  const type = async (keys) => {
    for (const key of keys) await Promise.all([sleep(KEY_MS), panel.window.keyboard.type(key)]);
    const lastKeyAt = Date.now() - KEY_MS;
    const wanted = Buffer.from(text.replace(CHANGING, CHANGING + (typed += keys)));
    await expect.poll(() => readFileSync(file).equals(wanted), { intervals: [20] }).toBe(true);
    const behind = Date.now() - lastKeyAt;
    await sleep(500);
    memory = Math.max(memory, hostMegabytes(project));
    return behind;
  };
  const first = await type("s");
  const before = hostCpuMs(project);
  const behind = Math.max(await type(TYPED), await type(TYPED));
  const cpu = (hostCpuMs(project) - before) / (2 * TYPED.length);
  const afterRound = await memoryAfterRound(panel, project, file);
  await expect(panel.summary).toContainText("Applied verbatim");
  await panel.window.close();
  return { first, cpu, behind, memory, afterRound };
}

test("typing in HTML", async ({ context, project }) => {
  test.skip(process.platform !== "linux", "It reads the host's CPU time from /proc.");
  const usual = await costOfTyping({ context, project }, 1);
  const large = await costOfTyping({ context, project }, 10);
  reportRatio("Host CPU for a key, in ten times the HTML", large.cpu, usual.cpu, 1.5, "times");
  report("The same: from the last key until it is in the file", large.behind, 1000, "ms");
  report("The same for the first key of all", large.first, undefined, "ms");
  report("The same: host memory", large.memory, 250, "MB");
  report("The same, once that edit is sent and checked", large.afterRound, 250, "MB");
});
