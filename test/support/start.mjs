/** Opens a copy of the example for review: in VS Code when it is on PATH, else in the browser. */
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import spawn from "cross-spawn";
import { tsImport } from "tsx/esm/api";
import which from "which";

const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "doc-review-example-")));
cpSync("media/example", folder, { recursive: true });
const plan = join(folder, "plan.md");
const cli = resolve("dist/cli/main.js");

async function openedWindow() {
  const code = which.sync("code", { nothrow: true });
  if (!code) return false;
  const { listHosts } = await tsImport("../../src/system/store/hosts.ts", import.meta.url);
  spawn(code, ["--new-window", `--extensionDevelopmentPath=${resolve(".")}`, folder], {
    stdio: "ignore",
  }).unref();
  console.error("Waiting for VS Code to start…");
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(250)) {
    if (listHosts().some((host) => host.folders.includes(folder))) return true;
  }
  console.error("VS Code did not start the extension, so the review opens in the browser.");
  return false;
}

const flags = (await openedWindow()) ? [] : ["--browser"];
execFileSync(process.execPath, [cli, plan, ...flags], { cwd: folder, stdio: "inherit" });
console.error(`\nTo play the agent, run:\n  node "${cli}" poll "${plan}"`);
