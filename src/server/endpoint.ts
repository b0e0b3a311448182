import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { version } from "../common/version";
import { writeDurably } from "../system/files/durable";
import { hostFile, readHostToReplace, type HostRecord } from "../system/store/hosts";
import { isOwnRequest, isToken, listen, newToken, reply, requestUrl, shutDown } from "./loopback";

export type HostIdentity = Pick<HostRecord, "id" | "kind" | "assets" | "store">;

/** A host's HTTP port, and the file that tells the CLI about it. Requests need the host's token. */
export class Endpoint {
  readonly server = createServer((request, response) => {
    if (!this.authorises(request)) return reply(response, 403, "text/plain", "Refused.");
    // Tells the CLI that this is the host of its record, and not a stranger on the same port.
    response.setHeader("Doc-Review-Host", this.identity.id);
    this.serve(request, response);
  });
  port = 0;
  token = newToken();
  private focusedAt = 0;

  constructor(
    readonly identity: HostIdentity,
    private readonly serve: (request: IncomingMessage, response: ServerResponse) => void,
  ) {}

  /** Reuses an earlier host's port and token if the port is free, so that open tabs can reconnect. */
  async start(earlier?: { port: number; token: string }): Promise<void> {
    const resumed = earlier && (await listen(this.server, earlier.port).catch(() => undefined));
    this.port = resumed ?? (await listen(this.server));
    if (earlier && resumed) this.token = earlier.token;
  }

  /** Call again when the host's folders change, or it gains focus. */
  async register(folders: string[], focused = false): Promise<void> {
    if (focused) this.focusedAt = Date.now();
    const { identity, port, token, focusedAt } = this;
    const record: HostRecord = {
      // Keeps the fields that another version has added.
      ...readHostToReplace(identity.id),
      ...identity,
      ...{ version, pid: process.pid, port, token, folders, focusedAt },
    };
    await writeDurably(hostFile(identity.id), JSON.stringify(record));
  }

  /** A browser cannot set a header on a navigation or a socket, so the query may hold the token. */
  authorises(request: IncomingMessage): boolean {
    const bearer = request.headers.authorization?.replace(/^Bearer /, "");
    const token = bearer ?? requestUrl(request).searchParams.get("token");
    return isOwnRequest(request) && isToken(token, this.token);
  }

  dispose(): void {
    shutDown(this.server);
  }
}
