import { resolve } from "node:path";
import type { ReviewError } from "../../src/common/errors";
import { decodeInput, readInputBytes } from "../input";
import type { Caller } from "./caller";
import { misuse, parametersOf, type Given } from "./usageLine";

/** The arguments of one step of a review, checked against its usage line. */
export class Call {
  /** What follows `--`, for a command that passes it on to another program. */
  readonly rest: string[];
  private readonly values = new Map<string, string[]>();
  private readonly texts?: Map<string, string>;

  constructor(
    private readonly usage: string,
    { values, texts, rest }: Given,
    readonly caller: Caller,
  ) {
    [this.rest, this.texts] = [rest, texts];
    for (const { name, kind, required, repeats } of parametersOf(usage)) {
      const given = values.get(name) ?? [];
      const label = kind === "positional" ? `<${name}>` : `--${name}`;
      if (required && !given[0]?.trim()) throw this.misuse(`${label} is missing.`);
      if (given.length > 1 && !repeats) throw this.misuse(`${label} is given twice.`);
      this.values.set(name, given);
    }
  }

  /**
   * Identifies this command, so that a repeat is noticed. It leaves out what may differ in a retry.
   */
  get request(): unknown {
    return [
      this.usage,
      [...this.values].filter(([name]) => !["revision", "file", "round"].includes(name)),
    ];
  }

  /** The same arguments as a call of another verb, with values for the options that they lack. */
  as(usage: string, defaults: Record<string, string | undefined> = {}): Call {
    const values = new Map([...this.values].filter(([name]) => name !== "revision"));
    for (const [name, value] of Object.entries(defaults))
      if (value !== undefined && !this.flag(name)) values.set(name, [value]);
    return new Call(usage, { values, texts: this.texts, rest: [] }, this.caller);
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

  /** The content of the file that an option names. On the command line, `-` is standard input. */
  bytes(name: string): Buffer {
    const inline = this.texts?.get(name);
    if (inline !== undefined) return Buffer.from(inline);
    const { cwd, limits } = this.caller;
    const typed = this.text(name);
    const path = typed === "-" && !limits ? typed : resolve(cwd, typed);
    limits?.checkPath(path);
    return readInputBytes(path, `--${name}`);
  }

  content(name: string): string {
    return decodeInput(this.bytes(name), `--${name}`);
  }

  misuse(problem: string): ReviewError {
    return misuse(this.usage, problem);
  }
}
