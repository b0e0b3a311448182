/** Parses a reviewer's reply. It is only data: nothing in it is ever run or obeyed. */
import { stripVTControlCharacters } from "node:util";
import * as z from "zod/mini";
import { FailedReply, refuseAdmittedFailure } from "./failures";
import { Refusal } from "./policy";
import { splitReply } from "./replyJson";

export const MAX_FINDINGS = 500;

const FAILED = /^(fail|error|incomplete|abort|block|skip|timed?.?out)/i;

// Each of these is one transform. As chains of schemas, they took a tenth of a large `submit`.

export const requiredText = z.transform((input: unknown, { issues }): string => {
  const text = typeof input === "string" ? input.trim() : undefined;
  if (text === undefined) issues.push({ code: "invalid_type", expected: "string", input });
  else if (!text) issues.push({ code: "too_small", origin: "string", minimum: 1, input });
  return text ?? "";
});

/** For an optional field, models write a string, a list, null or nothing. All become a string. */
export const optionalText = z.transform((input: unknown, { issues }): string => {
  if (typeof input === "string") return input.trim();
  if (input === undefined || input === null) return "";
  if (Array.isArray(input) && input.every((each) => typeof each === "string"))
    return input.join("\n").trim();
  issues.push({ code: "custom", input });
  return "";
});

/** One of some names, in any letter case. */
export function oneOf<const Name extends string>(...names: Name[]): z.ZodMiniType<Name> {
  const byFolded = new Map(names.map((name) => [name.toLowerCase(), name]));
  return z.transform((input: unknown, { issues }) => {
    const name = byFolded.get(String(input).trim().toLowerCase());
    if (name === undefined) issues.push({ code: "invalid_value", values: names, input });
    return name ?? z.NEVER;
  });
}

export function listOf<Item>(item: z.ZodMiniType<Item>): z.ZodMiniType<Item[]> {
  return z.array(item).check(z.maxLength(MAX_FINDINGS));
}

/** With `readsStatus`, the schema has a field in which the reviewer says that it failed. */
export function parseResult<Value>(
  text: string,
  schema: z.ZodMiniType<Value>,
  rule: string,
  { readsStatus = false } = {},
): Value {
  if (!text.trim()) throw new FailedReply(rule, "The reply is empty.");
  const { json, prose } = splitReply(stripVTControlCharacters(text), rule);
  const { status, error, reason, findings, results } = Object(json) as Record<string, unknown>;
  const saysFailed = typeof status === "string" && FAILED.test(status.trim());
  if (saysFailed ? !readsStatus : error) {
    const said = JSON.stringify([error, reason, status].find(Boolean)).slice(0, 200);
    throw new FailedReply(rule, `The reviewer did not finish. It says: ${said}.`);
  }
  const reportsNothing = [findings ?? [], results ?? []].flat().length === 0;
  if (reportsNothing && !saysFailed) refuseAdmittedFailure(prose, rule);
  if (json === undefined)
    throw new Refusal(rule, "The result is not JSON, bare or in a code fence: it has no object.");
  const parsed = schema.safeParse(json, { reportInput: true });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.slice(0, 5).map((issue) => describeIssue(issue));
  throw new Refusal(rule, `The result is malformed: ${problems.join("; ")}.`);
}

export function describeIssue(issue: z.core.$ZodIssue, whole = "the result"): string {
  const path = issue.path.map((part) =>
    typeof part === "number" ? `[${part}]` : `.${String(part)}`,
  );
  const field = path.join("").replace(/^\./, "") || whole;
  if (issue.code === "invalid_value")
    return `${field} must be one of ${issue.values.map(String).join(", ")}`;
  if (issue.input === undefined || issue.input === null) return `${field} is missing`;
  if (issue.code === "invalid_type") return `${field} must be of type ${issue.expected}`;
  if (issue.code === "too_big") return `${field} has more than the limit of ${issue.maximum} items`;
  return `${field} ${issue.code === "too_small" ? "is empty" : "is not valid"}`;
}
