import { readFileSync } from "node:fs";
import { delimiter } from "node:path";
import { test as base } from "@playwright/test";
import { AskingDriver } from "../support/asking";
import { Repo } from "../support/gitProject";
import { notebook, sampleCells } from "../support/notebooks";
import { Agent, finding, goldfishRound } from "../support/protocol";
import { StandInAgent } from "../support/standInAgent";
import { auditLooks } from "./looks";
import { expect, startWorkbench } from "./workbench";

const PLAN = readFileSync("media/example/plan.md", "utf8");

/** An editor of their own, since these tests change its theme and its size. */
const test = base.extend({
  editor: [
    async ({ browser }, use) => {
      let model;
      const prepare = (project) => {
        model = new StandInAgent(project.base);
        project.env.PATH = [model.path, "/usr/bin", "/bin"].join(delimiter);
        project.env.VSCODE_CLI = "1";
        project.write(
          "shop/total.js",
          "export function total(items) {\n  return items.length;\n}\n",
        );
        project.write("shop/README.md", "# Shop\n\nIt counts the items.\n");
        project.write("shop/refunds.ipynb", notebook(sampleCells()));
        new Repo(project).commitAll();
      };
      const { workbench, stop } = await startWorkbench(browser, { prepare });
      await workbench.run("View: Close Primary Side Bar");
      await use({ workbench, model });
      await stop();
    },
    { scope: "worker", timeout: 600_000 },
  ],
  /** Opens a target as an agent does, with the panel as the only editor. */
  open: async ({ editor: { workbench } }, use, info) => {
    await use(async (target) => {
      const { project, panel } = workbench;
      await project.cli(target);
      await panel.loaded();
      await workbench.tab("Review").click();
      await workbench.run("View: Join All Editor Groups");
      await workbench.tab("Review").click();
      return { project, panel, audit: (state) => auditLooks(workbench, info, state) };
    });
    await workbench.run("View: Close All Editors");
  },
});

test.skip(process.platform === "win32", "The stand-in agent is a script.");
test.describe.configure({ timeout: 400_000 });

test("a review passes axe from its first look to its approval", async ({ editor, open }) => {
  editor.workbench.project.write("plan.md", PLAN);
  const { project, panel, audit } = await open("plan.md");
  await audit("first");

  await panel.comment("two tables", "Which two?");
  await panel.ask("append-only", "Why not update rows?");
  await panel.edit();
  await panel.retype("ten", "five");
  await panel.setDrawer(true);
  await audit("feedback");

  await panel.send();
  const [, question] = (await project.cli("poll", "plan.md")).pages[0].comments;
  await project.cli("reply", "plan.md", question.id, "--as", "answered", "--text", "For audits.");
  project.replace("plan.md", "two tables", "charges and invoices");
  project.replace("plan.md", "14 days", "30 days");
  await project.cli("poll", "plan.md", "--ack", "--timeout", "0");
  await panel.button("View").click();
  await panel.button("Changes").click();
  await panel.setDrawer(true);
  await expect(panel.summary).toBeVisible();
  await audit("round");

  await panel.setDrawer(false);
  await panel.button("Changes").click();
  await panel.button("Outline").click();
  await panel.button("Find").click();
  await panel.findBox.fill("ledger");
  await panel.approveButton.click();
  await audit("reading");
});

test("a change, a folder and a notebook pass axe", async ({ editor, open }) => {
  const { workbench } = editor;
  workbench.project.replace("shop/total.js", "items.length", "items.reduce(addCost, 0)");
  workbench.project.replace("shop/README.md", "counts", "adds up");
  const { panel, audit } = await open("diff");
  await panel.chooseFile("shop/total.js");
  await panel.startComment("addCost");
  await panel.composer.fill("Where is this from?");
  await audit("change");
  await workbench.run("View: Close All Editors");

  await open("shop");
  await panel.chooseFile("shop/refunds.ipynb");
  await audit("notebook");
});

test("fresh reviewers, findings and a decision pass axe", async ({ editor, open }) => {
  editor.workbench.project.write("SPEC.md", PLAN);
  editor.model.answers([
    { reply: { status: "complete", findings: [finding("P2", "Vague.", "SPEC.md:12")] } },
  ]);
  const { project, panel, audit } = await open("SPEC.md");
  const asking = new AskingDriver(panel);
  await asking.askAndWait();
  await expect(asking.onFinding("Vague.", "Dismiss").first()).toBeVisible();
  const agent = new Agent(project, "goldfish", ["spec"]);
  await agent.run("start", "--doc", "SPEC.md", "--reviewers", "rubric");
  await goldfishRound(agent, { rubric: [finding("P0", "Which tables?", "SPEC.md:8")] });
  await agent.run("answer", "rubric-1-1", "--as", "escalate", "--why", "Nobody knows");
  await expect(panel.button("Fix it")).toBeVisible();
  await asking.open();
  await expect(asking.start).toBeVisible();
  await audit("findings");
});
