/** Lets any process find the hosts. Each has one small file. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { hasCode, ReviewError } from "../contract/errors";
import { reviewHome } from "./home";
import { jsonNamesIn, readJson } from "./readJson";

export const BROWSER_HOST_ID = "browser";

/** A record can outlive its host, so only an answer from its port shows that it runs. */
const hostRecord = z.object({
  id: z.string(),
  kind: z.enum(["editor", "browser"]),
  version: z.string(),
  /** The folder that it runs from, which an update may have deleted since. */
  assets: z.string(),
  pid: z.number(),
  port: z.number(),
  token: z.string(),
  /** The folder that holds this host's reviews. */
  store: z.string(),
  folders: z.array(z.string()),
  focusedAt: z.number(),
});
export type HostRecord = z.infer<typeof hostRecord>;

export function browserStore(): string {
  return join(reviewHome(), "reviews");
}

export function hostFile(id: string): string {
  return join(reviewHome(), "hosts", `${id}.json`);
}

/** A damaged record counts as none: it holds nobody's work, and its host writes it again. */
export function readHost(id: string): HostRecord | undefined {
  try {
    return readJson(hostFile(id), hostRecord);
  } catch (error) {
    if (error instanceof ReviewError) return undefined;
    throw error;
  }
}

export function listHosts(): HostRecord[] {
  return jsonNamesIn(join(reviewHome(), "hosts")).flatMap((id) => readHost(id) ?? []);
}

export function hasProcess({ pid }: HostRecord): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return !hasCode(error, "ESRCH");
  }
}

/** Removes the records of windows that were killed before they could remove their own. */
export function forgetDeadWindows(): void {
  for (const host of listHosts()) {
    if (host.kind === "editor" && !hasProcess(host)) rmSync(hostFile(host.id), { force: true });
  }
}
