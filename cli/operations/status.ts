import type { Status } from "../../src/contract/agent/agentApi";
import { hasProcess, listHosts, type HostRecord } from "../../src/system/store/hosts";
import { answered, callHost } from "../hostClient";
import type { Target } from "../target";

const PATIENCE_MS = 250;

/** A host that has the review open is asked first, since reading the store means loading its schemas. */
export async function statusOf(target: Target): Promise<Status> {
  const hosts = listHosts().filter(hasProcess);
  const answers = await Promise.all(hosts.map((host) => ask(host, target)));
  return answers.find(Boolean) ?? (await import("../storedStatus")).storedStatus(target);
}

async function ask(host: HostRecord, { name, cwd }: Target): Promise<Status | undefined> {
  const asked = callHost(host, "status", { target: name, cwd }, { patienceMs: PATIENCE_MS });
  // Whatever is wrong, the way by the store meets it too if it matters, and then names it.
  const answer = await asked.catch(() => "gone" as const);
  return answered(answer) ? answer.status : undefined;
}
