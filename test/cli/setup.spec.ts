import { execSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { installVersion, version } from "../support/otherVersion";
import { expect, test } from "./fixtures";

const CLAUDE = join(".claude", "skills", "doc-review", "SKILL.md");
const OTHERS = join(".agents", "skills", "doc-review", "SKILL.md");

test("setup writes the skills once, at the top of the project or in the home", async ({
  project,
}) => {
  project.write(".git/HEAD", "");
  const below = dirname(project.write("src/a.md", ""));
  const first = await project.cliIn(below, "setup");
  expect(first).toMatchObject({ status: "installed", written: first.paths, kept: [] });
  expect(first.paths).toEqual(expect.arrayContaining([project.path(CLAUDE), project.path(OTHERS)]));
  expect(first.paths.filter(existsSync)).toEqual(first.paths);
  expect(await project.cli("setup")).toEqual({ ...first, written: [] });
  expect(readdirSync(project.userHome)).toEqual([]);
  expect((await project.cli("setup", "--global")).written).toContain(
    join(project.userHome, OTHERS),
  );
});

test("an update replaces our own copy, also with Windows line ends, but not a changed one", async ({
  project,
}) => {
  await project.cli("setup");
  project.replace(CLAUDE, "# doc-review", "# doc-review\n\nAnswer in French.");
  project.write(OTHERS, `\uFEFF${project.read(OTHERS).replaceAll("\n", "\r\n")}`);
  const mine = project.read(CLAUDE);
  const newer = join(project.base, "newer");
  project.command = installVersion(newer, "99.0.0");
  project.replace(join(newer, "skills", "doc-review", "SKILL.md"), "## The loop", "## A new loop");
  expect(await project.cli("setup")).toMatchObject({
    written: [project.path(OTHERS)],
    kept: [project.path(CLAUDE)],
  });
  expect(project.read(OTHERS)).toContain("## A new loop");
  expect(project.read(CLAUDE)).toBe(mine);
});

for (const home of ["the default home", "another home"]) {
  test(`the launcher that the skill names runs with no PATH, in ${home}`, async ({ project }) => {
    test.skip(process.platform === "win32", "This is the launcher for sh.");
    project.env.DOC_REVIEW_HOME = home === "another home" ? project.path("it's here") : undefined;
    await project.cli("setup");
    const launcher = /`([^`]*bin\/doc-review'?)`/.exec(project.read(CLAUDE))[1];
    const env = { HOME: project.userHome, PATH: "" };
    const report = execSync(`${launcher} doctor`, { env, cwd: project.folder, stdio: "pipe" });
    expect(JSON.parse(report)).toMatchObject({
      version,
      home: project.env.DOC_REVIEW_HOME ?? join(project.userHome, ".doc-review"),
    });
  });
}

test("each skill has the name and description that agents require", () => {
  const { contributes } = JSON.parse(readFileSync("package.json", "utf8"));
  const names = readdirSync("skills");
  for (const name of names) {
    const skill = readFileSync(join("skills", name, "SKILL.md"), "utf8");
    expect(skill).toMatch(new RegExp(`^---\nname: ${name}\ndescription: ((?!: ).){1,1024}\n---\n`));
  }
  expect(contributes.chatSkills.map(({ path }) => path).sort()).toEqual(
    names.map((name) => `./skills/${name}/SKILL.md`).sort(),
  );
});

test("doctor names each problem, and its cures work", async ({ project }) => {
  const problems = async () => (await project.cli("doctor")).problems.map(({ problem }) => problem);
  project.env.PATH = "";
  expect(await problems()).toEqual([
    "No agent has the skills.",
    expect.stringMatching(/launcher .* is missing/),
    "doc-review is not on PATH.",
  ]);
  expect(existsSync(project.home)).toBe(false);

  const own = project.command;
  const removed = join(project.base, "removed");
  project.command = installVersion(removed, version);
  const { launcher } = await project.cli("setup");
  project.command = own;
  project.env.PATH = dirname(launcher) + delimiter + process.env.PATH;
  rmSync(removed, { recursive: true });
  rmSync(project.path(OTHERS));
  expect(await problems()).toEqual([
    expect.stringMatching(/Skills in .* are missing/),
    expect.stringMatching(/launcher .* does not run/),
    expect.stringMatching(/first on PATH and does not run/),
  ]);

  await project.cli("setup");
  await project.cli(project.write("a.md", "Text"), "--no-open");
  expect(await project.cli("doctor")).toMatchObject({
    status: "ok",
    hosts: [{ kind: "browser", running: true, version }],
    stores: [{ path: project.home, reviews: 1, waiting_batches: 0 }],
    path: { version, launcher_version: version },
  });
});
