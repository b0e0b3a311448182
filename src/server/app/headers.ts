/** Makes a request look as if it came straight to the dev server, and its answer fit for a frame. */
import type { IncomingHttpHeaders, OutgoingHttpHeaders } from "node:http";

export const TOKEN_COOKIE = "doc-review-";

/** In an editor the frame is cross-site, where a browser keeps only cookies marked like this. */
export const FRAMED_COOKIE = "SameSite=None; Secure; Partitioned";

const HOP_BY_HOP = ["connection", "keep-alive", "transfer-encoding", "proxy-connection"];
const AGAINST_FRAMES =
  /^(content-security-policy|x-frame-options|cross-origin-\w+-policy|strict-transport-security|clear-site-data)/;

/** Dev servers refuse other origins, and check Host, Origin and Referer against each other. */
export function headersForUpstream(
  headers: IncomingHttpHeaders,
  upstream: URL,
): OutgoingHttpHeaders {
  const kept = Object.entries(headers).filter(
    ([name]) =>
      !HOP_BY_HOP.includes(name) && !/^(cookie|referer|forwarded|x-forwarded-)/.test(name),
  );
  // Cookies know no ports, so the tokens of other reviews arrive here too.
  const cookie = headers.cookie
    ?.split(/; */)
    .filter((pair) => !pair.startsWith(TOKEN_COOKIE))
    .join("; ");
  const from =
    headers.referer && URL.canParse(headers.referer) ? new URL(headers.referer) : undefined;
  return {
    ...Object.fromEntries(kept),
    host: upstream.host,
    ...(cookie && { cookie }),
    ...(headers.origin && { origin: upstream.origin }),
    ...(from &&
      !from.searchParams.has(TOKEN_COOKIE) && {
        referer: upstream.origin + from.pathname + from.search,
      }),
  };
}

export function headersForFrame(headers: IncomingHttpHeaders): OutgoingHttpHeaders {
  const kept = Object.entries(headers).filter(
    ([name]) => !HOP_BY_HOP.includes(name) && !AGAINST_FRAMES.test(name),
  );
  const cookies = headers["set-cookie"]?.map(
    (cookie) =>
      `${cookie.replace(/; *(domain|samesite|secure|partitioned)\b[^;]*/gi, "")}; ${FRAMED_COOKIE}`,
  );
  return { ...Object.fromEntries(kept), ...(cookies && { "set-cookie": cookies }) };
}
