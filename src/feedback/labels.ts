/** The words that the panel, the editor and the CLI show for each state. */
import type { AgentState } from "../contract/agent/agentState";
import type { Landing } from "../contract/panel/landings";
import type { LedgerView, ReviewerView } from "../contract/panel/ledgerViews";
import type {
  Outcome,
  PastComment,
  PastEdit,
  ReplyView,
  UnaskedView,
  Verdict,
} from "../contract/panel/rounds";
import { fileTypeOf } from "../documents/formats/fileTypes";

export const AGENT_STATE_NAMES: Record<AgentState["state"], string> = {
  listening: "Listening",
  working: "Working",
  "not-listening": "Not listening",
};

const LANDINGS: Record<Landing, string> = {
  saving: "Saving…",
  waiting: "Not saved yet: waiting for another program to finish writing the file.",
  saved: "Saved in the file.",
  buffer: "Made in the editor, beside your unsaved changes. It is on disk once you save.",
  agent: "The agent will make this change in the file.",
  proposed: "Not saved, since View changes no file. Unless you save it, it goes to the agent.",
  app: "The agent will make this change in the app's source.",
  scripted: "Not saved: a script made or changed this text, so it goes to the agent.",
  stale: "Not saved: the file changed here since you made this edit.",
  unprovable: "Not saved: the file would not show what you see, so it goes to the agent.",
  missing:
    "Not saved: the file was written without this edit. Unless you save it, it goes to the agent.",
  lost: "Not saved any more: the file was written without this edit, so the agent is to make it.",
  unwritable: "Not saved, so it goes to the agent.",
};

/** Says whether an edit of a file is saved. One that is left for the agent names the file's format. */
export function landingText(landing: Landing, file: string): string {
  const format = landing === "agent" && fileTypeOf(file)?.name;
  return format ? `The agent will make this change in the ${format}.` : LANDINGS[landing];
}

export const VERDICTS: Record<Verdict, string> = {
  applied: "Applied verbatim",
  reworded: "Reworded",
  "not-applied": "Not applied",
  undone: "Undone later",
  superseded: "Edited again",
  commented: "Changed after your comment",
  unchecked: "Not checked",
};

export function verdictOfEdit({
  verdict,
  isMisshapen,
}: Pick<PastEdit, "verdict" | "isMisshapen">): string {
  return verdict === "reworded" && isMisshapen ? "Structure differs" : VERDICTS[verdict];
}

export const OUTCOMES: Record<Outcome, string> = {
  changed: "Text changed",
  moved: "Moved",
  nearby: "Changed nearby",
  restyled: "A style or script changed",
  unchanged: "Unchanged",
  removed: "Text removed",
  unchecked: "Not checked",
};

export const REPLY_NAMES: Record<ReplyView["as"], string> = {
  done: "Agent says done",
  answered: "Agent answered",
  declined: "Agent declined",
};

export function standingName({ standing, isQuestion }: PastComment): string {
  if (standing === "not-done") return isQuestion ? "Not answered" : "Not done";
  return standing === "done" ? "Done" : "Answered";
}

export function unaskedName({ kind, before, after, places }: UnaskedView): string {
  if (kind === "replaced" || kind === "deleted") return `File ${kind}`;
  if (kind === "move") return "Moved";
  if (kind === "content") return !before ? "Added" : !after ? "Removed" : "Changed";
  const name = kind === "format" ? "Formatting" : "Numbering";
  return places > 1 ? `${name}, in ${places} places` : name;
}

/** The state of an agent-run review in one word. A pass is "stale" once its files have changed. */
export function verdictName({ state, stale }: LedgerView): string {
  return stale ? "stale" : state;
}

export function ledgerName({ asked, protocol }: LedgerView): string {
  return asked?.name ?? protocol;
}

export function ledgerFacts({ round, isolation, reviewers, summary }: LedgerView): string[] {
  const basis = isolation?.isSeen ? "enforced" : "as the agent claims";
  return [
    ...(round > 0 ? [`Round ${round}`] : []),
    ...(isolation ? [`isolation ${isolation.level}, ${basis}`, ...isolation.gaps] : []),
    ...new Set(reviewers.flatMap(({ model }) => (model ? `model ${model}` : []))),
    ...summary,
  ];
}

export const REVIEWER_STATUS_NAMES: Record<ReviewerView["status"], string> = {
  pending: "pending",
  ran: "ran",
  "not-run": "did not run",
  silent: "has not reported",
};
