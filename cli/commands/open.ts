import { ReviewError } from "../../src/contract/errors";
import { isUrl } from "../../src/contract/urls";
import { DEFAULT_TIMEOUT_S, pollCommand } from "../../src/review/commands";
import { checkDocument } from "../../src/review/target";
import { canonicalPath, innermost } from "../../src/store/paths";
import { listHosts, type HostRecord } from "../../src/store/registry";
import { parseInvocation } from "../arguments";
import { callHost } from "../hostClient";
import { printJson, tell } from "../output";
import { ensureBrowserHost } from "../startBrowserHost";

export async function run(args: string[]): Promise<void> {
  const { typed, target, flags } = parseInvocation(args, {
    browser: { type: "boolean" },
    "no-open": { type: "boolean" },
  });
  if (!isUrl(target)) checkDocument(target);
  const cwd = canonicalPath(process.cwd());
  const show = !flags["no-open"];
  const window = flags.browser ? undefined : await bestWindow(target, cwd);
  const host = window ?? (await ensureBrowserHost());
  const opened = await callHost(host, "open", { target, cwd, show });
  if (!opened) {
    throw new ReviewError("host_failed", `The ${host.kind} host stopped answering. Try again.`);
  }
  await printJson({
    status: "opened",
    host: host.kind,
    url: opened.url,
    next_step: `Wait for feedback with: ${pollCommand(typed, DEFAULT_TIMEOUT_S)}`,
  });
  if (opened.url && show) await openInBrowser(opened.url);
}

/** The window that holds the target, else the working directory, else the last focused one. */
async function bestWindow(target: string, cwd: string): Promise<HostRecord | undefined> {
  const depth = (host: HostRecord, path: string): number =>
    isUrl(path) ? 0 : (innermost(host.folders, path)?.length ?? 0);
  const windows = listHosts()
    .filter((host) => host.kind === "editor")
    .sort(
      (a, b) =>
        depth(b, target) - depth(a, target) ||
        depth(b, cwd) - depth(a, cwd) ||
        b.focusedAt - a.focusedAt,
    );
  for (const window of windows) if (await callHost(window, "ping", {})) return window;
  return undefined;
}

async function openInBrowser(url: string): Promise<void> {
  tell(`If no browser opens, go to ${url}`);
  // The review is open and its address printed, so a machine with no browser is not an error.
  await import("open").then(({ default: open }) => open(url)).catch(() => undefined);
}
