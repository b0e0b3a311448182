/** Lets any process find the hosts, and the one store of a target. One small file for each. */
import { createHash } from "node:crypto";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { hasCode, ReviewError } from "../contract/errors";
import { reviewHome } from "./home";
import { readJson } from "./readJson";

export const BROWSER_HOST_ID = "browser";

/** A record can outlive its host, so only an answer from its port shows that it runs. */
const hostRecord = z.object({
  id: z.string(),
  kind: z.enum(["editor", "browser"]),
  pid: z.number(),
  port: z.number(),
  token: z.string(),
  /** The folder that holds this host's reviews. */
  store: z.string(),
  folders: z.array(z.string()),
  focusedAt: z.number(),
});
export type HostRecord = z.infer<typeof hostRecord>;

const targetRecord = z.object({ target: z.string(), store: z.string(), hostId: z.string() });
export type TargetRecord = z.infer<typeof targetRecord>;

export function browserStore(): string {
  return join(reviewHome(), "reviews");
}

function reviewId(target: string): string {
  return createHash("sha256").update(target).digest("hex").slice(0, 16);
}

export function reviewFolder({ store, target }: Omit<TargetRecord, "hostId">): string {
  return join(store, reviewId(target));
}

export function hostFile(id: string): string {
  return join(reviewHome(), "hosts", `${id}.json`);
}

export function targetFile(target: string): string {
  return join(reviewHome(), "targets", `${reviewId(target)}.json`);
}

export function readTarget(target: string): TargetRecord | undefined {
  return readJson(targetFile(target), targetRecord);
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
  const folder = join(reviewHome(), "hosts");
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => readHost(name.slice(0, -".json".length)) ?? []);
}

/** Removes the records of windows that were killed before they could remove their own. */
export function forgetDeadWindows(): void {
  for (const { id, kind, pid } of listHosts()) {
    try {
      process.kill(pid, 0);
    } catch (error) {
      if (kind === "editor" && hasCode(error, "ESRCH")) rmSync(hostFile(id), { force: true });
    }
  }
}
