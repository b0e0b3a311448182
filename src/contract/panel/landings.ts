/** What becomes of an edit, in the words of the drawer. */
export const LANDINGS = {
  saving: "Saving…",
  waiting: "Not saved yet: waiting for another program to finish writing the file.",
  saved: "Saved in the file.",
  buffer: "Made in the editor, beside your unsaved changes. It is on disk once you save.",
  markdown: "The agent will make this change in the Markdown.",
  app: "The agent will make this change in the app's source.",
  scripted: "Not saved: a script made or changed this text, so it goes to the agent.",
  stale: "Not saved: the file changed here since you made this edit.",
  unprovable: "Not saved: the file would not show what you see, so it goes to the agent.",
  missing:
    "Not saved: the file was written without this edit. Unless you save it, it goes to the agent.",
  lost: "Not saved any more: the file was written without this edit, so the agent is to make it.",
  unwritable: "Not saved, so it goes to the agent.",
} as const;
export type Landing = keyof typeof LANDINGS;
