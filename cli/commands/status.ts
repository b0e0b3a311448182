import { status } from "../api/status";
import { parseInvocation } from "../arguments";
import { printJson } from "../output";

export async function run(args: string[]): Promise<void> {
  await printJson(await status(parseInvocation(args, {}).target));
}
