import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "../cli/fixtures";
import { numbered, Repo } from "../support/gitProject";
import { StandInAgent } from "../support/standInAgent";
import { SMALL } from "./documents";
import { medians, report, timeCli, timeProgram } from "./measure";

/** `state` is the folder that holds the review, which each run starts without. */
async function reportAdded(project, measure, args, state) {
  const claude = new StandInAgent(project.base);
  project.env.PATH = claude.path;
  claude.answers([{ reply: { status: "complete", findings: [] }, ms: 1000 }], { records: false });
  const { run, alone } = await medians(7, {
    alone: () => timeProgram(project, [join(claude.path, "claude")]),
    run() {
      rmSync(project.path(state), { recursive: true, force: true });
      return timeCli(project, [...args, "--with", "claude"]);
    },
  });
  report(measure, run - alone, 1000, "ms", `${run.toFixed(0)} less ${alone.toFixed(0)} ms`);
}

test("run on a document", async ({ project }) => {
  project.write("SPEC.md", SMALL);
  const measure = "`run` adds to three reviewers of 205 KB";
  await reportAdded(project, measure, ["goldfish", "run", "spec"], ".doc-review");
});

test("run on a change", async ({ project }) => {
  const repo = new Repo(project);
  for (let n = 0; n < 10_000; n++) project.write(`lib/${n % 100}/${n}.js`, numbered(20, n));
  repo.withChange();
  const measure = "`run` adds to a change in 10,000 files";
  await reportAdded(project, measure, ["change", "run"], ".git/doc-review");
});
