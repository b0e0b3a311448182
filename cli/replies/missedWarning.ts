import type { MissedEdit } from "../../src/contract/panel/rounds";
import { VERDICTS } from "../../src/feedback/labels";

const MAX_QUOTED_EDITS = 10;

export interface MissedWarning {
  edits_not_applied: string[];
  warning: string;
}

/** Tells an agent that says it is done which of the person's edits it has left out. */
export function missedWarning(missed: MissedEdit[]): MissedWarning | undefined {
  if (missed.length === 0) return undefined;
  const lines = missed.slice(-MAX_QUOTED_EDITS).map(({ id, verdict, file, line, after }) => {
    const wanted = after ? `should read ${JSON.stringify(after)}` : "should be gone";
    // A newer host may give a verdict that this version has no words for.
    const why = Object.hasOwn(VERDICTS, verdict) ? VERDICTS[verdict].toLowerCase() : verdict;
    return `${id} (${why}) at ${file}${line ? `:${line}` : ""} ${wanted}.`;
  });
  return {
    edits_not_applied: missed.map(({ id }) => id),
    warning: `These edits of the user's are not in the file as they typed them. Make each verbatim: ${lines.join(" ")}`,
  };
}
