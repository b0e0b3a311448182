import { parseInvocation } from "../arguments";
import { statusOf } from "../operations/status";
import { printJson } from "../output";

export async function run(args: string[]): Promise<void> {
  await printJson(await statusOf(parseInvocation(args, {}).target));
}
