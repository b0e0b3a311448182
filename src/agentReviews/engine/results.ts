/** Parses a reviewer's reply. It is only data: nothing in it is ever run or obeyed. */
import { stripVTControlCharacters } from "node:util";
import * as z from "zod/mini";
import { FailedReply, refuseAdmittedFailure } from "./failures";
import { Refusal } from "./policy";
import { splitReply } from "./replyJson";

export const MAX_FINDINGS = 500;

const FAILED = /^(fail|error|incomplete|abort|block|skip|timed?.?out)/i;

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
