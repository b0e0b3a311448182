import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { hasProcess } from "../../src/system/store/hosts";
import { AskingDriver, PLAN, reading } from "../support/asking";
import { audit } from "../support/audit";
import { numbered, Repo, severe } from "../support/gitProject";
import { Agent, filesUnder, finding } from "../support/protocol";
import { StandInAgent } from "../support/standInAgent";
import { test as base, expect, sendAndPoll } from "./fixtures";

const test = base.extend({
  /** The only agent that the host can find. */
  model: [
    async ({ project }, use) => {
      const model = new StandInAgent(project.base);
      project.env.PATH = model.path;
      await use(model);
    },
    { auto: true },
  ],
  open: ({ review }, use) => use(async (...args) => new AskingDriver(await review(...args))),
});

test.use({ hasOwnHost: true });

test.skip(process.platform === "win32", "The stand-in agent is a script.");

const complete = (...findings) => ({ status: "complete", findings });
const asGoldfish = (name) => `"reviewer": "${name}"`;

test("findings are dismissed or made comments, and go in one batch", async ({
  open,
  project,
  model,
  page,
}) => {
  model.answers([{ reply: reading("soon", "Bob", "QX") }]);
  const asking = await open("plan.md", PLAN);
  const { panel } = asking;
  await expect(asking.opener).toBeHidden();
  await asking.open();
  await expect(asking.kind).toHaveValue("cold-read");
  await expect(asking.form).toContainText("Claude Code will send 1 file");
  await expect(asking.files).toHaveText("plan.md");
  expect(model.calls).toEqual([]);
  await asking.start.click();
  await expect(asking.verdicts).toHaveText(["3 open"]);
  await expect(asking.reviews).toContainText("isolation full, enforced");
  await expect(asking.reviews).toContainText("stand-in");
  await asking.marked.toEqual(["Bob", "QX", "soon"]);

  await asking.onFinding("What is Bob", "Dismiss").click();
  await asking.onFinding("What is soon", "Dismiss").click();
  await asking.marked.toEqual(["QX"]);
  await project.cli("stop");
  await page.goto((await project.cli("plan.md", "--no-open")).url);
  await panel.setDrawer(true);
  await asking.onFinding("Dismissed: What is soon", "Undo").click();
  await asking.marked.toEqual(["QX", "soon"]);

  await asking.onFinding("What is QX", "Make it my comment").click();
  await expect(panel.composer).toHaveValue(/What is QX/);
  await panel.write("Spell QX out.");
  await asking.marked.toEqual(["soon"]);
  const { pages } = await sendAndPoll(panel, project, "plan.md");
  expect(pages[0].comments).toMatchObject([{ quote: "QX", feedback: "Spell QX out." }]);

  await panel.button("Dismiss all").click();
  await expect(asking.verdicts).toHaveText(["none open"]);
  await panel.button("Clear").click();
  await expect(asking.reviews).toHaveCount(0);
  for (const folder of ["asked", "ledgers"])
    await expect.poll(() => filesUnder(join(project.home, folder))).toEqual([]);
  expect(filesUnder(project.folder)).toEqual(["plan.md"]);
});

test("asking again replaces the last review, and leaves an agent's review alone", async ({
  open,
  project,
  model,
}) => {
  model.answers([{ reply: reading("soon") }]);
  const asking = await open("plan.md", PLAN);
  await asking.askAndWait();
  const agent = new Agent(project, "cold-read", ["plan.md"]);
  expect(await agent.run("start", "--intent", "plan")).toMatchObject({ round: 0, findings: [] });
  await agent.run("round", "--mode", "resumed");
  const before = agent.ledger();
  const mine = asking.reviews.filter({ hasText: "Cold read" }).locator(".row .tag");

  model.answers([{ reply: reading("QX") }]);
  await asking.askAndWait();
  await asking.marked.toEqual(["QX"]);
  project.replace("plan.md", "soon", "in May");
  await expect(mine).toHaveText(["stale"]);
  model.answers([{ reply: reading() }]);
  await asking.askAndWait();
  await expect(mine).toHaveText(["nothing found"]);
  expect(model.calls.at(-1).prompt).toContain("in May");
  expect(model.calls.at(-1).prompt).not.toContain("What is QX");

  expect(agent.ledger()).toBe(before);
  project.write("plan.md", PLAN);
  await agent.run("submit", ...agent.reply(reading("Bob")));
  await expect(asking.onFinding("What is Bob", "Make it my comment")).toBeVisible();
  await expect(asking.onFinding("What is Bob", "Dismiss")).toBeHidden();
});

