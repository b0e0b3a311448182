/** Reads the file in which the author answers many findings. */
import * as z from "zod/mini";
import { messageOf } from "../../common/errors";
import { ensure, Refusal } from "../engine/policy";
import { describeIssue, oneOf, optionalText, requiredText } from "../engine/results";
import { ANSWERS, RESOLUTIONS } from "./answers";
import type { Batch, Treatment } from "./batch";

export const ANSWERS_FORMAT =
  'The file is a JSON list such as [{"finding": "<id>", "as": "fix", "applied": true}]. ' +
  `"as" is ${ANSWERS.join("|")}, and all but fix need "why". A contest also needs "evidence", as path:line. ` +
  '"applied" says that the fix is already made. ' +
  'To link a finding, give the other id as "duplicate_of", "repeats" or "churn_of" in place of "as".';

const entry = z.strictObject({
  finding: z.union([requiredText, z.array(requiredText).check(z.minLength(1))]),
  duplicate_of: optionalText,
  repeats: optionalText,
  churn_of: optionalText,
  as: z.nullish(oneOf(...ANSWERS)),
  resolve: z.nullish(oneOf(...RESOLUTIONS)),
  applied: z.nullish(z.boolean()),
  why: optionalText,
  evidence: optionalText,
});

export function readAnswers(text: string): Batch {
  const treatments: Treatment[] = [];
  const malformed = new Map<string, Refusal>();
  for (const [index, given] of entriesIn(text).entries()) {
    try {
      treatments.push(...treatmentsOf(given));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { finding } = Object(given) as { finding?: unknown };
      malformed.set(
        `Entry ${index + 1}${typeof finding === "string" ? ` (${finding})` : ""}`,
        error,
      );
    }
  }
  return { treatments, malformed };
}

function entriesIn(text: string): unknown[] {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new Refusal("GF5", `The answers are not JSON: ${messageOf(error)}. ${ANSWERS_FORMAT}`);
  }
  ensure(Array.isArray(json) && json.length > 0, "GF5", `No answers are listed. ${ANSWERS_FORMAT}`);
  return json;
}

function treatmentsOf(given: unknown): Treatment[] {
  const { data, error } = entry.safeParse(given, { reportInput: true });
  if (error) {
    const problems = error.issues.map((issue) =>
      issue.code === "unrecognized_keys"
        ? `there is no field ${issue.keys.join(" or ")}`
        : describeIssue(issue, "it"),
    );
    throw new Refusal("GF5", `It is malformed: ${problems.join("; ")}.`);
  }
  const { duplicate_of, repeats, churn_of, as, resolve, applied, why, evidence } = data;
  ensure(
    duplicate_of || repeats || churn_of || as || resolve || applied,
    "GF5",
    "It needs one of as, duplicate_of, repeats, churn_of, resolve and applied.",
  );
  return [data.finding].flat().map((finding) => ({
    finding,
    links: {
      "duplicate-of": duplicate_of || undefined,
      repeats: repeats || undefined,
      "churn-of": churn_of || undefined,
    },
    as: as ?? undefined,
    resolve: resolve ?? undefined,
    applied: applied ?? undefined,
    why: why || undefined,
    evidence: evidence || undefined,
  }));
}
