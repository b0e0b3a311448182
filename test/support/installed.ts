/** The loop, from a package that is installed outside the checkout. */
import { cpSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import spawn from "cross-spawn";
import { expect, TEXT } from "../cli/fixtures";

const SOURCES = [
  "cli",
  "media",
  "skills",
  "src",
  "webview",
  "claudePlugin.ts",
  "esbuild.mjs",
  "LICENSE",
  "prepare.mjs",
  "package.json",
  "package-lock.json",
  "tsconfig.json",
];

function run(cwd, program, ...args) {
  // What npm sets for `npm test` would point this npm at the checkout.
  const inherited = /^npm_(package|lifecycle|config_(local_prefix|prefix|global))/i;
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([key]) => !inherited.test(key)),
  );
  const { status, stdout, stderr } = spawn.sync(program, args, { cwd, env, encoding: "utf8" });
  expect(status, stdout + stderr).toBe(0);
}

export function packedTarball(source) {
  symlinkSync(resolve("node_modules"), join(source, "node_modules"), "junction");
  run(source, "npm", "pack");
  return join(
    source,
    readdirSync(source).find((name) => name.endsWith(".tgz")),
  );
}

export function gitUrl(source) {
  run(source, "git", "init");
  run(source, "git", "add", ".");
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  run(source, "git", ...author, "-c", "commit.gpgsign=false", "commit", "-m", "Source");
  return `git+${pathToFileURL(source)}`;
}

export function npmInstalling(packageOf) {
  return (source, prefix) => {
    const flags = ["--global", "--prefix", prefix, "--prefer-offline", "--no-audit"];
    run(dirname(source), "npm", "install", ...flags, packageOf(source));
  };
}

/** Claude Code installs a plugin by copying its folder. */
export function claudePlugin(source, prefix) {
  cpSync("dist", join(source, "dist"), { recursive: true });
  run(source, process.execPath, resolve("node_modules/tsx/dist/cli.mjs"), "claudePlugin.ts");
  cpSync(join(source, "claude-plugin"), prefix, { recursive: true });
}

export async function runInstalledLoop(project, joinReview, install) {
  const [source, prefix] = [join(project.base, "source"), join(project.base, "global")];
  for (const path of SOURCES) cpSync(path, join(source, path), { recursive: true });
  install(source, prefix);
  rmSync(source, { recursive: true });

  project.env.PATH = [prefix, join(prefix, "bin"), process.env.PATH].join(delimiter);
  project.command = ["doc-review"];
  project.write("a.md", TEXT);
  expect((await project.cli("setup")).written).not.toEqual([]);
  const person = await joinReview("a.md");
  expect(project.browserHost().assets).toContain(prefix);
  expect(await (await fetch(person.view.files[person.view.target].url)).text()).toBe(TEXT);
  person.comment("Which?");
  await person.send("Installed");
  const batch = await project.cli("poll", "a.md", "--timeout", "0");
  expect(batch.pages[0].comments).toMatchObject([{ feedback: "Which?", source: { line: 1 } }]);
  expect(project.follow(batch)).toMatchObject({ status: "timeout" });
  const started = await project.cli(
    "viewpoint",
    "start",
    "a.md",
    "--viewpoint",
    "clarity",
    "--charter",
    "clarity",
  );
  expect(started.state).toBe("reviewing");
}
