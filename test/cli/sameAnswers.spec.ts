/** The review API must not depend on who answers: a host, or the CLI by itself from the store. */
import { rmSync } from "node:fs";
import { installStore, RELEASED_STORE } from "../support/storedFixtures";
import { expect, test } from "./fixtures";

const AGENTS = {
  "does nothing": () => undefined,
  "rewrites the file": (project) => {
    project.replace("plan.md", "# Plan", "# Plan\n\nA new opening.");
    project.replace("plan.md", "**ledger**", "**journal**");
    project.replace("plan.md", "two people", "3 people");
  },
  "makes the edits by hand": (project) => {
    project.replace("plan.md", "two", "three");
    project.replace("plan.md", "low", "high");
  },
  "empties the file": (project) => project.write("plan.md", ""),
  "deletes the file": (project) => rmSync(project.path("plan.md")),
};

const LOOP = [
  "status",
  "poll --timeout 0",
  "status",
  "poll --ack b_unknown --timeout 0",
  "apply --dry-run",
  "apply",
  "poll --timeout 0",
  "poll --ack --timeout 0",
  "apply",
  "status",
];

for (const [what, act] of Object.entries(AGENTS)) {
  test(`the answers are the same with and without a host, when the agent ${what}`, async ({
    project,
  }) => {
    const answersWith = async (hasHost) => {
      installStore(project, RELEASED_STORE);
      if (hasHost) await project.cli("plan.md", "--no-open");
      act(project);
      const answers = [];
      for (const line of LOOP) {
        const [command, ...flags] = line.split(" ");
        const { server_running, host, ...answer } = await project.cli(command, "plan.md", ...flags);
        if (command === "status")
          expect([server_running, host !== null]).toEqual([hasHost, hasHost]);
        answers.push({ line, ...answer });
      }
      return answers;
    };
    const withoutHost = await answersWith(false);
    expect(withoutHost[1]).toMatchObject({ status: "feedback", overall_note: "Second round" });
    expect(await answersWith(true)).toEqual(withoutHost);
  });
}
