import { existsSync } from "node:fs";
import { join } from "node:path";
import spawn from "cross-spawn";
import { expect, test } from "./workbench";

test("the walkthrough takes a newcomer to their first batch", async ({ workbench }) => {
  const { window, project } = workbench;
  await workbench.run("Welcome: Open Walkthrough...");
  await workbench.pick("Get Started with Doc Review");
  await window.getByRole("button", { name: "Set Up Agent Skills" }).click();
  await workbench.pick("This project");
  await expect(window.locator(".notifications-toasts")).toContainText(/Wrote \d+ files to .claude/);
  expect(existsSync(project.path(".agents/skills/doc-review/SKILL.md"))).toBe(true);
  await workbench.run("Notifications: Clear All Notifications");

  await window.getByText("Open a review", { exact: true }).click();
  await window.getByRole("button", { name: "Review an Example" }).click();
  const { panel } = workbench;
  await panel.comment("two tables", "Which two?");
  await panel.send();
  await panel.button("Copy prompt").click();
  const prompt = () => window.evaluate(() => navigator.clipboard.readText());
  await expect.poll(prompt).toContain("If doc-review is not found");

  // As an agent in a panel of its own would: with no PATH to doc-review or to Node.
  const [, example, launcher] = /poll (\S+)[^]* it is at (\S+)/.exec(await prompt());
  expect(launcher).toContain(join(project.home, "bin").replaceAll("\\", "/"));
  const { stdout } = spawn.sync(launcher, ["poll", example], { env: { PATH: "" } });
  expect(JSON.parse(stdout)).toMatchObject({
    next_step: expect.stringContaining(`${launcher} poll`),
    pages: [{ comments: [{ feedback: "Which two?" }] }],
  });
  await workbench.tab("Walkthrough").or(workbench.tab("Welcome")).click();
  await expect(window.locator(".getting-started-step .codicon.complete")).toHaveCount(5);
});
