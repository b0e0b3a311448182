/** Whether an unsent edit is saved in its file, and if not, why. `LANDINGS` has the words for each. */
export type Landing =
  | "saving"
  | "waiting"
  | "saved"
  | "buffer"
  | "markdown"
  | "app"
  | "scripted"
  | "stale"
  | "unprovable"
  | "missing"
  | "lost"
  | "unwritable";
