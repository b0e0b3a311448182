import { delimiter } from "node:path";
import { test } from "@playwright/test";
import { AskingDriver, PLAN, reading } from "../support/asking";
import { Repo } from "../support/gitProject";
import { StandInAgent } from "../support/standInAgent";
import { expect, startWorkbench } from "./workbench";

const ASK = "Doc Review: Ask Fresh Reviewers";

test("fresh reviewers are refused in Restricted Mode, and then asked from the editor", async ({
  browser,
}) => {
  test.skip(process.platform === "win32", "The stand-in agent is a script.");
  let model;
  const prepare = (project) => {
    model = new StandInAgent(project.base);
    project.env.PATH = [model.path, "/usr/bin", "/bin"].join(delimiter);
    // Otherwise the editor takes its PATH from a login shell, which may have a real agent.
    project.env.VSCODE_CLI = "1";
    project.write("a.js", "one\n");
    new Repo(project).commitAll();
  };
  const { workbench, stop } = await startWorkbench(browser, { trusted: false, prepare });
  try {
    const { window, project } = workbench;
    const panel = await workbench.review("plan.md", PLAN);
    const asking = new AskingDriver(panel);
    const onRow = async (row, name) => {
      await workbench.row(row).hover();
      await workbench.row(row).getByRole("button", { name }).click();
    };
    const askForSource = async () => {
      await workbench.focusFile("plan.md");
      await workbench.run(ASK);
    };
    await panel.setDrawer(true);
    await expect(panel.note).toBeVisible();
    await expect(asking.opener).toBeHidden();
    await workbench.run(ASK);
    await expect(asking.form).toContainText("cannot be run in Restricted Mode");
    await panel.button("Close").click();
    await askForSource();
    await expect(workbench.notice("cannot be run in Restricted Mode")).toBeVisible();
    await workbench.run("Notifications: Clear All Notifications");
    await workbench.trust();
    await expect(asking.opener).toBeVisible();

    model.answers([{ reply: reading(), until: "never" }]);
    await panel.setDrawer(false);
    await askForSource();
    await expect(asking.files).toHaveText("plan.md");
    await expect(asking.form.getByLabel("Agent")).toHaveText("Claude Code");
    expect(model.calls).toEqual([]);
    await asking.start.click();
    await workbench.run("Doc Review: Focus on Reviews View");
    await expect(workbench.row("Reading plan.md")).toContainText("asking reader");
    await onRow("Reading plan.md", "Cancel Fresh Reviewers");
    await expect(workbench.row(/Cold read|Reading/)).toHaveCount(0);

    model.answers([{ error: "Please log in" }]);
    await asking.askAndWait();
    await expect(workbench.row("Cold read: plan.md")).toContainText("not read");
    await expect(workbench.row("did not run")).toContainText("not signed in");

    model.answers([{ reply: reading("soon", "QX") }]);
    await asking.askAndWait();
    const squiggles = window.locator(".squiggly-warning");
    await expect(squiggles).toHaveCount(2);
    await asking.onFinding("What is soon", "Dismiss").click();
    await expect(squiggles).toHaveCount(1);
    await expect(workbench.lenses).toHaveText([/What is QX/]);
    // The view follows a moment later, and a click while it changes is refused.
    await expect(workbench.row("What is soon")).toContainText("dismissed");
    await onRow("What is soon", "Undo Dismissal");
    await expect(squiggles).toHaveCount(2);
    await expect(workbench.row("What is soon")).not.toContainText("dismissed");
    await onRow("What is QX", "Dismiss");
    await asking.marked.toEqual(["soon"]);
    await expect(workbench.row("What is QX")).toContainText("dismissed");
    await onRow("What is soon", "Make It My Comment");
    await expect(squiggles).toHaveCount(0);
    await panel.send();
    expect((await project.cli("poll", "plan.md")).pages[0].comments).toMatchObject([
      { quote: "soon" },
    ]);
    await expect(workbench.row("Round 1")).toContainText("with the agent");
    await onRow("Cold read: plan.md", "Clear");
    await expect(asking.reviews).toHaveCount(0);

    project.write("a.js", "two\n");
    await workbench.run("View: Close All Editors");
    await workbench.run("Doc Review: Review Git Changes");
    await expect(workbench.panel.files).toHaveCount(2);
    await workbench.run(ASK);
    await expect(asking.files).toHaveText("a.js plan.md");
  } finally {
    await stop();
  }
});
