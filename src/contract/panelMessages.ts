/** Messages between the panel and its host, over webview `postMessage` or a WebSocket. */
import * as z from "zod/mini";
import type { AgentState } from "./agentState";
import { draftChange, type CommentText, type Drafts } from "./drafts";
import { editChange, pageText } from "./edits";
import type { Landing } from "./landings";
import { imageName, pastedImage } from "./images";
import { decided } from "./decided";
import type { LedgerView } from "./ledgerViews";
import type { ChangeMark, MarkdownPatch } from "./pageMessages";
import { id, pick, scrollPlace } from "./places";
import type { AnchorState, PageKind, Placement, ScrollPlace, Subject } from "./places";
import type { RoundView } from "./rounds";
import type { StoredEdit } from "./storedReview";

const batchId = z.string().check(z.regex(/^b_\w{1,40}$/));

const reviewChange = z.union([
  draftChange,
  editChange,
  z.object({
    type: z.literal("send"),
    batchId,
    /** Comments with no source range whose text the page could not find. */
    offPage: z.array(z.string()),
    /** Edits that stay behind, since the person has yet to settle their conflict. */
    held: z.array(z.string()),
  }),
  /** `from` is the batch that had the item. */
  z.object({ type: z.literal("resend"), from: batchId, id: z.string(), batchId }),
  z.object({ type: z.literal("dismiss"), from: batchId, id: z.string() }),
  z.object({ type: z.literal("end"), ended: z.boolean() }),
]);
export type ReviewChange = z.infer<typeof reviewChange>;

export const anyRequest = z.object({ requestId: z.string() });

export const panelMessage = z.discriminatedUnion("type", [
  /** Asks for the whole view. `file` is the page on screen, or null for the review's target. */
  z.object({ type: z.literal("sync"), file: z.nullable(z.string()) }),
  z.extend(anyRequest, { type: z.literal("change"), change: reviewChange }),
  z.extend(pastedImage, { type: z.literal("keepImage") }),
  z.object({ type: z.literal("readImage"), name: imageName }),
  z.object({ type: z.literal("pageText"), file: z.string(), text: pageText }),
  /** `since` is a batch, or null for the last one. */
  z.object({ type: z.literal("showChanges"), on: z.boolean(), since: z.nullable(batchId) }),
  z.object({ type: z.literal("openDiff"), file: z.string(), since: z.nullable(batchId) }),
  z.object({ type: z.literal("revealSource"), id: z.string() }),
  z.object({ type: z.literal("revealPick"), file: z.string(), pick }),
  z.object({
    type: z.literal("scrolled"),
    file: z.string(),
    revision: z.string(),
    place: z.nullable(scrollPlace),
  }),
  z.object({ type: z.literal("saveFiles") }),
  z.extend(decided, { type: z.literal("decide"), ledger: z.string() }),
  z.object({ type: z.literal("adoptFinding"), ledger: z.string(), finding: z.string(), id }),
  z.object({ type: z.literal("revealFinding"), ledger: z.string(), finding: z.string() }),
  z.object({ type: z.literal("openExternal"), url: z.string() }),
  z.object({ type: z.literal("writeClipboard"), text: z.string() }),
  z.object({ type: z.literal("readClipboard") }),
]);
export type PanelMessage = z.infer<typeof panelMessage>;

/** The review's target, which a panel can begin to load before it has a view. */
export interface FirstPage {
  file: string;
  url: string;
}

export interface CommentView extends CommentText {
  file: string;
  /** The name of the file that `line` is in, when that is not the page. */
  sourceName?: string;
  subject: Subject;
  state: AnchorState;
  /** 1-based. Null when there is no source range. */
  line: number | null;
  /** It was made in the source editor. */
  onSource?: boolean;
  /** Null when it is not on the page on screen, or has no source range. */
  placement: Placement | null;
}

export interface EditView extends StoredEdit {
  landing: Landing;
  /** Its source has been rewritten or removed since. */
  sourceChanged?: boolean;
  sourceName?: string;
  line: number | null;
}

export interface PinView {
  subject: Subject;
  /** Null when it has no source range, or that is gone. */
  placement: Placement | null;
  hasSource: boolean;
}

export interface PageView {
  file: string;
  kind: PageKind;
  revision: string;
  /** Grows when the page must load again although its own source is the same. */
  reloads: number;
  /** The host has no other way to know what this page says. */
  wantsText: boolean;
  isEmpty: boolean;
  /** Why the file cannot be shown now. */
  problem: string | null;
}

export interface ReviewView extends Drafts<CommentView> {
  target: string;
  ended: boolean;
  edits: EditView[];
  pins: Record<string, PinView>;
  agent: AgentState;
  /** Batches that are saved and that no agent has received yet. */
  undelivered: number;
  /** How many batches have ever been sent. */
  rounds: number;
  /** The files of the review that have unsaved changes in the editor. */
  unsaved: string[];
  /** What to tell an agent so that it starts to listen. */
  prompt: string;
  page: PageView;
  /** The label and address of each file in the review. One that has no page has no address. */
  files: Record<string, { name: string; url: string }>;
}

export interface ChangesView {
  round: number;
  file: string;
  revision: string;
  marks: ChangeMark[];
  /** Null when it is not known what the page said then. */
  count: number | null;
}

export type HostMessage =
  /** The agent-run reviews of these pages. Placements are in that revision of the page on screen. */
  | { type: "ledgers"; ledgers: LedgerView[]; revision: string }
  | { type: "decided"; key: string }
  | { type: "notice"; message: string }
  | { type: "rounds"; rounds: RoundView[] }
  | { type: "changes"; changes: ChangesView }
  | { type: "follow"; file: string; revision: string; place: ScrollPlace | null }
  | { type: "image"; name: string; base64: string }
  /** The Send command, which goes by way of the panel so that it includes the last keystroke. */
  | { type: "send" }
  /** Goes ahead of a view with a new revision, and saves the page from fetching it. */
  | { type: "patch"; patch: MarkdownPatch }
  | { type: "view"; view: ReviewView; version: string }
  /** Follows the view that shows the change. Without `error`, the change is on disk. A `final` error is not worth a retry. */
  | { type: "done"; requestId: string; error?: string; final?: boolean }
  /** The review cannot be shown here. */
  | { type: "unavailable"; message: string }
  /** The panel has a new line to its host, and should ask for the view and resend its changes. */
  | { type: "resync" }
  /** Scrolls to a comment or an edit, and with `open` also opens it. */
  | { type: "showItem"; id: string; open: boolean }
  | { type: "imageKept"; name: string; error?: string }
  | { type: "clipboard"; text: string };
