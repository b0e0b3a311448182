import { test as base, expect } from "@playwright/test";
import { Person } from "../support/person";
import { Project } from "../support/project";

export { expect };

export const TEXT = "Some words to review.\n";

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern.
  project: async ({}, use) => {
    const project = new Project();
    await use(project);
    await project.dispose();
  },

  /** Opens a target in the browser host, and answers with a person who has its panel open. */
  join: async ({ project }, use) => {
    const people = [];
    await use(async (target, cwd = project.folder) => {
      const person = new Person((await project.cliIn(cwd, target, "--no-open")).url);
      people.push(person);
      await person.until(() => person.view);
      return person;
    });
    for (const person of people) person.leave();
  },
});

/** Starts a poll, and waits until the person sees it. */
export async function listen(project, person, ...args) {
  await person.until(() => person.view.agent.state !== "listening");
  const poll = project.start("poll", ...args);
  await person.until(() => person.view.agent.state === "listening");
  return { ...poll, reply: async () => JSON.parse((await poll.done).stdout) };
}

export function skipWithoutSignals() {
  test.skip(process.platform === "win32", "Windows has no signal that suspends a process.");
}

/** A host that `start` starts can write no file past 8 KB or so: a write stops short, as on a full disk. */
export async function onFullDisk(project, start) {
  test.skip(process.platform === "win32", "It needs a limit on the size of files.");
  const { command, env } = project;
  const quiet = project.write("../quiet.cjs", 'process.on("SIGXFSZ", () => {});');
  project.command = ["sh", "-c", 'ulimit -f 16 && exec "$@"', "sh", ...command];
  env.NODE_OPTIONS = `--require ${JSON.stringify(quiet)}`;
  const started = await start();
  project.command = command;
  delete env.NODE_OPTIONS;
  return started;
}
