import { DEFAULT_TIMEOUT_S } from "../../src/reviews/agent/commands";
import { parseInvocation } from "../arguments";
import { applyEdits } from "../operations/apply";
import { printJson, tell } from "../output";
import { asCommands } from "../phrasing";

export async function run(args: string[]): Promise<void> {
  const { target, flags } = parseInvocation(args, {
    batch: { type: "string" },
    "dry-run": { type: "boolean" },
  });
  const reply = await applyEdits(target, {
    batch: flags.batch,
    dryRun: flags["dry-run"] ?? false,
    phrasing: asCommands(DEFAULT_TIMEOUT_S),
  });
  if (reply.patch) tell(reply.patch);
  await printJson(reply);
}
