import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { JSONRPCMessage, RequestId } from "@modelcontextprotocol/sdk/types.js";
import { printJson } from "../output";

/** Says when a response has been written out in full, which is when a batch counts as delivered. */
export class ConfirmingTransport extends StdioServerTransport {
  private readonly waiting = new Map<RequestId | undefined, () => Promise<void>>();

  afterResponse(id: RequestId, confirm: () => Promise<void>): void {
    this.waiting.set(id, confirm);
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    await printJson(message);
    if (!("result" in message)) return;
    const confirm = this.waiting.get(message.id);
    this.waiting.delete(message.id);
    await confirm?.();
  }
}
