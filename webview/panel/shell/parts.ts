import type { Layout } from "../../../src/contract/page/pageLayout";
import type { Asking } from "../asking/asking";
import type { Commenting } from "../comments/commenting";
import type { MissingComments } from "../comments/missingComments";
import type { Screenshots } from "../comments/screenshots";
import type { ReviewClient } from "../connection/reviewClient";
import type { DrawerState } from "../drawer/drawerState";
import type { Editing } from "../edits/editing";
import type { Formatting } from "../edits/formatting";
import type { Files } from "../files/files";
import type { Decisions } from "../findings/decisions";
import type { Findings } from "../findings/findings";
import type { Finishing } from "../finishing/finishing";
import type { PageControls } from "../overlay/pageControls";
import type { KeyCatcher } from "../page/keyCatcher";
import type { PageFrame } from "../page/pageFrame";
import type { PageHistory } from "../page/pageHistory";
import type { PageWidth } from "../page/pageWidth";
import type { Stage } from "../page/stage";
import type { Find } from "../reading/find";
import type { Outline } from "../reading/outline";
import type { Changes } from "../rounds/changes";
import type { Rounds } from "../rounds/rounds";
import type { Focus } from "../ui/focus";
import type { Notices } from "../ui/notices";
import type { Watched } from "../ui/watched";
import type { ItemNavigator } from "./itemNavigator";

/** All of the panel's state. Only the shell sees the whole; a feature is given the parts it needs. */
export interface Parts {
  inEditor: boolean;
  client: ReviewClient;
  notices: Notices;
  focus: Focus;
  drawer: DrawerState;
  links: ItemNavigator;

  stage: Stage;
  frame: PageFrame;
  /** Where the page's selection and current block are on the stage. It changes with every scroll. */
  layout: Watched<Layout | null>;
  pageWidth: PageWidth;
  pageHistory: PageHistory;
  pageControls: PageControls;
  keyCatcher: KeyCatcher;
  outline: Outline;
  find: Find;

  commenting: Commenting;
  missingComments: MissingComments;
  screenshots: Screenshots;
  editing: Editing;
  formatting: Formatting;
  rounds: Rounds;
  finishing: Finishing;
  changes: Changes;
  files: Files;
  findings: Findings;
  decisions: Decisions;
  asking: Asking;

  /** Brings the reviewed page up to date with the state, and then draws the panel. */
  update: () => void;
}
