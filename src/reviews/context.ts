import type { StoredReview } from "../contract/stored/storedReview";
import type { Files } from "../targets/files";
import type { Pages } from "./pages";
import type { Tracker } from "./places/tracker";
import type { Versions } from "./places/versions";
import type { SavedEdits } from "./saving/savedEdits";

/** What can be asked about an open review. Code that takes this changes neither store nor file. */
export interface ReviewContext {
  readonly review: StoredReview;
  readonly files: Files;
  readonly versions: Versions;
  readonly tracker: Tracker;
  readonly saved: SavedEdits;
  readonly pages: Pages;
}
