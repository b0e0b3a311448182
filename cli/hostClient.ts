import { request } from "node:http";
import type { AgentReplies, AgentRequest, Verb } from "../src/contract/agentApi";
import { ReviewError, type ErrorReply } from "../src/contract/errors";
import type { HostRecord } from "../src/store/registry";

/** A host that has not answered a ping by now is as good as gone. */
const PING_MS = 2000;
/** Long enough for a host to wait out a dead process's lock, or to render a large file. */
const CALL_MS = 30_000;

/**
 * Calls a host. The answer is undefined when it is gone, silent, or not the host of this record.
 * This uses `http` because `fetch` gives up on a silent long-poll after 300 seconds.
 */
export function callHost<V extends Verb>(
  { port, token }: HostRecord,
  verb: V,
  body: AgentRequest<V>,
  patienceMs = verb === "ping" ? PING_MS : CALL_MS,
): Promise<AgentReplies[V] | undefined> {
  return new Promise((resolve, reject) => {
    const headers = { Authorization: `Bearer ${token}`, Connection: "close" };
    const options = { host: "127.0.0.1", port, method: "POST", path: `/api/${verb}`, headers };
    const call = request({ ...options, agent: false, timeout: patienceMs }, (response) => {
      let text = "";
      response.setEncoding("utf8").on("data", (chunk: string) => (text += chunk));
      response.on("close", () => {
        const answer = response.complete ? parseObject(text) : undefined;
        if (response.statusCode === 200) resolve(answer as AgentReplies[V] | undefined);
        else if (isError(answer)) reject(new ReviewError(answer.code, answer.message));
        else resolve(undefined);
      });
    });
    call.on("timeout", () => call.destroy());
    call.on("error", () => resolve(undefined));
    call.end(JSON.stringify(body));
  });
}

function parseObject(text: string): object | undefined {
  try {
    return Object(JSON.parse(text)) as object;
  } catch {
    return undefined;
  }
}

function isError(answer: object | undefined): answer is ErrorReply {
  return answer !== undefined && "code" in answer && "message" in answer;
}
