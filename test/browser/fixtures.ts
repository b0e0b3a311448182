import { expect, test as base } from "../cli/fixtures";
import { PanelDriver } from "../support/panelDriver";
import { Project } from "../support/project";

export { expect };

export const test = base.extend({
  /** For tests that depend on the host's environment, or on what else is in its home. */
  hasOwnHost: [false, { option: true }],

  /** A worker's tests share one host, as a person's reviews do. Starting one takes half a second. */
  sharedHome: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern.
    async ({}, use) => {
      const owner = new Project();
      await use(owner.home);
      await owner.dispose();
    },
    { scope: "worker" },
  ],

  project: async ({ hasOwnHost, sharedHome }, use) => {
    const project = new Project(undefined, hasOwnHost ? undefined : sharedHome);
    await use(project);
    await project.dispose();
  },

  /** Writes a file, if given its content, and opens it in the browser host. */
  review: async ({ project, page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    await use(async (name, content) => {
      if (content !== undefined) project.write(name, content);
      const { url } = await project.cli(name, "--no-open");
      await page.goto(url, { waitUntil: "domcontentloaded" });
      const panel = new PanelDriver(page);
      await expect(panel.frameElement).not.toHaveClass("loading");
      return panel;
    });
    expect(errors).toEqual([]);
  },
});

/** Sends what the panel holds, and answers with the batch that an agent gets. */
export async function sendAndPoll(panel, project, name) {
  await panel.send();
  return project.cli("poll", name, "--timeout", "10");
}

export function acknowledge(project, name) {
  return project.cli("poll", name, "--ack", "--timeout", "0");
}

export async function sentEdits(panel, project, name) {
  return (await sendAndPoll(panel, project, name)).pages[0].edits;
}

export async function expectFile(project, name, content) {
  await expect.poll(() => project.read(name)).toBe(content);
}
