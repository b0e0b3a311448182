/** The one argument parser: Node's own `parseArgs`, with its errors put in our words. */
import { parseArgs, type ParseArgsConfig } from "node:util";
import { messageOf, ReviewError } from "../src/common/errors";
import type { Target } from "../src/reviews/agent/reviewApi";
import { resolveTarget } from "./api/target";

export type Options = NonNullable<ParseArgsConfig["options"]>;
type Parsed<O extends Options> = ReturnType<
  typeof parseArgs<{ options: O; allowPositionals: true }>
>;

interface Invocation<O extends Options> {
  target: Target;
  flags: Parsed<O>["values"];
}

export function usageError(problem: string): ReviewError {
  return new ReviewError("usage", `${problem} See doc-review --help.`);
}

/** The arguments of a command that takes one target. */
export function parseInvocation<O extends Options>(args: string[], options: O): Invocation<O> {
  const { positionals, values } = parseArguments(args, options);
  const [typed, ...extra] = positionals;
  if (!typed) throw usageError("Name the file or URL that is under review.");
  if (extra.length > 0) {
    const given = positionals.join(", ");
    throw usageError(
      `Expected one file but got: ${given}. Check the command's name, or put a name with spaces in quotes.`,
    );
  }
  return { target: resolveTarget(typed), flags: values };
}

/** The arguments of a command that takes no target. */
export function parseFlags<O extends Options>(args: string[], options: O): Parsed<O>["values"] {
  const { positionals, values } = parseArguments(args, options);
  if (positionals.length > 0) throw usageError(`Did not expect: ${positionals.join(", ")}.`);
  return values;
}

/** `misuse` makes the error for an unknown option, or for one that lacks its value. */
export function parseArguments<O extends Options>(
  args: string[],
  options: O,
  misuse: (problem: string) => ReviewError = usageError,
): Parsed<O> {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    // Node's message goes on with advice that does not fit our commands.
    throw misuse(`${messageOf(error).split(/\.\s/)[0]}.`);
  }
}

/** The options among another program's arguments, as typed: `-am text` gives `-a` and `-m`. */
export function optionNamesIn(args: string[], known: Options): string[] {
  const { tokens } = parseArgs({ args, options: known, strict: false, tokens: true });
  return tokens.flatMap((token) => (token.kind === "option" ? token.rawName : []));
}
