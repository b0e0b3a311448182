export type AgentState =
  | { state: "listening" | "not-listening" }
  /** `since` is an ISO time. */
  | { state: "working"; since: string };
