import type { Next } from "../../src/agentReviews/engine/policy";
import { programName } from "../../src/reviews/agent/commands";
import { quoteWord } from "../../src/reviews/agent/quoting";

/** One step of a review, as it is typed in any shell. */
export function commandLine(protocol: string, words: NonNullable<Next["run"]>): string {
  const quoted = words.map((word) =>
    typeof word !== "string"
      ? `<${word.placeholder}>`
      : /^--[\w-]*$/.test(word)
        ? word
        : quoteWord(word),
  );
  return [programName(), protocol, ...quoted].join(" ");
}
