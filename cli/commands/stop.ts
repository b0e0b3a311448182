import { BROWSER_HOST_ID, readHost } from "../../src/system/store/hosts";
import { parseFlags } from "../arguments";
import { stopHost } from "../hosts/startBrowserHost";
import { printJson } from "../output";

export async function run(args: string[]): Promise<void> {
  parseFlags(args, {});
  const host = readHost(BROWSER_HOST_ID);
  if (host) await stopHost(host, false);
  await printJson({ status: "stopped" });
}