test("a reviewer that did not run is shown with its cause, and costs no earlier finding", async ({
  open,
  model,
}) => {
  model.answers([{ reply: reading("soon") }]);
  const asking = await open("plan.md", PLAN);
  await asking.askAndWait();
  const failed = asking.reviews.filter({ hasText: "not read" });
  for (const [error, cause] of [
    ["Please log in <b>now</b>", /not signed in.*<b>now<\/b>/],
    ["429", /rate or usage limit/],
  ]) {
    model.answers([{ error }]);
    await asking.askAndWait();
    await expect(failed).toHaveText([cause]);
  }
  await expect(failed).toContainText("reader: did not run");
  await expect(failed).not.toContainText("isolation");
  await asking.marked.toEqual(["soon"]);

  model.answers([{ reply: "I could not open it." }]);
  await asking.askAndWait();
  await expect(failed).not.toContainText("limit");
  model.answers([{ reply: reading() }]);
  await asking.askAndWait();
  await expect(asking.verdicts).toHaveText(["nothing found"]);
});

test("a run that crashes says so, and the next one takes its place", async ({
  open,
  project,
  model,
}) => {
  // A killed run cannot remove its scratch folder.
  project.env.TMPDIR = project.base;
  model.answers([{ reply: reading(), until: "never" }]);
  const asking = await open("plan.md", PLAN);
  await asking.ask();
  await expect.poll(() => model.calls).toHaveLength(1);
  const asked = join(project.home, "asked");
  const marker = filesUnder(asked).find((path) => path.endsWith("running.json"));
  process.kill(JSON.parse(project.read(join(asked, marker))).pid, "SIGKILL");
  const failure = asking.panel.ui.getByRole("alert");
  await expect(failure).toContainText("stopped before it was done");
  await expect(asking.verdicts).toHaveText(["not read"]);

  model.answers([{ reply: reading() }]);
  await asking.askAndWait();
  await expect(asking.verdicts).toHaveText(["nothing found"]);
  await expect(failure).toBeHidden();
});

test("findings appear as they arrive, and Cancel ends the reviewers that are left", async ({
  open,
  project,
  model,
}) => {
  const vague = finding("P1", "<i>When?</i>", 'SPEC.md "soon"');
  model.answers([
    { when: asGoldfish("rubric"), reply: complete(vague, finding("P2")) },
    { when: asGoldfish("readiness"), reply: complete(), until: "later" },
    { reply: complete(), until: "never" },
  ]);
  const asking = await open("SPEC.md", PLAN);
  await asking.ask();
  await asking.marked.toContain("soon");
  await expect(asking.verdicts).toHaveText(["reading"]);
  await expect(asking.panel.ui.getByText("rubric: reported 2 findings")).toBeVisible();
  await asking.onFinding("<i>When?</i>", "Dismiss").click();
  await asking.marked.not.toContain("soon");
  model.release("later");
  await expect(asking.reviews).toContainText("readiness: ran");

  await expect.poll(() => model.calls.length).toBe(3);
  await asking.panel.button("Cancel").click();
  await expect(asking.verdicts).toHaveText(["incomplete"]);
  await expect(asking.reviews).toContainText("comprehension: has not reported");
  await expect(asking.panel.button("Accept as is")).toBeHidden();
  await expect.poll(() => model.calls.filter(hasProcess)).toEqual([]);
  expect(filesUnder(project.folder)).toEqual(["SPEC.md"]);
});

test("reviewers end with their host, and the review then says that it was not read", async ({
  open,
  project,
  model,
  page,
}) => {
  model.answers([{ reply: reading(), until: "never" }]);
  const asking = await open("plan.md", PLAN);
  await asking.ask();
  await expect.poll(() => model.calls.filter(hasProcess)).toHaveLength(1);
  process.kill(project.browserHost().pid, "SIGKILL");
  await expect.poll(() => model.calls.filter(hasProcess)).toEqual([]);
  await page.goto((await project.cli("plan.md", "--no-open")).url);
  await asking.panel.setDrawer(true);
  await expect(asking.verdicts).toHaveText(["not read"]);

  await asking.ask();
  await asking.panel.button("Cancel").click();
  await expect(asking.opener).toBeVisible();
  await expect(asking.reviews).toHaveCount(1);
});

