/** A verb's usage line is its grammar, so that the help and the parser cannot disagree. */
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { messageOf, ReviewError } from "../../src/common/errors";
import { asText, readBytes } from "../../src/agentReviews/engine/copies";

const PART = /(\[)?--([\w-]+)( <[^>]+>)?\]?(\.\.\.)?|(\[)?<([\w-]+)>\]?(\.\.\.)?/g;

/** The arguments of one command. */
export class Call {
  /** What follows `--`. */
  readonly rest: string[];
  private readonly values = new Map<string, string[]>();

  constructor(
    private readonly usage: string,
    args: string[],
  ) {
    const [grammar = "", takesRest] = usage.split(" -- ");
    const parts = Array.from(
      grammar.matchAll(PART),
      ([, optional, flag, value, repeats, optionalName, name, more]) => ({
        ...{ flag, name: flag ?? name ?? "", takesValue: Boolean(value) },
        ...{ required: !optional && !optionalName, repeats: Boolean(repeats ?? more) },
      }),
    );
    const split = takesRest && args.includes("--") ? args.indexOf("--") : args.length;
    this.rest = args.slice(split + 1);
    const options = Object.fromEntries(
      parts.flatMap(({ flag, takesValue }) =>
        flag ? [[flag, { type: takesValue ? "string" : "boolean", multiple: true } as const]] : [],
      ),
    );
    let parsed;
    try {
      parsed = parseArgs({ args: args.slice(0, split), options, allowPositionals: true });
    } catch (error) {
      throw this.misuse(`${messageOf(error).split(/\.\s/)[0]}.`);
    }
    for (const { flag, name, required, repeats } of parts) {
      const given = flag
        ? (parsed.values[flag] ?? []).map(String)
        : parsed.positionals.splice(0, repeats ? Infinity : 1);
      const label = flag ? `--${flag}` : `<${name}>`;
      if (required && !given[0]?.trim()) throw this.misuse(`${label} is missing.`);
      if (given.length > 1 && !repeats) throw this.misuse(`${label} is given twice.`);
      this.values.set(name, given);
    }
    if (parsed.positionals.length > 0)
      throw this.misuse(`Did not expect: ${parsed.positionals.join(", ")}.`);
  }

  /** All that was asked for, but not the revision that it was asked at. */
  get request(): unknown {
    return [
      this.usage,
      [...this.values].filter(([name]) => !["revision", "file", "round"].includes(name)),
    ];
  }

  list(name: string): string[] {
    return this.values.get(name) ?? [];
  }

  optional(name: string): string | undefined {
    return this.list(name)[0]?.trim() ? this.list(name)[0] : undefined;
  }

  text(name: string): string {
    return this.optional(name) ?? "";
  }

  flag(name: string): boolean {
    return this.list(name).length > 0;
  }

  number(name: string, least = 0): number | undefined {
    const given = this.optional(name);
    if (given === undefined) return undefined;
    if (/^\d{1,9}$/.test(given) && Number(given) >= least) return Number(given);
    throw this.misuse(`--${name} takes a whole number of at least ${least}, not "${given}".`);
  }

  choice<Name extends string>(name: string, names: readonly Name[]): Name | undefined {
    const given = this.optional(name);
    const chosen = names.find((each) => each === given);
    if (given === undefined || chosen) return chosen;
    throw this.misuse(`${name} takes one of ${names.join(", ")}, not "${given}".`);
  }

  requiredChoice<Name extends string>(name: string, names: readonly Name[]): Name {
    return this.choice(name, names) as Name;
  }

  /** The text of the file that a flag names. A hyphen stands for standard input. */
  content(name: string): string {
    const path = this.text(name);
    const bytes = path === "-" ? readFileSync(0) : readBytes(path);
    if (bytes) return asText(bytes);
    throw new ReviewError("not_found", `${path} is not a file. Check the path of --${name}.`);
  }

  misuse(problem: string): ReviewError {
    return new ReviewError("usage", `${problem} Usage: doc-review ${this.usage}`);
  }
}
