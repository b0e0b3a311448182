/** The only way in which doc-review connects to a dev server. */
import { Agent, request as plain, type ClientRequest, type OutgoingHttpHeaders } from "node:http";
import { request as secure, Agent as SecureAgent } from "node:https";
import type { LookupFunction } from "node:net";
import { text } from "node:stream/consumers";
import { checkUrl } from "../../common/urls";

const FETCH_MS = 5000;

/** `localhost` is never looked up, so that no hosts file or resolver can point it elsewhere. */
const lookup: LookupFunction = (_name, _options, done) =>
  done(null, [
    { address: "127.0.0.1", family: 4 },
    { address: "::1", family: 6 },
  ]);

/** Shorter than the five seconds after which Node's servers close an idle connection. */
const connection = { keepAlive: true, timeout: 2000, lookup, autoSelectFamily: true };
const agents = {
  plain: new Agent(connection),
  // A dev server signs its own certificate, and loopback has nobody in the middle.
  secure: new SecureAgent({ ...connection, rejectUnauthorized: false }),
};

export function requestUpstream(
  url: URL,
  method = "GET",
  headers: OutgoingHttpHeaders = {},
): ClientRequest {
  checkUrl(url.href);
  return url.protocol === "https:"
    ? secure(url, { method, headers, agent: agents.secure })
    : plain(url, { method, headers, agent: agents.plain });
}

export function fetchText(url: URL): Promise<string> {
  return new Promise((resolve, reject) => {
    const request = requestUpstream(url);
    request.setTimeout(FETCH_MS, () => request.destroy(new Error(`${url.href} did not answer.`)));
    request
      .on("response", (response) => resolve(text(response)))
      .on("error", reject)
      .end();
  });
}
