import { startApp } from "../support/devServer";
import { expect, test } from "./workbench";

test("the whole loop, on a Next.js wiki with an MDX page", async ({ workbench }) => {
  const { window } = workbench;
  const app = await startApp("next");
  // The agent works in the app's folder, and talks to this window.
  const agent = (...args) => workbench.project.cliIn(app.project.folder, ...args);
  try {
    expect(await agent(app.url)).toMatchObject({ host: "editor" });
    const { panel } = workbench;
    await panel.comment("tea & coffee", "Name the brands.");
    await panel.setDrawer(true);
    await panel.button("page.jsx:7").click();
    await expect(workbench.lenses).toContainText("Name the brands.");
    await expect.poll(() => workbench.underlined()).toBe("tea &amp; coffee");

    await panel.setDrawer(false);
    await panel.page.getByRole("link", { name: "Ledger notes" }).click();
    await expect(panel.page.getByText("Daily totals")).toBeVisible({ timeout: 60_000 });
    await panel.edit();
    await panel.retype("Daily", "Weekly");
    await panel.setDrawer(true);
    await panel.button("page.mdx:6").click();
    await expect(workbench.lenses).toContainText("Change “Daily” to “Weekly”");
    await panel.send();

    const batch = await agent("poll", app.url);
    expect(batch.pages).toMatchObject([
      { url: app.url, comments: [{ source: { line: 7, precision: "exact" } }] },
      { url: `${app.url}/ledger`, edits: [{ after: "Weekly totals", source: { line: 6 } }] },
    ]);
    app.project.replace("app/wiki/ledger/page.mdx", "Daily totals", "Weekly totals, by the agent");
    await agent("poll", app.url, "--ack", batch.batch_id, "--timeout", "0");
    await expect(panel.page.getByText("Weekly totals, by the agent")).toBeVisible();
    await expect(workbench.lenses).toHaveCount(0);

    await workbench.run("View: Close All Editors");
    await workbench.run("Doc Review: Review a Localhost URL");
    await workbench.quickInput.fill(app.url);
    await window.keyboard.press("Enter");
    await expect(workbench.panel.page.getByRole("heading", { name: "Corner shop" })).toBeVisible();
  } finally {
    await app.stop();
  }
});
