/** The CLI's operations as MCP tools. Each answers with the JSON that the command prints. */
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import { errorReply } from "../../src/common/errors";
import { AgentLink } from "../agentLink";
import { resolveTarget } from "../target";
import { applyEdits } from "../operations/apply";
import { openReview } from "../operations/open";
import { MAX_TIMEOUT_S, pollReview, warningFor } from "../operations/poll";
import { statusOf } from "../operations/status";
import { asToolCalls } from "../phrasing";
import type { ConfirmingTransport } from "./transport";

/** Many clients give up on a call after 60 seconds. */
const DEFAULT_TIMEOUT_S = 50;

const named = {
  target: z.string().min(1).describe("A Markdown or HTML file, or a localhost URL"),
  cwd: z.string().optional().describe("The project's folder, if the server did not start in it"),
};

export function registerTools(server: McpServer, transport: ConfirmingTransport): void {
  server.registerTool(
    "open",
    {
      description: "Show the user a file or an app, to comment on and edit. Then call poll.",
      inputSchema: {
        ...named,
        browser: z.boolean().default(false).describe("Use a browser tab, not the editor"),
        show: z.boolean().default(true).describe("False starts the review without showing it"),
      },
    },
    ({ target, cwd, ...options }) =>
      answer(async () => ({
        ...(await openReview(resolveTarget(target, cwd), options)),
        next_step: `To wait for feedback, ${asToolCalls({ cwd }).poll(target)}`,
      })),
  );

  server.registerTool(
    "poll",
    {
      description:
        "Wait for the user's next batch of comments and edits. Follow next_step, also after a " +
        'time-out, until status is "closed". A batch comes again until it is acknowledged.',
      inputSchema: {
        ...named,
        ack: z.string().min(1).optional().describe("A batch_id to acknowledge first"),
        timeout: z
          .number()
          .min(0)
          .max(MAX_TIMEOUT_S)
          .default(DEFAULT_TIMEOUT_S)
          .describe("Seconds"),
      },
    },
    ({ target, cwd, ack, timeout }, call) =>
      answer(async () => {
        const progressToken = call._meta?.progressToken;
        let progress = 0;
        const polled = await pollReview(resolveTarget(target, cwd), {
          ack,
          timeoutSeconds: timeout,
          phrasing: asToolCalls({ cwd, timeout }),
          signal: call.signal,
          heartbeat() {
            if (progressToken === undefined) return;
            const params = { progressToken, progress: ++progress, message: "Still waiting" };
            void call.sendNotification({ method: "notifications/progress", params });
          },
        });
        transport.afterResponse(call.requestId, () => polled.confirm());
        return polled.reply;
      }),
  );

  server.registerTool(
    "apply",
    {
      description:
        "Write a batch's edits into their files, verbatim. Call it before making any change " +
        "yourself. What it cannot prove, it skips with a reason.",
      inputSchema: {
        ...named,
        batch_id: z.string().min(1).optional().describe("By default, the oldest waiting batch"),
        dry_run: z.boolean().default(false).describe("Only show the patch"),
      },
      annotations: { idempotentHint: true },
    },
    ({ target, cwd, batch_id: batch, dry_run: dryRun }) =>
      answer(() =>
        applyEdits(resolveTarget(target, cwd), { batch, dryRun, phrasing: asToolCalls({ cwd }) }),
      ),
  );

  server.registerTool(
    "acknowledge",
    {
      description: "Say that a batch has been applied and saved, without waiting for the next.",
      inputSchema: { ...named, batch_id: z.string().min(1) },
      annotations: { idempotentHint: true, destructiveHint: false },
    },
    ({ target, cwd, batch_id }) =>
      answer(async () => {
        const link = new AgentLink(resolveTarget(target, cwd));
        await link.acknowledge(batch_id);
        const next_step = `To wait for more feedback, ${asToolCalls({ cwd }).poll(link.name)}`;
        return { status: "acknowledged", batch_id, ...(await warningFor(link)), next_step };
      }),
  );

  server.registerTool(
    "status",
    {
      description: "Say at once whether feedback is waiting.",
      inputSchema: named,
      annotations: { readOnlyHint: true },
    },
    ({ target, cwd }) => answer(() => statusOf(resolveTarget(target, cwd))),
  );
}

async function answer(work: () => Promise<object>): Promise<CallToolResult> {
  try {
    return { content: [{ type: "text", text: JSON.stringify(await work()) }] };
  } catch (error) {
    return { content: [{ type: "text", text: JSON.stringify(errorReply(error)) }], isError: true };
  }
}
