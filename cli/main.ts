#!/usr/bin/env node
/**
 * The CLI's entry point. To start quickly, it loads only the bundle of the command that was asked
 * for. `status` must be the fastest of all, so its code is part of this bundle.
 */
import { errorReply, ReviewError } from "../src/common/errors";
import { version } from "../src/common/version";
import { PROTOCOLS } from "../src/contract/protocols";
import { withoutPadding } from "../src/reviews/agent/quoting";
import { status } from "./api/status";
import { parseInvocation } from "./arguments";
import { loadBundle } from "./codeCache";
import { printJson } from "./output";

type Command = { run(args: string[]): Promise<void> };

const commands: Record<string, () => Promise<Command>> = {
  poll: () => import("./commands/poll"),
  apply: () => import("./commands/apply"),
  changes: () => import("./commands/changes"),
  reply: () => import("./commands/reply"),
  list: () => import("./commands/list"),
  forget: () => import("./commands/forget"),
  stop: () => import("./commands/stop"),
  setup: () => import("./commands/setup"),
  hook: () => import("./commands/hook"),
  doctor: () => import("./commands/doctor"),
  mcp: () => import("./commands/mcp"),
};

const help = async (): Promise<string> => (await import("./commands/help")).HELP;

async function main(args: string[]): Promise<void> {
  const [name, ...rest] = args;
  const protocol = PROTOCOLS.find((each) => each === name);
  if (protocol && rest[0] === "run" && rest[1] !== "--help")
    return (await import("./commands/run")).run(args);
  if (protocol) return (loadBundle(protocol, rest[0]) as Command).run(rest);
  if (args.includes("--help") || args.includes("-h"))
    return void process.stdout.write(await help());
  if (name === "--version") return void process.stdout.write(`${version}\n`);
  if (name === undefined) {
    process.stderr.write(await help());
    throw new ReviewError("usage", "Name a file to review, as in: doc-review plan.md");
  }
  if (name === "status") return printJson(await status(parseInvocation(rest, {}).target));
  const command = Object.hasOwn(commands, name) ? commands[name] : undefined;
  await (command ? (await command()).run(rest) : (await import("./commands/open")).run(args));
}

main(process.argv.slice(2).map(withoutPadding)).catch((error: unknown) => {
  process.exitCode = 1;
  // If stdout itself has failed, only the exit code can report the error.
  printJson(errorReply(error)).catch(() => undefined);
});
