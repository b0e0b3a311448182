import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** Runs axe on the panel, in the light and the dark theme. `state` names what it shows. */
export async function audit(page, state) {
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    // The reviewed page is its author's, and axe's usual mode would open a tab for each run.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ iframes: false });
    const { violations, passes } = await axe.analyze();
    expect(passes.map(({ id }) => id)).toContain("color-contrast");
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html }) => `${state}, ${colorScheme}: ${id} at ${html}`),
    );
    expect.soft(found).toEqual([]);
  }
}
