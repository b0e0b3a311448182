import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { errorReply, ReviewError } from "../common/errors";
import { MAX_AGENT_REQUEST_KB } from "../common/limits";
import { version } from "../common/version";
import { agentRequests } from "../contract/agent/agentApi";
import type { AgentReplies, AgentRequest, Verb } from "../contract/agent/agentApi";
import { replyJson } from "./loopback";

export type AgentHandlers = {
  [V in Verb]: (
    request: AgentRequest<V>,
    gone: AbortSignal,
  ) => AgentReplies[V] | Promise<AgentReplies[V]>;
};

/** Answers one `POST /api/<verb>` whose token has been checked. */
export async function answerAgent(
  handlers: AgentHandlers,
  verb: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const gone = new AbortController();
  response.on("close", () => gone.abort());
  try {
    if (request.method !== "POST" || !Object.hasOwn(agentRequests, verb)) {
      throw badRequest(`This host has no POST /api/${verb}`);
    }
    if (!(Number(request.headers["content-length"]) <= MAX_AGENT_REQUEST_KB * 1024)) {
      const limit = `${MAX_AGENT_REQUEST_KB} KB`;
      throw new ReviewError("too_large", `A request needs a Content-Length of at most ${limit}.`);
    }
    const body = await json(request).catch(() => undefined);
    const answer = await dispatch(handlers, verb as Verb, body, gone.signal);
    replyJson(response, 200, answer);
  } catch (error) {
    replyJson(response, error instanceof ReviewError ? 400 : 500, errorReply(error));
  }
}

async function dispatch<V extends Verb>(
  handlers: AgentHandlers,
  verb: V,
  body: unknown,
  gone: AbortSignal,
): Promise<AgentReplies[V]> {
  const parsed = agentRequests[verb].safeParse(body);
  if (!parsed.success) throw badRequest(`The ${verb} request is malformed`);
  return handlers[verb](parsed.data as AgentRequest<V>, gone);
}

function badRequest(what: string): ReviewError {
  return new ReviewError(
    "bad_request",
    `${what}. The host is doc-review ${version}: update it and the CLI to one version, then reload the window or run doc-review stop.`,
  );
}
