import { connect } from "node:net";
import { ReviewError, type ErrorReply } from "../../src/common/errors";
import type { AgentReplies, AgentRequest, Verb } from "../../src/contract/agent/agentApi";
import { hasProcess, type HostRecord } from "../../src/system/store/hosts";
import { isCutOff, loopbackError } from "./sandbox";

const PING_MS = 2000;
/** Long enough for a host to wait out a dead process's lock, or to render a large file. */
const CALL_MS = 30_000;
/** How often a busy or suspended host is pinged before another one is used instead. */
const PATIENT_PINGS = 5;

/** `silent` is a process that holds its port and does not answer. `gone` is any other failure. */
export type NoAnswer = "silent" | "gone";

interface CallOptions {
  patienceMs?: number;
  signal?: AbortSignal;
}

/**
 * Sends one request to a host. It writes HTTP/1.0 by hand on a plain socket, because loading
 * `node:http` would use up the time that `status` may take, and `fetch` gives up on a poll after 300 seconds.
 */
export function callHost<V extends Verb>(
  host: HostRecord,
  verb: V,
  body: AgentRequest<V>,
  { patienceMs = verb === "ping" ? PING_MS : CALL_MS, signal }: CallOptions = {},
): Promise<AgentReplies[V] | NoAnswer> {
  return new Promise((resolve, reject) => {
    const socket = connect({ host: "127.0.0.1", port: host.port, timeout: patienceMs, signal });
    let text = "";
    socket.setEncoding("utf8").on("data", (chunk: string) => {
      text += chunk;
      // The JSON is on one line, so a line end after a brace is the end of the answer.
      if (!text.endsWith("}\n")) return;
      // The host hangs up by itself. Doing so here would only hold up the answer.
      socket.unref();
      const [head = "", json = ""] = text.split("\r\n\r\n");
      if (!head.split("\r\n").includes(`Doc-Review-Host: ${host.id}`)) return resolve("gone");
      if (head.startsWith("HTTP/1.1 200")) return resolve(JSON.parse(json) as AgentReplies[V]);
      const { code, message } = JSON.parse(json) as ErrorReply;
      reject(new ReviewError(code, message));
    });
    socket.on("timeout", () => {
      resolve(hasProcess(host) ? "silent" : "gone");
      socket.destroy();
    });
    socket.on("error", (error: NodeJS.ErrnoException) => {
      if (error.syscall === "connect" && isCutOff(error)) reject(loopbackError());
    });
    socket.on("close", () => resolve("gone"));
    socket.write(requestText(host, verb, JSON.stringify(body)));
  });
}

function requestText({ port, token }: HostRecord, verb: Verb, json: string): string {
  const length = Buffer.byteLength(json);
  const headers = `Host: 127.0.0.1:${port}\r\nAuthorization: Bearer ${token}\r\nContent-Length: ${length}`;
  return `POST /api/${verb} HTTP/1.0\r\n${headers}\r\n\r\n${json}`;
}

export function answered<Reply extends object>(answer: Reply | string): answer is Reply {
  return typeof answer === "object";
}

export async function isRunning(host: HostRecord): Promise<boolean> {
  let answer: object | NoAnswer = "silent";
  for (let pings = 0; answer === "silent" && pings < PATIENT_PINGS; pings++) {
    answer = await callHost(host, "ping", {});
  }
  return answered(answer);
}
