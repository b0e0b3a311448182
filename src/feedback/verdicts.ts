import type { Verdict } from "../contract/panel/rounds";

/** Whether the file lacks the person's wording, so that the agent should be told. */
export function isMissed(verdict: Verdict): boolean {
  return verdict === "reworded" || verdict === "not-applied" || verdict === "undone";
}
