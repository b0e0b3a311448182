import type { MissedEdit } from "../../src/contract/panel/rounds";
import { verdictOfEdit, VERDICTS } from "../../src/feedback/labels";

const MAX_QUOTED_EDITS = 10;

export interface MissedWarning {
  edits_not_applied: string[];
  warning: string;
}

/** Tells an agent that says it is done which of the person's edits it has left out. */
export function missedWarning(missed: MissedEdit[]): MissedWarning | undefined {
  if (missed.length === 0) return undefined;
  const lines = missed.slice(-MAX_QUOTED_EDITS).map((edit) => {
    const { id, verdict, file, line } = edit;
    // A newer host may give a verdict that this version has no words for.
    const isKnown = Object.hasOwn(VERDICTS, verdict);
    const why = isKnown
      ? verdictOfEdit({ verdict, isMisshapen: edit.hasWords }).toLowerCase()
      : verdict;
    return `${id} (${why}) at ${file}${line ? `:${line}` : ""} ${wantedOf(edit)}.`;
  });
  return {
    edits_not_applied: missed.map(({ id }) => id),
    warning: `These edits of the user's are not in the file as they typed them. Make each verbatim: ${lines.join(" ")}`,
  };
}

function wantedOf({ after, structure, hasWords }: MissedEdit): string {
  const words = after ? `should read ${JSON.stringify(after)}` : "should be gone";
  if (!structure) return words;
  const steps = `needs this: ${structure.join("; ")}`;
  return hasWords ? steps : `${words}, and ${steps}`;
}
