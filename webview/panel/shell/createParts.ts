import type { Layout } from "../../../src/contract/page/pageLayout";
import type { PageCommand } from "../../../src/contract/page/pageMessages";
import { Asking } from "../asking/asking";
import { Commenting } from "../comments/commenting";
import { MissingComments } from "../comments/missingComments";
import { Screenshots } from "../comments/screenshots";
import { ReviewClient } from "../connection/reviewClient";
import type { SavedState } from "../connection/savedState";
import type { Transport } from "../connection/transport";
import { DrawerState } from "../drawer/drawerState";
import { Editing } from "../edits/editing";
import { Formatting } from "../edits/formatting";
import { Files } from "../files/files";
import { Decisions } from "../findings/decisions";
import { Findings } from "../findings/findings";
import { Finishing } from "../finishing/finishing";
import { PageControls } from "../overlay/pageControls";
import { KeyCatcher } from "../page/keyCatcher";
import { PageFrame } from "../page/pageFrame";
import { PageHistory } from "../page/pageHistory";
import { PageWidth } from "../page/pageWidth";
import { hasFrameHistory, type Stage } from "../page/stage";
import { isTrusted } from "../page/trust";
import { Find } from "../reading/find";
import { Outline } from "../reading/outline";
import { Changes } from "../rounds/changes";
import { Rounds } from "../rounds/rounds";
import { Focus } from "../ui/focus";
import { Notices } from "../ui/notices";
import { Watched } from "../ui/watched";
import { onHostMessage } from "./fromHost";
import { onNavigated, onPageMessage } from "./fromPage";
import { ItemNavigator } from "./itemNavigator";
import { setEditMode } from "./mode";
import type { Parts } from "./parts";

/** Makes the panel's state objects and connects them. They call `update` when they have changed. */
export function createParts(
  transport: Transport,
  saved: SavedState,
  stage: Stage,
  update: () => void,
): Parts {
  const { inEditor } = transport;
  const command = (made: PageCommand): void => frame.command(made);

  const client: ReviewClient = new ReviewClient(transport, saved, {
    changed: update,
    connectionChanged: (open) => {
      if (!open) return screenshots.giveUp();
      changes.askHost();
      asking.reconnected();
    },
    message: (message) => onHostMessage(parts, message),
  });
  const notices = new Notices(update);
  const focus = new Focus(stage.frame);
  const drawer = new DrawerState(saved, update);
  const layout = new Watched<Layout | null>(null);
  const pageWidth = new PageWidth(stage);
  const screenshots = new Screenshots(client, notices);
  const commenting = new Commenting(client, () => focus.toPage());
  const editing = new Editing(client, command, notices);
  const changes = new Changes(client, command, {
    turnedOn: () => setEditMode(parts, false),
    isEditing: () => editing.active,
    changed: update,
  });
  const findings = new Findings(client, (id, file) => links.scrollTo(id, file), inEditor);
  const asking = new Asking(client, update);
  const pageHistory = new PageHistory(saved, hasFrameHistory());
  const frame: PageFrame = new PageFrame(stage, inEditor, pageHistory, {
    navigated: (file) => onNavigated(parts, file),
    moved: update,
    needsAddress: (file, asSource) => client.viewing(file, asSource),
    message: (message) => isTrusted(message) && onPageMessage(parts, message),
    needsEdits: () => editing.forgetPage(),
    needsMarks: () => changes.markPage(),
    baseline: () => changes.baseline,
    findingMarks: (page) => findings.marksIn(page),
    syncEdits: (view) => editing.syncPage(view),
    isEditing: () => editing.active,
    showing: (file, revision) => client.ask({ type: "onScreen", file, revision }),
    find: (id) => client.ask({ type: "findItem", id }),
  });
  const links = new ItemNavigator(client, frame, commenting, drawer, focus, inEditor);

  const files = new Files(client, frame, commenting, update);
  const missingComments = new MissingComments(client);
  const sources = { client, commenting, missingComments, screenshots, editing, files };

  const parts: Parts = {
    inEditor,
    client,
    notices,
    focus,
    drawer,
    links,
    stage,
    frame,
    layout,
    pageWidth,
    pageHistory,
    pageControls: new PageControls(command, pageWidth, inEditor),
    keyCatcher: new KeyCatcher(command, stage.frame),
    outline: new Outline(command, saved, update),
    find: new Find(command, { changed: update, closed: () => focus.toPage() }),
    commenting,
    missingComments,
    screenshots,
    editing,
    formatting: new Formatting(command, layout, focus, update),
    rounds: new Rounds(client, commenting, editing),
    finishing: new Finishing(sources, () => drawer.isOpen, update),
    changes,
    files,
    findings,
    decisions: new Decisions(client, saved, update),
    asking,
    update,
  };
  return parts;
}
