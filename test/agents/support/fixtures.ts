import { stripVTControlCharacters } from "node:util";
import { expect, test as base } from "../../cli/fixtures";
import { PanelDriver } from "../../support/panelDriver";
import { RealAgent } from "./agent";
import { KINDS } from "./kinds";

export { expect };

export const test = base.extend({
  /** Gives an agent by name. If the test fails, its report has what the agent printed. */
  agent: async ({ project }, use, info) => {
    const agents = [];
    await use(
      (name, where = project) => agents[agents.push(new RealAgent(where, KINDS[name])) - 1],
    );
    for (const agent of agents) {
      await agent.stop();
      if (info.status !== "passed")
        console.log(stripVTControlCharacters(agent.output).slice(-4000));
    }
  },

  /** The panel in the browser tab that doc-review opened for an agent. */
  tabOf: async ({ page }, use) => {
    await use(async (agent) => {
      await expect.poll(() => agent.tabs).toHaveLength(1);
      await page.goto(agent.tabs[0]);
      const panel = new PanelDriver(page);
      await expect(panel.frameElement).not.toHaveClass("loading");
      return panel;
    });
  },
});
