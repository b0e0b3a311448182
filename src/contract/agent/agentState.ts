export type AgentState =
  | { state: "listening" | "not-listening" }
  /** `since` is an ISO time. */
  | { state: "working"; since: string };

export const AGENT_STATE_NAMES: Record<AgentState["state"], string> = {
  listening: "Listening",
  working: "Working",
  "not-listening": "Not listening",
};
