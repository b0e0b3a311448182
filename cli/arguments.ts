import { parseArgs, type ParseArgsConfig } from "node:util";
import { messageOf, ReviewError } from "../src/contract/errors";
import { canonicalTarget } from "../src/review/target";

type Options = NonNullable<ParseArgsConfig["options"]>;
type Parsed<O extends Options> = ReturnType<
  typeof parseArgs<{ options: O; allowPositionals: true }>
>;

export interface Invocation<O extends Options> {
  /** The target as the caller wrote it, for the commands that we suggest. */
  typed: string;
  target: string;
  flags: Parsed<O>["values"];
}

export function usageError(problem: string): ReviewError {
  return new ReviewError("usage", `${problem} See doc-review --help.`);
}

/** The arguments of a command that takes one target. */
export function parseInvocation<O extends Options>(args: string[], options: O): Invocation<O> {
  let parsed: Parsed<O>;
  try {
    parsed = parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw usageError(`${messageOf(error).split(/\.\s/)[0]}.`);
  }
  const [typed, ...extra] = parsed.positionals;
  if (!typed) throw usageError("Name the file or URL that is under review.");
  if (extra.length > 0) {
    const given = parsed.positionals.join(", ");
    throw usageError(`Expected one file but got: ${given}. Put a name with spaces in quotes.`);
  }
  return { typed, target: canonicalTarget(typed), flags: parsed.values };
}
