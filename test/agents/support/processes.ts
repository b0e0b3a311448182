import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** A process that has just ended, or that belongs to someone else. */
const OUT_OF_REACH = ["ENOENT", "ESRCH", "EACCES"];

/** Kills each process that has `NAME=value` in its environment, and waits until none is left. */
export async function endProcessesWith(variable) {
  const pids = () => readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  while (pids().filter((pid) => killIfItHas(Number(pid), variable)).length > 0) await sleep(20);
}

function killIfItHas(pid, variable) {
  try {
    const environment = readFileSync(`/proc/${pid}/environ`, "utf8").split("\0");
    return environment.includes(variable) && process.kill(pid, "SIGKILL");
  } catch (error) {
    if (OUT_OF_REACH.includes(error.code)) return false;
    throw error;
  }
}