test("a folder's review sends only the files that were shown, and writes nothing in it", async ({
  open,
  project,
  model,
}) => {
  const defect = { defect: "It divides by zero.", evidence: "n = 0", minimal_fix: "Check n." };
  model.answers([{ reply: complete({ ...defect, location: "src/b.js:1" }) }]);
  project.write("src/a.js", "export const a = 1;\n");
  const asking = await open("src");
  await asking.open();
  await expect(asking.kind).toHaveValue("logic");
  await expect(asking.files).toHaveText("src/a.js");
  project.write("src/b.js", "export const b = (n) => 1 / n;\n");
  await asking.start.click();
  await expect(asking.form).toContainText("Nothing was sent");
  await expect(asking.files).toHaveText("src/a.js src/b.js");
  expect(model.calls).toEqual([]);
  await asking.start.click();
  await expect(asking.verdicts).toHaveText(["1 open"]);
  await expect(asking.onFinding("divides by zero", "Dismiss")).toBeVisible();

  model.answers([{ reply: complete() }]);
  await asking.askAndWait("security");
  await expect
    .poll(async () => (await asking.verdicts.allTextContents()).sort())
    .toEqual(["1 open", "nothing found"]);
  expect(filesUnder(project.folder)).toEqual(["src", "src/a.js", "src/b.js"]);
});

test("a diff is read as it is shown, apart from the agent's review and its gates", async ({
  open,
  project,
  model,
}) => {
  const repo = new Repo(project).withChange();
  repo.git("switch", "-c", "feature");
  repo.commitAll();
  project.write("src/other.js", numbered(9, "uncommitted"));
  await repo.run("start");
  const before = repo.ledger();
  const ran = join(project.base, "monitor-ran");
  const monitor = project.write("../monitor", `#!/bin/sh\n: > '${ran}'\n`);
  chmodSync(monitor, 0o755);
  repo.git("config", "core.fsmonitor", monitor);

  model.answers([{ reply: { findings: [severe()] } }]);
  const asking = await open("diff");
  await asking.open();
  await expect(asking.kind).toHaveValue("change");
  await expect(asking.files).toHaveText("src/a.js src/other.js");
  await expect(asking.form).toContainText("a copy of the project's other files");
  await asking.start.click();
  const mine = asking.reviews.filter({ hasText: "Change review" });
  await expect(mine.locator(".row .tag")).toHaveText(["1 open"]);
  await expect(mine).not.toContainText(/budget|correct/);
  expect(model.calls[0].prompt).toMatch(/\+line 12[^]*\+uncommitted 8/);
  model.answers([{ reply: { findings: [] } }]);
  await asking.askAndWait();
  await expect(mine.locator(".row .tag")).toHaveText(["nothing found"]);
  expect(existsSync(ran)).toBe(false);

  expect(repo.ledger()).toBe(before);
  expect(await repo.standing()).toBe("reviewing 2");
  expect(await repo.gate("post-apply")).toBe("deny 4");
  expect(existsSync(ran)).toBe(true);
});

test("a finding about a deleted file, or about no file, can be made a comment", async ({
  open,
  project,
  model,
}) => {
  new Repo(project).withChange().git("rm", "src/other.js");
  const asking = await open("diff");
  for (const location of ["the tests", "src/other.js:1"]) {
    model.answers([{ reply: { findings: [severe({ severity: "WARNING", location })] } }]);
    await asking.askAndWait();
    await asking.onFinding(`At: ${location}`, "Make it my comment").click();
    await expect(asking.panel.composer).toHaveValue(`It divides by zero.\n\nAt: ${location}`);
    await asking.panel.composer.press("ControlOrMeta+Enter");
  }
  expect((await sendAndPoll(asking.panel, project, "diff")).pages).toMatchObject([
    { comments: [{ feedback: expect.stringContaining("At: the tests") }] },
    {
      file: project.path("src/other.js"),
      comments: [{ feedback: expect.stringContaining("At: src/other.js:1") }],
    },
  ]);
});

