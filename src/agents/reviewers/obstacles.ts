/** Names why an agent gave no reply, from its own words, and says what the user can do. */
import { stripVTControlCharacters } from "node:util";
import type { Cause, Obstacle } from "../../agentReviews/engine/runs";

const KEPT_WORDS = 300;

/** The first that matches counts: a rate limit's message may suggest another way to sign in. */
const SIGNS: [Cause, RegExp][] = [
  ["outdated-cli", /unknown (option|argument)|unexpected argument/i],
  ["rate-limit", /\b429\b|rate.?limit|too many requests|quota|(usage|your) limit|credit balance/i],
  ["too-large", /\b413\b|too (long|large)|context.(window|length)|exceeds the max/i],
  ["sign-in", /\b40[13]\b|\b(log|sign)(ged|ed)?.?in\b|authenticat|auth method|api.key/i],
];

export function obstacleIn(words: string, title: string, signIn: string): Obstacle {
  const said = stripVTControlCharacters(words).replace(/\s+/g, " ").trim();
  const [cause = "failed"] = SIGNS.find(([, sign]) => sign.test(said)) ?? [];
  const sentences: Partial<Record<Cause, string>> = {
    "outdated-cli": `${title} lacks an option that isolates a reviewer. Update it.`,
    "rate-limit": `${title} has reached a rate or usage limit. Wait, or use another agent.`,
    "too-large": `The input is too large for the model of ${title}. Review less at once, or name another --model.`,
    "sign-in": `${title} is not signed in. To sign in, run ${signIn} in a terminal.`,
  };
  const quoted = said ? ` It says: ${said.slice(0, KEPT_WORDS)}` : "";
  return { cause, why: (sentences[cause] ?? `${title} failed.`) + quoted };
}
