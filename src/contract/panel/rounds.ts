/** What became of feedback that was sent. */
import type { UnaskedChange } from "../agent/account";
import type { Wording } from "../edits";
import type { Subject } from "../places";
import type { Reply, SentEdit } from "../stored/storedReview";

/** Whether the file now has an edit that was sent to the agent. */
export type Verdict =
  "applied" | "reworded" | "not-applied" | "undone" | "superseded" | "commented" | "unchecked";

/** What has happened to the text that a sent comment is about. */
export type Outcome =
  "changed" | "moved" | "nearby" | "restyled" | "unchanged" | "removed" | "unchecked";

export interface BeforeAndAfter {
  before: string;
  after: string;
}

/** The agent's word on an item. */
export type ReplyView = Pick<Reply, "as" | "text">;

/** Where something is written, and on which page it shows. */
interface Place {
  id: string;
  file: string;
  line: number | null;
  sourceName?: string;
  notebookCell?: number;
}

interface PastItem extends Place {
  subject: Subject;
  /** The part of the round summary that it belongs in. It is judged from the files. */
  standing: "not-done" | "answered" | "done";
  /** Whether the summary lists it: it is from the last round, or it is still open. */
  inSummary: boolean;
  /** What the person has done about it. */
  settled?: "resent" | "dismissed" | "followed";
  reply?: ReplyView;
}

/** A change that no comment or edit accounts for. */
export interface UnaskedView extends Place, BeforeAndAfter {
  kind: UnaskedChange["kind"];
  /** In how many places there is numbering or formatting. */
  places: number;
  canRevert: boolean;
  settled?: "accepted" | "reverted";
  /** The unsent edit that reverts it. */
  revertId?: string;
}

export interface PastComment extends PastItem {
  feedback: string;
  images: string[];
  isQuestion: boolean;
  /** What was changed for it. `name` is set for another file, and a file that is new has only that. */
  changes: (BeforeAndAfter & { name?: string })[];
  then: string;
  now: string | null;
  outcome: Outcome;
}

export interface PastEdit extends PastItem, Omit<Wording, "lead"> {
  verdict: Verdict;
  /** The file has its words, but in another place, nesting or formatting. */
  isMisshapen?: boolean;
  /** For a block that is new or was moved, the first words of those around it. */
  neighbours?: SentEdit["neighbours"];
  /** What the file says instead of `after`. */
  instead?: string;
}

/** A batch that the agent has acknowledged. */
export interface RoundView {
  id: string;
  round: number;
  sentAt: string;
  note: string;
  images: string[];
  /** It was still with the agent when the last acknowledged batch was sent, or is that batch. */
  isLatest: boolean;
  comments: PastComment[];
  edits: PastEdit[];
  /** Those that the summary lists. */
  unasked: UnaskedView[];
}

/** All that is worked out by comparing the files with earlier versions of them. */
export interface Retrospect {
  /** Newest first. */
  rounds: RoundView[];
  approval: { id: string; approvedAt: string; isStale: boolean } | null;
}

/** An edit whose wording is not in the file, as an agent is told of it. */
export interface MissedEdit {
  id: string;
  batch_id: string;
  verdict: Verdict;
  file: string;
  line: number | null;
  after: string;
  /** What it does besides changing words, in plain sentences. */
  structure?: string[];
  /** Whether the words themselves are as they should be. */
  hasWords?: boolean;
}
