import { spawn } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { ReviewError } from "../src/contract/errors";
import { withLock } from "../src/store/durable";
import { reviewHome } from "../src/store/home";
import { BROWSER_HOST_ID, readHost, type HostRecord } from "../src/store/registry";
import { callHost } from "./hostClient";

/** The running browser host, started if need be. The lock keeps two callers from starting two. */
export async function ensureBrowserHost(): Promise<HostRecord> {
  return (
    (await runningBrowserHost()) ??
    withLock(join(reviewHome(), "starting"), async () => (await runningBrowserHost()) ?? start())
  );
}

async function runningBrowserHost(): Promise<HostRecord | undefined> {
  const host = readHost(BROWSER_HOST_ID);
  return host && (await callHost(host, "ping", {})) ? host : undefined;
}

async function start(): Promise<HostRecord> {
  const logFile = join(reviewHome(), "host.log");
  const log = openSync(logFile, "w", 0o600);
  const child = spawn(process.execPath, [join(__dirname, "..", "browserHost.js")], {
    // A project folder could not be deleted on Windows while it was the host's working directory.
    cwd: reviewHome(),
    env: { ...process.env, DOC_REVIEW_HOME: reviewHome() },
    detached: true,
    windowsHide: true,
    stdio: ["ignore", log, log, "ipc"],
  });
  closeSync(log);
  await new Promise((resolve) => child.on("disconnect", resolve).on("error", resolve));
  child.unref();
  const host = await runningBrowserHost();
  if (host) return host;
  throw new ReviewError("host_failed", `The browser host did not start. See ${logFile} for why.`);
}
