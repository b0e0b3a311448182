import { DEFAULT_TIMEOUT_S, pollCommand } from "../../src/reviews/agent/commands";
import { parseInvocation } from "../arguments";
import { openReview } from "../operations/open";
import { printJson } from "../output";

export async function run(args: string[]): Promise<void> {
  const { target, flags } = parseInvocation(args, {
    browser: { type: "boolean" },
    "no-open": { type: "boolean" },
  });
  await printJson({
    ...(await openReview(target, { browser: flags.browser ?? false, show: !flags["no-open"] })),
    next_step: `To wait for feedback, run: ${pollCommand(target.typed, DEFAULT_TIMEOUT_S)}`,
  });
}
