import { expect, test } from "../cli/fixtures";
import { startApp } from "../support/devServer";
import { showPanel } from "./inBrowser";
import { medians, reportRatio } from "./measure";

/** By the browser's own clock, from the start of a navigation to its load event. */
async function timeNavigation(frame) {
  await frame.evaluate(() => {
    window.isOld = true;
    setTimeout(() => location.reload());
  });
  const loaded = await frame.waitForFunction(
    () => !window.isOld && performance.getEntriesByType("navigation")[0].loadEventEnd,
  );
  // Dev tools go on loading after that, which must not count against the next run.
  await frame.page().waitForTimeout(700);
  return loaded.jsonValue();
}

for (const [name, title] of Object.entries({ react: "Vite + React", next: "Next.js" })) {
  test(`proxy ${name}`, async ({ context, page }) => {
    const { project, url, stop } = await startApp(name);
    try {
      await page.goto(url);
      const panel = await showPanel(context, (await project.cli(url, "--no-open")).url);
      await expect(panel.page.getByRole("heading").first()).toBeVisible();
      const { direct, proxied } = await medians(21, {
        direct: () => timeNavigation(page.mainFrame()),
        proxied: () => timeNavigation(panel.window.frames()[1]),
      });
      reportRatio(`Page load through the proxy, ${title}`, proxied, direct, 1.2, "of direct");
    } finally {
      await stop();
    }
  });
}
