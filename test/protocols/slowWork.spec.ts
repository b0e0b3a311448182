/** A Git or a check that takes long must block no host, lose no lock, and leave nothing running. */
import { chmodSync, existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import which from "which";
import { expect, skipWithoutSignals, test as base } from "../cli/fixtures";
import { Repo } from "../support/gitProject";
import { Agent, decide } from "../support/protocol";

const LOGIC = ["--viewpoint", "logic", "--charter", "logic"];
const defect = { location: "a.md:1", defect: "Off.", evidence: "At 0.", minimal_fix: "Two." };

const test = base.extend({
  /** A Git in which a command waits from `hold` until `release`. */
  slowGit: async ({ project }, use) => {
    base.skip(process.platform === "win32", "The stand-in is a script for sh.");
    const [hold, calls] = ["../hold", "../calls"].map((name) => project.path(name));
    const script = project.write(
      "../bin/git",
      `#!/bin/sh
held=$(cat '${hold}' 2>/dev/null)
case " $* " in *" $held "*) if [ -n "$held" ]; then
  echo "$*" >>'${calls}'
  while [ -e '${hold}' ]; do sleep 0.05; done
fi;; esac
exec '${which.sync("git")}' "$@"\n`,
    );
    chmodSync(script, 0o755);
    project.env.PATH = dirname(script) + delimiter + process.env.PATH;
    const release = () => rmSync(hold, { force: true });
    await use({
      hold: (command) => project.write(hold, command),
      release,
      calls: () => (existsSync(calls) ? project.read(calls) : ""),
    });
    release();
  },
});

test("a host goes on while Git checks an approval, and claims no pass meanwhile", async ({
  project,
  slowGit,
  join,
}) => {
  const repo = new Repo(project).withChange();
  project.write("a.md", "# Approved\n");
  await repo.approve();
  const person = await join("a.md");
  const state = () => person.client.ledgers[0]?.state;
  await person.until(() => state() === "approved");

  slowGit.hold("add");
  project.write("a.md", "# Changed\n");
  await expect.poll(slowGit.calls).toContain("core.fsmonitor=");
  await person.until(() => state() === "checking");
  expect((await project.cli("status", "a.md")).host).toMatchObject({ kind: "browser" });
  slowGit.release();
  await person.until(() => state() === "scope-changed");

  slowGit.hold("add");
  project.write("a.md", "# Approved\n");
  await expect.poll(() => slowGit.calls().trim().split("\n").length).toBeGreaterThan(1);
  slowGit.release();
  await person.until(() => state() === "approved");
});

test("a host goes on while it carries out a decision that needs Git", async ({
  project,
  slowGit,
  join,
}) => {
  project.write("docs/a.md", "one\n");
  await new Agent(project, "viewpoint", ["docs"]).run("start", ...LOGIC);
  project.write("docs/a.md", "two\n");
  const person = await join("docs/a.md");
  await person.until(() => person.client.ledgers[0]);
  slowGit.hold("--ignored");
  const decided = decide(person, "review", "reject");
  await expect.poll(slowGit.calls).not.toBe("");
  expect((await project.cli("status", "docs/a.md")).host).toMatchObject({ kind: "browser" });
  slowGit.release();
  await decided;
  expect(project.read("docs/a.md")).toBe("one\n");
});

test("a step keeps its lock while Git is slow, but not while it is suspended", async ({
  project,
  slowGit,
}) => {
  project.write("docs/a.md", "one\n");
  const agent = new Agent(project, "viewpoint", ["docs"]);
  const { state_dir } = await agent.run("start", ...LOGIC);
  await agent.run("round", "--reviewer", "a", "--family", "a", "--fixer-family", "b");
  await agent.run("submit", ...agent.reply({ findings: [defect, defect] }));
  slowGit.hold("--ignored");
  const slow = project.start("viewpoint", "fix", "docs", "reviewer-1-1");
  await expect.poll(slowGit.calls).not.toBe("");
  const renewed = () => statSync(`${state_dir}.lock`).mtimeMs;
  for (let count = 0; count < 2; count++) await expect.poll(renewed).toBeGreaterThan(renewed());

  slow.child.kill("SIGSTOP");
  await agent.run("unresolved", "reviewer-1-2", "--why", "No");
  slow.child.kill("SIGCONT");
  slowGit.release();
  expect(JSON.parse((await slow.done).stdout).findings).toMatchObject([
    { state: "fixing" },
    { state: "unresolved" },
  ]);
  expect(readdirSync(dirname(state_dir))).toHaveLength(1);
});

test.describe("a check that starts a server", () => {
  /** The server notes its port, where a test can see whether it still runs. */
  const start = (project, ending) => {
    project.write("a.md", "one\n");
    project.write(
      "../server.js",
      `const server = require("http").createServer((request, response) => {
         response.end();
         if (request.url === "/stop") process.exit();
       });
       server.listen(0, "127.0.0.1", () => require("fs").writeFileSync("../port", "" + server.address().port));`,
    );
    project.write(
      "../check.js",
      `const options = { stdio: "inherit", detached: process.platform === "win32" };
       const server = require("child_process").spawn(process.execPath, ["../server.js"], options);
       console.log("Serving");
       ${ending}`,
    );
    return project.start("viewpoint", "start", "a.md", ...LOGIC, "--check", "node ../check.js");
  };
  const answers = async (project, path = "") => {
    await expect.poll(() => existsSync(project.path("../port"))).toBe(true);
    return fetch(`http://127.0.0.1:${project.read("../port")}/${path}`).then(
      () => true,
      () => false,
    );
  };

  test("fails at the time-out, which ends the server too", async ({ project }) => {
    project.env.DOC_REVIEW_CHECK_SECONDS = "soon";
    expect(JSON.parse((await start(project, "").done).stdout).code).toBe("usage");
    project.env.DOC_REVIEW_CHECK_SECONDS = "4";
    expect(JSON.parse((await start(project, "").done).stdout).checks).toMatchObject([
      { passed: false, output: expect.stringMatching(/^Serving\nIt was ended after 4 s/) },
    ]);
    await expect.poll(() => answers(project)).toBe(false);
  });

  test("ends when the command is killed", async ({ project }) => {
    skipWithoutSignals();
    const { child } = start(project, "");
    await expect.poll(() => answers(project)).toBe(true);
    child.kill("SIGKILL");
    await expect.poll(() => answers(project)).toBe(false);
  });

  test("passes when it exits, although the server keeps its output open", async ({ project }) => {
    const { stdout } = await start(project, "server.unref()").done;
    expect(await answers(project)).toBe(true);
    await answers(project, "stop");
    expect(JSON.parse(stdout).checks).toMatchObject([{ passed: true }]);
  });
});
