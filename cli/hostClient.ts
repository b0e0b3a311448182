import { request } from "node:http";
import type { AgentReplies, AgentRequest, Verb } from "../src/contract/agentApi";
import { ReviewError, type ErrorReply } from "../src/contract/errors";
import { hasProcess, type HostRecord } from "../src/store/hosts";
import { sandboxError } from "./sandbox";

const PING_MS = 2000;
/** Long enough for a host to wait out a dead process's lock, or to render a large file. */
const CALL_MS = 30_000;
/** How many pings a host that is busy or suspended gets, before another is used in its place. */
const PATIENT_PINGS = 5;

/** `silent` is a process that holds its port and does not answer. `gone` is any other failure. */
export type NoAnswer = "silent" | "gone";

interface CallOptions {
  patienceMs?: number;
  signal?: AbortSignal;
}

/** This uses `http` because `fetch` gives up on a silent long-poll after 300 seconds. */
export function callHost<V extends Verb>(
  host: HostRecord,
  verb: V,
  body: AgentRequest<V>,
  { patienceMs = verb === "ping" ? PING_MS : CALL_MS, signal }: CallOptions = {},
): Promise<AgentReplies[V] | NoAnswer> {
  return new Promise((resolve, reject) => {
    const headers = { Authorization: `Bearer ${host.token}`, Connection: "close" };
    const where = { host: "127.0.0.1", port: host.port, method: "POST", path: `/api/${verb}` };
    const call = request({ ...where, headers, signal, agent: false, timeout: patienceMs });
    const giveUp = (outcome: NoAnswer): void => {
      resolve(outcome);
      call.destroy();
    };
    call.on("response", (response) => {
      if (response.headers["doc-review-host"] !== host.id) return giveUp("gone");
      let text = "";
      response.setEncoding("utf8").on("data", (chunk: string) => (text += chunk));
      response.on("close", () => {
        if (!response.complete) return resolve("gone");
        if (response.statusCode === 200) return resolve(JSON.parse(text) as AgentReplies[V]);
        const { code, message } = JSON.parse(text) as ErrorReply;
        reject(new ReviewError(code, message));
      });
    });
    call.on("timeout", () => giveUp(hasProcess(host) ? "silent" : "gone"));
    call.on("error", (error: NodeJS.ErrnoException) => {
      const blocked = error.syscall === "connect" && sandboxError(error);
      if (blocked) reject(blocked);
      else resolve("gone");
    });
    call.end(JSON.stringify(body));
  });
}

export function answered<Reply extends object>(answer: Reply | NoAnswer): answer is Reply {
  return typeof answer === "object";
}

export async function isRunning(host: HostRecord): Promise<boolean> {
  let answer: object | NoAnswer = "silent";
  for (let pings = 0; answer === "silent" && pings < PATIENT_PINGS; pings++) {
    answer = await callHost(host, "ping", {});
  }
  return answered(answer);
}
