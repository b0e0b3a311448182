/** Words one step of a review, as a command line or as a call of its MCP tool. */
import type { Next } from "../../src/agentReviews/engine/policy";
import { phraseToolCall, TOOL_WAIT_S } from "../replies/phrasing";
import { commandLine } from "./commandLine";
import type { Protocol } from "./protocol";
import { findVerb, verbsOf } from "./runVerb";
import { parametersOf, parseWords, type Parameter } from "./usageLine";

type Words = NonNullable<Next["run"]>;

/** A tool takes the text of the file that `--file` would name as `file_text`, and so on. */
export const TEXT_SUFFIX = "_text";

export function isOffered<Settings>(protocol: Protocol<Settings>, verb: string): boolean {
  return !["decide", "run"].includes(verb) && !protocol.shellOnly?.includes(verb);
}

export function argumentName(parameter: string): string {
  return parameter.replaceAll("-", "_");
}

/** The parameters of all the offered verbs. One is a list only if it is in every verb that has it. */
export function toolParameters<Settings>(protocol: Protocol<Settings>): Parameter[] {
  const all = verbsOf(protocol)
    .filter(({ name }) => isOffered(protocol, name))
    .flatMap(({ usage }) => parametersOf(usage));
  const merged = all.map((parameter) => ({
    ...parameter,
    repeats: all.every(({ name, repeats }) => repeats || name !== parameter.name),
  }));
  return [...new Map(merged.map((parameter) => [parameter.name, parameter])).values()];
}

export function asCommand<Settings>({ policy }: Protocol<Settings>, words: Words): string {
  return commandLine(policy.name, words);
}

export function asToolCall<Settings>(
  protocol: Protocol<Settings>,
  words: Words,
  cwd?: string,
): string {
  const [verb, ...args] = words.map((word) =>
    typeof word === "string" ? word : `<${word.placeholder}>`,
  );
  const { values } = parseWords(findVerb(protocol, verb).usage, args);
  const entries = toolParameters(protocol).flatMap((parameter): [string, unknown][] => {
    const [first, ...more] = values.get(parameter.name) ?? [];
    if (first === undefined) return [];
    const key = argumentName(parameter.name);
    if (protocol.inputs.includes(parameter.name))
      return [[key + TEXT_SUFFIX, `<the text of ${first.replace(/^<(.*)>$/, "$1")}>`]];
    return [[key, parameter.repeats ? [first, ...more] : valueOf(parameter, first)]];
  });
  return phraseToolCall(protocol.tool, { verb, ...Object.fromEntries(entries), cwd });
}

function valueOf({ name, kind, isNumber }: Parameter, word: string): string | number | boolean {
  if (kind === "boolean") return true;
  if (!isNumber || !/^\d+$/.test(word)) return word;
  return name === "wait" ? Math.min(Number(word), TOOL_WAIT_S) : Number(word);
}
