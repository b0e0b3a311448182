/** What becomes of an edit, in the words of the drawer. */
export const LANDINGS = {
  saving: "Saving…",
  saved: "Saved in the file.",
  buffer: "Made in the editor, beside your unsaved changes. It is on disk once you save.",
  markdown: "The agent will make this change in the Markdown.",
  app: "The agent will make this change in the app's source.",
  scripted: "Not saved: a script made or changed this text, so it goes to the agent.",
  stale: "Not saved: the file changed here since you made this edit.",
  unprovable: "Not saved: the file would not show what you see, so it goes to the agent.",
  unwritable: "Not saved: the file is read-only or cannot be written, so it goes to the agent.",
} as const;
export type Landing = keyof typeof LANDINGS;
