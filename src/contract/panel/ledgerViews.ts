/** An agent-run review as the panel and the editor show it. All of its text is a reviewer's. */
import type { LineRange } from "../agent/batch";
import type { Placement } from "../places";
import type { ProtocolName } from "../protocols";
import type { Isolation } from "../stored/ledger";

export interface Choice {
  action: string;
  label: string;
  /** The prompt for words that must come with it. */
  asks?: string;
  /** What it will overwrite or end, to be confirmed first. */
  warning?: string;
  /** It writes outside the review's ledger, so it cannot be undone. */
  isFinal?: boolean;
}

/** Something that only a person may do. */
export interface Decision {
  id: string;
  question: string;
  /** The review cannot go on without it. */
  waiting: boolean;
  finding?: string;
  choices: Choice[];
}

export type Weight = "error" | "warning" | "note";

/** What a person did about a finding of a review that they asked for. */
export type Handling = "dismissed" | "adopted";

export interface ReviewerView {
  name: string;
  /** A `silent` one was asked by a person and has not reported, and this host is not running it. */
  status: "pending" | "ran" | "not-run" | "silent";
  /** Why it did not run. */
  why?: string;
  /** Known only if doc-review ran it. */
  model?: string;
}

export interface IsolationView {
  level: Isolation;
  /** doc-review enforced it. Otherwise the agent only claimed it. */
  isSeen: boolean;
  /** Why it is not full. */
  gaps: string[];
}

export interface FindingView {
  id: string;
  reviewer: string;
  severity?: string;
  weight: Weight;
  state: string;
  /** It still calls for something. */
  active: boolean;
  handled?: Handling;
  location: string;
  claim: string;
  evidence: string;
  suggestion: string;
  history: string[];
  file: string | null;
  /** Null when its location names nothing that is in the file. */
  range: LineRange | null;
  /** Null when it is not on the page on screen. */
  placement: Placement | null;
}

export interface LedgerView {
  id: string;
  protocol: ProtocolName;
  title: string;
  /** Set when a person asked for it, and no agent has a part in it. `name` is its kind. */
  asked?: { name: string; isRunning: boolean };
  revision: number;
  state: string;
  outcome: "passed" | "agent" | "person" | "ended";
  /** It had passed, for content that has changed since. */
  stale: boolean;
  reason: string;
  /** Short facts, such as the mode or the budget. */
  summary: string[];
  round: number;
  isolation?: IsolationView;
  reviewers: ReviewerView[];
  decisions: Decision[];
  /** The label of the person's last choice, while that can be undone. */
  undoable?: string;
  findings: FindingView[];
}
