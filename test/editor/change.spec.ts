import { rmSync } from "node:fs";
import { Repo, severe } from "../support/gitProject";
import { Project } from "../support/project";
import { expect, test } from "./workbench";

test("a change's transaction shows in the editor, where a person decides", async ({
  workbench,
}) => {
  const { window } = workbench;
  const project = new Project(workbench.project.path("repo"));
  project.env.DOC_REVIEW_HOME = workbench.project.home;
  const repo = new Repo(project).withChange();
  await repo.run("start");
  await repo.says("readability", { findings: [severe({ causal_disposition: "unknown" })] });
  await workbench.run("Doc Review: Focus on Reviews View");
  const row = workbench.row("change: src/a.js");
  await expect(row).toContainText("escalated");
  const wait = repo.attempt("status", "--wait", "120");
  await workbench.row("is severe").click();
  await workbench.pick("Authorise a successor");
  await expect(window.locator(".quick-input-message")).toContainText("Your reason");
  await workbench.quickInput.fill("Look once more");
  await window.keyboard.press("Enter");
  expect((await wait).next_step).toContain("change start");

  await repo.run("start");
  await repo.says("readability", { findings: [severe()] });
  await expect(row).toHaveText(/correction-required/);
  await expect(workbench.row("standard tier")).toBeVisible();
  await workbench.row("It divides by zero.").click();
  await expect(workbench.lenses).toHaveText(/CRITICAL readability: It divides by zero/);
  await expect(window.locator(".statusbar")).toContainText("Ln 2, Col 7 (6 selected)");
  await expect(window.locator(".squiggly-error").first()).toBeVisible();
  await workbench.run("Notifications: Clear All Notifications");

  await repo.run("forecast", "--lines", "2");
  project.replace("src/a.js", "line 1\n", "fixed\n");
  await repo.run("corrected");
  await expect(workbench.row("3 of 5 lines of budget left")).toBeVisible();
  await repo.says("validator", { results: [{ id: "readability-1-1", outcome: "passed" }] });
  await repo.run(...repo.verification());
  await expect(row).toContainText("approved");
  await expect(workbench.lenses).toHaveCount(0);
  project.write("src/a.js", "changed\n");
  await expect(row).toContainText("stale");
  await workbench.run("View: Show Explorer");
  for (const folder of [project.folder, project.base]) rmSync(folder, { recursive: true });
});
