/** What became of feedback that was sent. */
import type { Wording } from "../edits";

/** Whether the file now has an edit that was sent to the agent. */
export type Verdict =
  "applied" | "reworded" | "not-applied" | "undone" | "superseded" | "commented" | "unchecked";

/** What has happened to the text that a sent comment is about. */
export type Outcome =
  "changed" | "moved" | "nearby" | "restyled" | "unchanged" | "removed" | "unchecked";

interface PastItem {
  id: string;
  /** The page that it was made on. */
  file: string;
  line: number | null;
  sourceName?: string;
  /** The person has sent it again, or has let it go. */
  settled?: "resent" | "dismissed";
}

export interface PastComment extends PastItem {
  feedback: string;
  then: string;
  now: string | null;
  outcome: Outcome;
}

export interface PastEdit extends PastItem, Pick<Wording, "kind" | "before" | "after" | "html"> {
  verdict: Verdict;
  /** What the file says instead of `after`. */
  instead?: string;
}

/** A batch that the agent has acknowledged. */
export interface RoundView {
  id: string;
  round: number;
  sentAt: string;
  note: string;
  /** The label and address of each of its pages. One that has no page has no address. */
  files: Record<string, { name: string; url: string }>;
  comments: PastComment[];
  edits: PastEdit[];
}

/** An edit whose wording is not in the file, as an agent is told of it. */
export interface MissedEdit {
  id: string;
  batch_id: string;
  verdict: Verdict;
  file: string;
  line: number | null;
  after: string;
}
