/** Parses a reviewer's reply. It is only data: nothing in it is ever run or obeyed. */
import * as z from "zod/mini";
import { messageOf } from "../../common/errors";
import { Refusal } from "./policy";

export const MAX_FINDINGS = 500;

const FENCED = /^ {0,3}(`{3,}|~{3,})[^\n]*\n([^]*?)\n {0,3}\1[ \t\r]*$/gm;

export const requiredText = z.string().check(z.trim(), z.minLength(1));

/** For an optional field, models write a string, a list, null or nothing. All become a string. */
export const optionalText = z.pipe(
  z.nullish(z.union([z.string(), z.array(z.string())])),
  z.transform((given) => [given ?? []].flat().join("\n").trim()),
);

/** One of some names, in any letter case. */
export function oneOf<const Name extends string>(...names: Name[]): z.ZodMiniType<Name> {
  const fold = (given: unknown): unknown =>
    names.find((name) => name.toLowerCase() === String(given).trim().toLowerCase()) ?? given;
  return z.pipe(z.transform(fold), z.enum(names));
}

export function listOf<Item>(item: z.ZodMiniType<Item>): z.ZodMiniType<Item[]> {
  return z.array(item).check(z.maxLength(MAX_FINDINGS));
}

export function parseResult<Value>(
  text: string,
  schema: z.ZodMiniType<Value>,
  rule: string,
): Value {
  const json = jsonIn(text, rule);
  const parsed = schema.safeParse(json, { reportInput: true });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.slice(0, 5).map(describe);
  throw new Refusal(rule, `The result is malformed: ${problems.join("; ")}.`);
}

/** The JSON may be bare, in a code fence, or in the middle of prose. */
function jsonIn(text: string, rule: string): unknown {
  const blocks = Array.from(text.matchAll(FENCED), (match) => match[2] ?? "").filter((block) =>
    /^\s*\{/.test(block),
  );
  const isBare = /^\s*[{[]/.test(text);
  if (!isBare && blocks.length > 1) {
    throw new Refusal(rule, `The result has ${blocks.length} blocks of JSON, and must have one.`);
  }
  try {
    return JSON.parse(
      (isBare ? undefined : blocks[0]) ?? /^\s*\[[^]*|\{[^]*\}/.exec(text)?.[0] ?? text,
    );
  } catch (error) {
    throw new Refusal(
      rule,
      `The result is not JSON, bare or in a code fence: ${messageOf(error)}.`,
    );
  }
}

function describe(issue: z.core.$ZodIssue): string {
  const path = issue.path.map((part) =>
    typeof part === "number" ? `[${part}]` : `.${String(part)}`,
  );
  const field = path.join("").replace(/^\./, "") || "the result";
  if (issue.code === "invalid_value")
    return `${field} must be one of ${issue.values.map(String).join(", ")}`;
  if (issue.input === undefined || issue.input === null) return `${field} is missing`;
  if (issue.code === "invalid_type") return `${field} must be of type ${issue.expected}`;
  if (issue.code === "too_big") return `${field} has more than the limit of ${issue.maximum} items`;
  return `${field} ${issue.code === "too_small" ? "is empty" : "is not valid"}`;
}
