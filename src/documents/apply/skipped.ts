/** An edit that cannot be made with certainty. The message is the reason that the agent reads. */
export class Skipped extends Error {}

/** Some of the changes in an edit were made, and the message names the others. */
export class PartlySkipped extends Skipped {}

export const TEXT_CHANGED = "The text at its place has changed since it was sent.";
export const UNSUPPORTED = "It changes more than apply can write. Make it by hand.";
export const UNPROVEN = "The file would not show the person's text. Make it by hand.";
