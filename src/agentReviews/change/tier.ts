/**
 * Decides how closely a change is reviewed: its tier. This follows from the changed files alone, so
 * an agent cannot choose an easier review.
 */
import { posix } from "node:path";
import { ABSENT, type ChangedFile } from "./diff";

/** A lens is a reviewer that looks for one kind of problem. The most important comes first. */
const LENSES = ["risk", "resilience", "reliability", "readability"];

interface Tiered {
  tier: "low" | "standard" | "high";
  lenses: string[];
  reasons: string[];
}

const HIGH_LINES = 400;
const SENSITIVE =
  / (auth[nz]?|oauth|authentication|authori[sz]ation|security|(?:update|payment|permission|secret|credential|token|password|shell)s?|process(?:es)?|data loss|data exposure) /;
const SHELL_SCRIPT = /\.(sh|bash|zsh|ksh|fish|ps1|bat|cmd)$/i;

const DOCUMENTATION =
  /\.(md|markdown|txt|rst|adoc)$|(^|\/)(readme|licen[cs]e|changelog|notice|authors)$/i;
const INSTRUCTS_AGENTS =
  /(^|\/)(agents?|claude|gemini|skill|copilot-instructions)(\.local)?\.md$| (prompts?|instructions) |(^|\/)(\.[^/]+|skills|agents|openspec)\//i;
const CONFIGURES =
  /(^|\/)(requirements[^/]*|constraints|cmakelists|robots|runtime)\.txt$|(^|\/)(requirements|config|configs)\//i;

const MANIFEST =
  /(^|\/)(package(-lock)?\.json|pnpm-lock\.yaml|[^/]*\.lock|go\.(mod|sum)|cargo\.toml|pyproject\.toml|setup\.(py|cfg)|requirements[^/]*\.txt|pipfile|gemfile|pom\.xml|build\.gradle(\.kts)?|composer\.json|[^/]*\.csproj|\.env[^/]*|[^/]*\.env|[^/]*\.rego)$/i;

const STANDARD_LENSES: [lens: string, what: string, matches: (path: string) => boolean][] = [
  [
    "risk",
    "dependencies, environment or policy",
    (path) => MANIFEST.test(path) || / (env|environment|policy|policies) /.test(wordsOf(path)),
  ],
  [
    "resilience",
    "operations",
    (path) =>
      / (deploy(ment)?s?|infra(structure)?|ops|migrations?|rollback|recovery) /.test(
        wordsOf(posix.dirname(path)),
      ),
  ],
  [
    "reliability",
    "tests, runtime or an API",
    (path) => / (tests?|spec|runtime|api) /.test(wordsOf(path)),
  ],
];

export function tierOf(
  files: readonly ChangedFile[],
  lines: number,
  isScript: (file: ChangedFile) => boolean,
): Tiered {
  const paths = files.flatMap((file) => file.paths);
  const high = [
    ...(lines > HIGH_LINES ? [`${lines} lines are more than ${HIGH_LINES}`] : []),
    ...files
      .filter((file) => file.paths.some((path) => SHELL_SCRIPT.test(path)) || isScript(file))
      .map((file) => `${file.paths.at(-1)} is a shell script`),
    ...paths.flatMap(
      (path) =>
        SENSITIVE.exec(wordsOf(path))
          ?.slice(1, 2)
          .map((word) => `${path} has the word ${word}`) ?? [],
    ),
  ];
  if (high.length > 0) return { tier: "high", lenses: LENSES, reasons: high.slice(0, 10) };
  if (files.every(isPlainDocumentation))
    return { tier: "low", lenses: [], reasons: ["it is only plain documentation"] };
  for (const [lens, what, matches] of STANDARD_LENSES) {
    const path = paths.find(matches);
    if (path) return { tier: "standard", lenses: [lens], reasons: [`${path} is about ${what}`] };
  }
  return { tier: "standard", lenses: ["readability"], reasons: ["no path calls for another lens"] };
}

export function budgetFor(lines: number): number {
  return Math.min(200, Math.ceil(lines / 2));
}

function isPlainDocumentation({ paths, modes, binary }: ChangedFile): boolean {
  const isPlain = (path: string): boolean =>
    DOCUMENTATION.test(path) &&
    !CONFIGURES.test(path) &&
    ![path, wordsOf(path)].some((text) => INSTRUCTS_AGENTS.test(text));
  return (
    !binary && modes.every((mode) => mode === ABSENT || mode === "100644") && paths.every(isPlain)
  );
}

/**
 * Splits a path into words, with a space on both sides of each. A search for the word `auth` then
 * matches `authService`, but not `author`.
 */
function wordsOf(path: string): string {
  return ` ${path
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")} `;
}
