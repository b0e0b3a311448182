import type { FirstPage } from "../../src/contract/panel/panelMessages";
import type { SavedState } from "./connection/savedState";
import type { Transport } from "./connection/transport";
import type { Stage } from "./page/stage";

/** What the panel's first script leaves for its second. */
export interface HeadStart {
  transport: Transport;
  saved: SavedState;
  stage: Stage;
  firstPage: FirstPage | null;
  /** Does nothing if the page is loading already. */
  loadFirstPage: () => void;
  /** Call once the panel is drawn and listens to its frame. */
  takeOver: () => void;
}

declare global {
  interface Window {
    headStart: HeadStart;
  }
}
