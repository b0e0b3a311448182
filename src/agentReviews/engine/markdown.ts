/** Helpers for writing reviewers' prompts and reports in Markdown. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fenceAround } from "../../common/fence";
import { isolationOf, shownReviewers } from "./basis";
import type { Standing } from "./policy";
import type { Finding, Round } from "./review";

/** Most texts need no change, and one test is much quicker than the replacements. */
const ALREADY_PLAIN = /^(?!.*(?: {2}|:\/\/| $))[a-z][a-z\d ,.:;?!()'"/-]*$/i;

type Part = string | false | undefined;

/** Reads a file of one of our skills. `skills` is the folder that holds them. */
export function readSkillFile(skills: string, ...path: string[]): string {
  return readFileSync(join(skills, ...path), "utf8").trim();
}

/** Makes one line of plain text, so that what a reviewer or a person wrote never becomes markup. */
export function plainText(text: string): string {
  if (ALREADY_PLAIN.test(text)) return text;
  return text
    .replace(/\s+/g, " ")
    .trim()
    .replace(
      /[\\`*[\]<&|~$]|(?<![a-z\d])_|_(?![a-z\d])|^[#>+=-]|(?<=^\d+)[.)]|:(?=\/\/)/gi,
      "\\$&",
    );
}

export function fenced(text: string, language = "text"): string {
  const fence = fenceAround(text);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** Lists paths in a code block, where they need no escaping and can be copied as they are. */
export function paths(files: readonly string[]): string {
  return files.length > 0 ? fenced(files.join("\n")) : "";
}

export function bullets(items: readonly Part[]): string {
  return items.flatMap((item) => (item ? `- ${item.replaceAll("\n", "\n  ")}` : [])).join("\n");
}

/** Returns an empty string when there is no content. */
export function section(title: string, ...content: Part[]): string {
  const body = content.filter(Boolean).join("\n\n");
  return body && `## ${title}\n\n${body}`;
}

export function page(...parts: Part[]): string {
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

export function historyOf({ history }: Finding): string[] {
  return history.map(({ by, how, link, why, evidence }) =>
    [
      `${by === "person" ? "Person" : "Agent"}: ${how}${link ? ` ${link}` : ""}.`,
      why,
      evidence && `Evidence: ${evidence}`,
    ]
      .filter(Boolean)
      .join(" "),
  );
}

export function findingList(findings: readonly Finding[]): string {
  return bullets(
    findings.map((finding) => {
      const { id, severity, state, location, claim, evidence, suggestion } = finding;
      const head = `**${plainText(id)}** (${[severity, state].filter(Boolean).join(", ")})${location && ` at ${plainText(location)}`}: ${plainText(claim)}`;
      const more = [
        evidence && `Evidence: ${evidence}`,
        suggestion && `Suggestion: ${suggestion}`,
        ...historyOf(finding),
      ];
      return [head, bullets(more.map(plainText))].filter(Boolean).join("\n");
    }),
  );
}

export function reviewersOf(round: Round): string {
  const each = shownReviewers(round).map(({ name, status, why, run, details }) => {
    const how = run ? `, in ${run.agent} on ${run.model}` : details.bound === false && ", unbound";
    return plainText(`${name} (${status}${why ? `: ${why}` : how || ""})`);
  });
  const { level, isSeen } = isolationOf(round);
  const gaps = new Set(round.reviewers.flatMap(({ run }) => run?.gaps ?? []));
  return [
    `Reviewers: ${each.join(", ")}.`,
    `Isolation: ${level}, ${isSeen ? "enforced by doc-review" : "as claimed"}.`,
    ...[...gaps].map(plainText),
  ].join(" ");
}

export function verdictOf({ state, reason, decisions = [] }: Standing): string {
  const waiting = decisions.filter((decision) => decision.waiting);
  return page(
    `**Verdict: ${state}.** ${plainText(reason)}`,
    section("Waiting for a person", bullets(waiting.map(({ question }) => plainText(question)))),
  ).trimEnd();
}
