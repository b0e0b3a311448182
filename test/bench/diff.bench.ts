import { Repo } from "../support/gitProject";
import { Project } from "../support/project";
import { OPENING, test } from "./documents";
import { showPanel, timeOpen } from "./inBrowser";
import { hostMegabytes, medians, report, reportRatio, timeProgram } from "./measure";

const code = (lines, name, word) =>
  Array.from(
    { length: lines },
    (_, n) => `export const ${name}_${n} = compute(${n}, "${n % 10 ? "kept" : word}");\n`,
  ).join("");

/** Every tenth line of each file is changed. The first file starts with the words that are selected. */
function changed(project, files, lines) {
  const repo = new Repo(project);
  const write = (word) => {
    for (let n = 0; n < files; n++)
      project.write(
        `src/part${Math.floor(n / 20)}/file${n}.ts`,
        `${OPENING} ${word}\n${code(lines, `v${n}`, word)}`,
      );
  };
  write("old");
  repo.commitAll();
  repo.git("switch", "-c", "topic");
  write("new");
  return project;
}

/** Each run is a new review, in a host that is running. */
function timeDiff(bare, project) {
  return project
    .cli("forget", "diff", "--force")
    .then(() => timeOpen(bare, async () => (await project.cli("diff", "--no-open")).url));
}

test("a change of 300 files", async ({ bare, project }) => {
  changed(project, 300, 200);
  const document = (run) =>
    project.write(
      `../plan-${run}.md`,
      `${OPENING}.\n\n${"Some more words of a plan.\n\n".repeat(200)}`,
    );
  const { git, one, diff } = await medians(11, {
    git: () => timeProgram(project, ["git", "diff", "main"]),
    one: (run) => timeOpen(bare, async () => (await project.cli(document(run), "--no-open")).url),
    diff: () => timeDiff(bare, project),
  });
  reportRatio("A change of 300 files, until it takes a comment", diff, git + one, 1.5, "D");
});

for (const [measure, small, large] of [
  ["3,000 files, against 300", [300, 200], [3000, 200]],
  ["One file of 50,000 lines, against 5,000", [1, 5000], [1, 50_000]],
]) {
  test(measure, async ({ bare, context }) => {
    const projects = [small, large].map((size) => changed(new Project(), ...size));
    const { few, many } = await medians(3, {
      few: () => timeDiff(bare, projects[0]),
      many: () => timeDiff(bare, projects[1]),
    });
    reportRatio(`${measure}: first comment`, many, few, 10, "times");
    const sends = [];
    for (const project of projects) {
      await project.cli("stop");
      const panel = await showPanel(context, (await project.cli("diff", "--no-open")).url);
      await panel.select("compute");
      await panel.button("Add comment").click();
      // Not `comment`: if its assertion misses at first, Playwright takes a snapshot of the page,
      // which blocks one with 3,000 rows for half a minute.
      await panel.composer.waitFor();
      await panel.write("Why?");
      const start = performance.now();
      await panel.send();
      await project.cli("poll", "diff");
      sends.push(performance.now() - start);
      project.replace("src/part0/file0.ts", "compute", "reckon");
      await project.cli("poll", "diff", "--ack", "--timeout", "0");
      await panel.summary.waitFor();
    }
    reportRatio("The same: Send until a poll has printed", sends[1], sends[0], 10, "times");
    report("The same: host memory after that round", hostMegabytes(projects[1]), 250, "MB");
    for (const project of projects) await project.dispose();
  });
}
