import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { version } from "../../src/common/version";
import { fileTypeNames } from "../../src/documents/formats/fileTypes";
import { reviewApi } from "../api";
import { parseFlags } from "../arguments";
import { registerTools } from "../mcp/tools";
import { ConfirmingTransport } from "../mcp/transport";

const INSTRUCTIONS =
  `Lets the user review a ${fileTypeNames("or")} file, or a localhost app. ` +
  "Call open, then poll until " +
  'the status is "closed". Act on each comment and on overall_note, keep the wording of edits ' +
  "verbatim, and answer by changing the source, not in chat.";

export async function run(args: string[]): Promise<void> {
  parseFlags(args, {});
  const server = new McpServer({ name: "doc-review", version }, { instructions: INSTRUCTIONS });
  const transport = new ConfirmingTransport();
  registerTools(server, transport, reviewApi);
  // Closing ends the polls, so that a client that has gone does not show as listening.
  process.stdin.on("end", () => void server.close());
  await server.connect(transport);
}
