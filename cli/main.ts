#!/usr/bin/env node
/** The CLI's entry point. To start quickly, it loads only the bundle of the command that was asked for. */
import { errorReply, ReviewError } from "../src/common/errors";
import { version } from "../src/common/version";
import { PROTOCOLS } from "../src/contract/protocols";
import { withoutPadding } from "../src/reviews/agent/quoting";
import { loadBundle } from "./codeCache";
import { printJson } from "./output";

type Command = { run(args: string[]): Promise<void> };

const compiled = (name: string, use?: string): Command => loadBundle(name, use) as Command;

/**
 * The hook and the MCP server run outside an agent's sandbox, so they must never run compiled code
 * that a command inside it could have written.
 */
const commands: Record<string, () => Command | Promise<Command>> = {
  status: () => compiled("status"),
  poll: () => compiled("poll"),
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
  if (protocol) return compiled(protocol, rest[0]).run(rest);
  if (args.includes("--help") || args.includes("-h"))
    return void process.stdout.write(await help());
  if (name === "--version") return void process.stdout.write(`${version}\n`);
  if (name === undefined) {
    process.stderr.write(await help());
    throw new ReviewError("usage", "Name a file to review, as in: doc-review plan.md");
  }
  const command = Object.hasOwn(commands, name) ? commands[name] : undefined;
  await (command ? (await command()).run(rest) : compiled("open").run(args));
  // These have printed all and left nothing running, and Node is slow to close their sockets.
  if (!command || name === "status") process.exit();
}

main(process.argv.slice(2).map(withoutPadding)).catch((error: unknown) => {
  process.exitCode = 1;
  // If stdout itself has failed, only the exit code can report the error.
  printJson(errorReply(error)).catch(() => undefined);
});
