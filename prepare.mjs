/**
 * Builds on `npm install` and `npm pack`. For `npm install --global <git URL>`, npm hands --global
 * to the install in its temporary clone too, which then fetches no build tools and links the clone
 * into the global folder, where the link would dangle. Both are put right here.
 */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";

const { npm_execpath, npm_config_global, npm_config_global_prefix: prefix } = process.env;

if (!existsSync("node_modules")) {
  const install = ["ci", "--include=dev", "--ignore-scripts", "--global=false"];
  execFileSync(process.execPath, [npm_execpath, ...install], { stdio: "inherit" });
}
await import("./esbuild.mjs");

const clone = realpathSync(".");
if (npm_config_global && basename(clone).startsWith("git-clone")) {
  const link = join(
    prefix,
    process.platform === "win32" ? "" : "lib",
    "node_modules",
    "doc-review",
  );
  if (existsSync(link) && realpathSync(link) === clone) {
    unlinkSync(link);
    mkdirSync(link);
  }
}
