import { setTimeout as sleep } from "node:timers/promises";
import { BROWSER_HOST_ID, readHost } from "../../src/store/registry";
import { usageError } from "../arguments";
import { callHost } from "../hostClient";
import { printJson } from "../output";

export async function run(args: string[]): Promise<void> {
  if (args.length > 0) throw usageError("stop takes no arguments.");
  const host = readHost(BROWSER_HOST_ID);
  if (host && (await callHost(host, "stop", {}))) {
    while (await callHost(host, "ping", {})) await sleep(20);
  }
  await printJson({ status: "stopped" });
}
