import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import { isWithin } from "../../system/files/paths";
import { pastedImageFile } from "../../system/store/pastedImages";
import { isToken, reply, requestUrl } from "../loopback";
import type { Platform } from "../platform";
import { PageOrigin } from "./pageOrigin";
import { sendFile } from "./sendFile";

/** The page script with what it loads, and pasted images. */
export function sendOwnFile(
  request: IncomingMessage,
  response: ServerResponse,
  assets: string,
  parts: string[],
): void {
  const isImage = parts[0] === "images";
  const folder = isImage ? pastedImageFile("") : join(assets, "page");
  const file = join(folder, ...parts.slice(isImage ? 1 : 0));
  if (!isWithin(folder, file)) return reply(response, 403, "text/plain", "Refused.");
  // The script blocks the parser, so asking for it again would slow every reload.
  response.setHeader("Cache-Control", "private, max-age=600");
  sendFile(request, response, file);
}

/** Serves the page script, and nothing else, for as long as the process runs. Answers with its address. */
export async function servePageScript(platform: Platform): Promise<string> {
  const origin: PageOrigin = new PageOrigin(platform, (request, response) => {
    const isScript = isToken(requestUrl(request).pathname, `/${origin.token}/page.js`);
    if (!isScript) return reply(response, 403, "text/plain", "Refused.");
    response.setHeader("Cache-Control", "private, max-age=86400");
    sendFile(request, response, join(platform.assets, "page", "page.js"));
  });
  return `${await origin.address()}page.js`;
}
