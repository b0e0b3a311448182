/**
 * A review command declares its arguments only in its usage line, so that the help and the parser
 * cannot disagree. For example: `start <doc> --intent <kind> [--context <path>]... [--thorough]`.
 * Square brackets mean optional, and three dots mean that it may be given more than once.
 */
import type { Options } from "../arguments";

const PARAMETER = /(\[)?(?:--([\w-]+)( <[^>]+>)?|<([\w-]+)>)\]?(\.\.\.)?/g;

interface Parameter {
  name: string;
  kind: "positional" | "string" | "boolean";
  required: boolean;
  repeats: boolean;
}

export function parametersOf(usage: string): Parameter[] {
  return Array.from(usage.matchAll(PARAMETER), ([, bracket, option, value, positional, dots]) => ({
    name: option ?? positional ?? "",
    kind: positional ? "positional" : value ? "string" : "boolean",
    required: !bracket,
    repeats: Boolean(dots),
  }));
}

/** Every option is parsed as a list, so that one that is given twice by mistake can be reported. */
export function optionsOf(parameters: readonly Parameter[]): Options {
  return Object.fromEntries(
    parameters.flatMap(({ name, kind }) =>
      kind === "positional" ? [] : [[name, { type: kind, multiple: true }]],
    ),
  );
}
