/** Checks the panel in the editor's own themes, at the width of a side panel and of a whole window. */
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";

const AXE = readFileSync(require.resolve("axe-core/axe.min.js"), "utf8");

const THEMES = {
  light: "Light Modern",
  "high-contrast": "Dark High Contrast",
  "high-contrast-light": "Light High Contrast",
  dark: "Dark Modern",
};
const WIDTHS = [450, 1200];

export async function setTheme(workbench, kind) {
  const { panel, quickInput } = workbench;
  await workbench.run("Preferences: Color Theme");
  await expect(quickInput).toHaveAttribute("placeholder", /Select Color Theme/);
  await quickInput.fill(THEMES[kind]);
  await workbench.pick(THEMES[kind]);
  await expect(panel.ui.locator("body")).toHaveAttribute(
    "data-vscode-theme-kind",
    `vscode-${kind}`,
  );
}

/** The panel must be the only editor on screen. */
export async function setWidth({ window, panel }, width) {
  const now = () => panel.ui.locator("body").evaluate(() => innerWidth);
  const size = window.viewportSize();
  await window.setViewportSize({ ...size, width: size.width + width - (await now()) });
  await expect.poll(now).toBe(width);
}

function problemsIn(panel) {
  return panel.ui.locator("body").evaluate(async (_body, source) => {
    if (!window.axe) (0, eval)(source);
    // The reviewed page is its author's.
    const { violations, passes } = await window.axe.run(document, { iframes: false });
    const problems = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, any }) => `${id} at ${html.slice(0, 90)} ${any[0]?.message ?? ""}`),
    );
    if (!passes.some(({ id }) => id === "color-contrast")) problems.push("No colour was checked");
    for (const part of document.querySelectorAll("html, header > *, .list"))
      if (part.scrollWidth > part.clientWidth) problems.push(`${part.className} is too wide`);
    return problems;
  }, AXE);
}

let audits = 0;

/**
 * Colours depend on the theme and layout on the width, so each theme is checked at one width, and at
 * the other next time. A screenshot of each is left among the test's results.
 */
export async function auditLooks(workbench, info, state) {
  audits++;
  for (const [index, kind] of Object.keys(THEMES).entries()) {
    const width = WIDTHS[(audits + Math.floor(index / 2)) % 2];
    await setTheme(workbench, kind);
    await setWidth(workbench, width);
    expect.soft(await problemsIn(workbench.panel), `${state}, ${kind}, ${width} px`).toEqual([]);
    await workbench.window.screenshot({ path: info.outputPath(`${state}-${kind}-${width}.png`) });
  }
}
