import { randomId } from "../../../src/common/ids";
import type { Commenting } from "../comments/commenting";
import type { MissingComments } from "../comments/missingComments";
import type { Screenshots } from "../comments/screenshots";
import type { ReviewClient } from "../connection/reviewClient";
import type { Editing } from "../edits/editing";

const SCREENSHOT_WAIT_MS = 50;

export interface BatchSources {
  client: ReviewClient;
  commenting: Commenting;
  missingComments: MissingComments;
  screenshots: Screenshots;
  editing: Editing;
}

/** Sends the unsent comments, edits and note to the agent. */
export function sendBatch(sources: BatchSources): void {
  const { client, commenting, missingComments, screenshots, editing } = sources;
  if (screenshots.areBeingSaved)
    return void setTimeout(() => sendBatch(sources), SCREENSHOT_WAIT_MS);
  // A user who presses Send with a comment still open wants that comment sent too.
  commenting.save();
  client.change({
    type: "send",
    batchId: randomId("b"),
    offPage: [...missingComments.ids],
    held: editing.heldBack,
  });
  editing.lockSentEdits();
}
