/** The loop, from a package that npm has installed outside the checkout. */
import { cpSync, readdirSync, symlinkSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import spawn from "cross-spawn";
import { expect, TEXT } from "../cli/fixtures";

const SOURCES = [
  "cli",
  "media",
  "skills",
  "src",
  "webview",
  "esbuild.mjs",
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

export async function runInstalledLoop(project, joinReview, packageOf) {
  const [source, prefix] = [join(project.base, "source"), join(project.base, "global")];
  for (const path of SOURCES) cpSync(path, join(source, path), { recursive: true });
  const flags = ["--global", "--prefix", prefix, "--prefer-offline", "--no-audit"];
  run(project.base, "npm", "install", ...flags, packageOf(source));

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
}
