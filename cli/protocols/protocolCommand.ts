/** Runs a command such as `doc-review goldfish round spec`. */
import { currentAsked } from "../../src/agentReviews/asked";
import { canonicalPath } from "../../src/system/files/paths";
import { trustRepositories } from "../../src/system/processes/git";
import { printJson, tell } from "../output";
import { asCommands } from "../replies/phrasing";
import { explainingSandbox } from "../replies/sandboxed";
import { Call } from "./call";
import type { Caller } from "./caller";
import { asCommand, asToolCall, isOffered } from "./phraseStep";
import type { Protocol } from "./protocol";
import { findVerb, runHelp, runVerb, verbsOf } from "./runVerb";
import { parseWords } from "./usageLine";

export async function runProtocol<Settings>(
  protocol: Protocol<Settings>,
  [name, ...args]: string[],
): Promise<void> {
  if (name === "--help" || name === "-h" || args[0] === "--help") {
    const helps = [runHelp(protocol), ...verbsOf(protocol).map(({ help }) => help)];
    const lines = helps.map((help) => `  doc-review ${protocol.policy.name} ${help}\n`);
    return void process.stdout.write(lines.join(""));
  }
  // A host has more permissions than the agent that may have written the repository's settings.
  if (!currentAsked()) trustRepositories();
  const caller: Caller = {
    cwd: canonicalPath("."),
    phraseStep: (words) => `run: ${asCommand(protocol, words)}`,
    phraseOpen: (file) => asCommands().open(file),
    heartbeat: () => tell("Still waiting for a person."),
  };
  const verb = findVerb(protocol, name);
  const call = new Call(verb.usage, parseWords(verb.usage, args), caller);
  const { reply, exitCode } = await explainingSandbox(() => runVerb(protocol, verb, call), {
    toolCall: isOffered(protocol, verb.name)
      ? () => asToolCall(protocol, [verb.name, ...args], caller.cwd)
      : undefined,
    folder: () => protocol.ledgerOf(call).folder,
  });
  process.exitCode = exitCode;
  await printJson(reply);
}