test("a change to documents alone is offered two judges", async ({ open, project, model }) => {
  const repo = new Repo(project);
  project.write("README.md", "One.\n");
  repo.commitAll();
  project.write("README.md", "Two.\n");
  model.answers([{ reply: { findings: [] } }]);
  const asking = await open("diff");
  await asking.open();
  await expect(asking.kind).toHaveValue("judgment");
  await asking.kind.selectOption("change");
  await expect(asking.form).toContainText("too slight");
  await expect(asking.start).toBeHidden();
  await asking.kind.selectOption("judgment");
  await asking.start.click();
  await expect(asking.verdicts).toHaveText(["nothing found"]);
  expect(model.calls).toHaveLength(2);
  project.write("README.md", "One.\n");
  await asking.open();
  await expect(asking.form).toContainText(/There is no (file|change)/);
});

test("an agent's command inside the project is not offered", async ({ open, project }) => {
  project.env.PATH = new StandInAgent(project.folder).path;
  const asking = await open("plan.md", PLAN);
  await asking.open();
  await expect(asking.form).toContainText("No agent was found");
  await expect(asking.start).toBeHidden();
});

test("neither a page nor the agent's API can start reviewers, even with the plan at hand", async ({
  open,
  project,
  model,
  page,
}) => {
  let offer;
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => (offer = JSON.parse(payload).offer ?? offer)),
  );
  const asking = await open("a.html", "<p>Text</p>");
  await asking.open();
  await asking.start.focus();
  const request = {
    type: "askReviewers",
    turn: 1,
    choice: offer.choice,
    agreed: offer.plan.digest,
  };
  await asking.panel.clickText("Text");
  await asking.panel.inPage(async (_root, forged) => {
    const { port1, port2 } = new MessageChannel();
    const greeting = await new Promise((done) => {
      addEventListener("message", ({ data }) => done(data));
      document.body.appendChild(document.createElement("iframe")).src = location.href;
    });
    parent.postMessage(greeting, "*", [port2]);
    for (const message of [forged, { type: "asking", request: forged }]) {
      parent.postMessage(message, "*");
      port1.postMessage(message);
    }
    port1.postMessage({ type: "notice", notice: "imageType" });
  }, request);
  await expect(asking.panel.ui.getByRole("alert")).toContainText("Only PNG");
  const { port, token } = project.browserHost();
  for (const verb of ["asking", "askReviewers"]) {
    const url = `http://127.0.0.1:${port}/api/${verb}?token=${token}`;
    expect((await page.request.post(url, { data: request })).ok()).toBe(false);
  }

  // A run would have closed the form by the time that this later offer is worked out.
  await asking.kind.selectOption("clarity");
  await expect(asking.start).toBeVisible();
  expect(model.calls).toEqual([]);
});

for (const width of [450, 1200])
  test(`it works by keyboard, with no axe violation, at ${width} px`, async ({
    open,
    model,
    page,
  }) => {
    const check = async (state) => {
      await audit(page, state);
      const overflow = page.locator(".list").evaluate((it) => it.scrollWidth - it.clientWidth);
      expect(await overflow, state).toBe(0);
    };
    const press = async (key, focused) => {
      await page.keyboard.press(key);
      await expect(focused).toBeFocused();
    };
    await page.setViewportSize({ width, height: 720 });
    model.answers([{ reply: reading("soon", "QX"), until: "seen" }]);
    const asking = await open(`${"a-long-name-".repeat(8)}.md`, PLAN);
    const { panel } = asking;
    await panel.drawerButton.press("Enter");
    await press("Tab", asking.opener);
    await press("Enter", panel.button("Close"));
    await press("Escape", asking.opener);
    await press("Enter", panel.button("Close"));
    await expect(asking.start).toBeVisible();
    await check("form");
    for (const next of [asking.kind, asking.form.getByLabel("Agent"), asking.files, asking.start])
      await press("Tab", next);
    await press("Enter", panel.button("Cancel"));
    await expect(asking.verdicts).toHaveText(["reading"]);
    await check("reading");
    model.release("seen");
    await expect(asking.opener).toBeFocused();
    await asking.onFinding("What is QX", "Dismiss").focus();
    await press("Enter", panel.button("Undo"));
    await check("findings");
    await panel.button("Dismiss all").focus();
    await press("Enter", panel.button("Clear"));
    await press("Enter", asking.opener);
  });
