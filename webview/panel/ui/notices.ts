import { MAX_IMAGE_MB } from "../../../src/common/limits";

const USE_A_TAB =
  "To allow it, open the review in a browser tab: doc-review <file or URL> --browser";

/** The page picks a notice by name, so that its scripts cannot put their own text in the panel. */
export const NOTICES = {
  imageType: "Only PNG, JPEG, GIF and WebP images can be pasted.",
  imageSize: `That image is over the limit of ${MAX_IMAGE_MB} MB.`,
  pasteLoss:
    "Part of this could not be pasted, such as a picture, a video or a list in a table. Copy a picture by itself to paste it.",
  pasteAsLines: "Only lines of text fit here, so the rest of the structure was left out.",
  popUp: `The page tried to open a window, which the editor forbids. ${USE_A_TAB}`,
  print: `The page tried to print, which the editor forbids. ${USE_A_TAB}`,
  sentLines: "These lines are with the agent. Comment on them, or wait until it has changed them.",
  notEditable: "This file cannot be edited here. Comment on it instead.",
  commentsOnly: "This text cannot be cut here. Comment on it instead.",
  clipboard:
    "The page could not copy. In the editor it can copy only text, after a click or a key.",
};

const SHOWN_MS = 6000;

/** A message that the banner shows for a few seconds. */
export class Notices {
  current: string | null = null;

  constructor(private readonly changed: () => void) {}

  show(notice: string): void {
    setTimeout(() => this.current === notice && this.set(null), SHOWN_MS);
    this.set(notice);
  }

  private set(notice: string | null): void {
    this.current = notice;
    this.changed();
  }
}
