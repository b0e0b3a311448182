import { once } from "node:events";
import { expect, listen } from "../cli/fixtures";
import { commentAllOver, SMALL, test } from "./documents";
import { showPanel } from "./inBrowser";
import { medians, NODE, report, reportRatio, timeCli, timeNode } from "./measure";

test("send", async ({ context, project, join }) => {
  const person = await join(project.write("spec.md", SMALL));
  const panel = await showPanel(context, (await project.cli("spec.md", "--no-open")).url);
  await panel.setDrawer(true);
  await panel.window.evaluate(() =>
    addEventListener("click", () => (window.clickedAt = Date.now()), true),
  );
  let ack = [];
  const { node, send } = await medians(15, {
    node: () => timeNode(project),
    async send() {
      await commentAllOver(person, SMALL, 3);
      const poll = await listen(project, person, "spec.md", ...ack);
      const printed = once(poll.child.stdout, "data").then(() => Date.now());
      await panel.button("Send to agent").click();
      const took = (await printed) - (await panel.window.evaluate(() => window.clickedAt));
      const { batch_id, pages } = await poll.reply();
      expect(pages[0].comments).toHaveLength(3);
      ack = ["--ack", batch_id];
      return took;
    },
  });
  reportRatio("Send until the poll prints", send, node, 0.25, NODE);
});

test("status and batch", async ({ context, project }) => {
  project.write("spec.md", SMALL);
  const panel = await showPanel(context, (await project.cli("spec.md", "--no-open")).url);
  const timeStatus = async (measure) => {
    const { node, status } = await medians(41, {
      node: () => timeNode(project),
      status: () => timeCli(project, ["status", "spec.md"]),
    });
    reportRatio(measure, status, node, 1.3, NODE);
  };
  await timeStatus("`status`");

  const quotes = ["plain text format", "dozens of implementations", "intended to double"];
  quotes.push("overriding design goal", "conformance tests", "hard-wrapped text");
  quotes.push("quite buggy", "unambiguous spec", "side-by-side Markdown", "abstract syntax tree");
  for (const quote of quotes) await panel.comment(quote, "Say this in plainer words, please.");
  await panel.edit();
  for (const word of ["usenet", "distinguishes", "arguably", "unambiguously", "divergences"])
    await panel.retype(word, "other");
  await panel.send();
  const { stdout } = await project.start("poll", "spec.md").done;
  const [{ comments, edits }] = JSON.parse(stdout).pages;
  expect([comments.length, edits.length]).toEqual([10, 5]);
  await timeStatus("`status`, with 5 sent edits to check");
  report("Batch of 10 comments and 5 one-word edits", Buffer.byteLength(stdout) / 1024, 6, "KB");
});
