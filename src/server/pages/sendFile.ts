import type { IncomingMessage, ServerResponse } from "node:http";
import { basename, dirname } from "node:path";
import send from "send";

/** Streams a file that the caller has decided may be served. */
export function sendFile(request: IncomingMessage, response: ServerResponse, file: string): void {
  const options = { root: dirname(file), dotfiles: "allow", index: false } as const;
  send(request, encodeURIComponent(basename(file)), options).pipe(response);
}
