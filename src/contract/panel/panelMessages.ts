/** Messages between the panel and its host, over webview `postMessage` or a WebSocket. */
import * as z from "zod/mini";
import type { AgentState } from "../agent/agentState";
import type { LineRange } from "../agent/batch";
import { editChange, pageText, type Replacement, type Token, type Wording } from "../edits";
import { imageName, pastedImage } from "../images";
import type { Beside, ChangeInWords, ChangeMark, PagePatch, PinView } from "../page/pageMessages";
import { reference } from "../page/references";
import { id, pick, scrollPlace } from "../places";
import type { AnchorState, Placement, ScrollPlace, Subject } from "../places";
import type { StoredEdit } from "../stored/storedReview";
import { askingMessage, type AskingState, type Offer } from "./asking";
import { decided } from "./decided";
import { draftChange, type CommentText, type Drafts } from "./drafts";
import type { FileList } from "./fileList";
import type { Landing } from "./landings";
import type { LedgerView } from "./ledgerViews";
import type { ReplyView, Retrospect } from "./rounds";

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
    /** For an approval, the page and the list of files at the click. Any feedback goes along as notes. */
    approves: z.optional(
      z.object({ file: z.string(), revision: z.string(), state: z.optional(z.string()) }),
    ),
  }),
  /** `from` is the batch that had the item. */
  z.object({ type: z.literal("resend"), from: batchId, id: z.string(), batchId }),
  /** Resolves an item, or accepts an unasked change. */
  z.object({
    type: z.literal("dismiss"),
    from: batchId,
    id: z.string(),
    undone: z.optional(z.boolean()),
  }),
  z.object({ type: z.literal("revert"), id }),
  z.object({ type: z.literal("end"), ended: z.boolean() }),
  /** `hash` is the file as it was listed, or null to take the tick away. */
  z.object({ type: z.literal("viewed"), path: z.string(), hash: z.nullable(z.string()) }),
  /** Withdraws the approval. */
  z.object({ type: z.literal("takeBack") }),
]);
export type ReviewChange = z.infer<typeof reviewChange>;

export const anyRequest = z.object({ requestId: z.string() });

export const panelMessage = z.discriminatedUnion("type", [
  /** Asks for the whole view. `file` is the page on screen, or null for the review's target. */
  z.object({
    type: z.literal("sync"),
    file: z.nullable(z.string()),
    asSource: z.optional(z.boolean()),
  }),
  z.extend(anyRequest, { type: z.literal("change"), change: reviewChange }),
  /** A change that waits for its turn in the panel. `replaces` is the one that it was merged with. */
  z.extend(anyRequest, {
    type: z.literal("queued"),
    change: reviewChange,
    replaces: z.optional(z.string()),
  }),
  z.extend(pastedImage, { type: z.literal("keepImage") }),
  z.object({ type: z.literal("readImage"), name: imageName }),
  z.object({ type: z.literal("pageText"), file: z.string(), text: pageText }),
  /** The page now shows this revision, so new comments will point into it. */
  z.object({ type: z.literal("onScreen"), file: z.string(), revision: z.string() }),
  /** The comments with no source range whose text the page on screen lacks. */
  z.object({ type: z.literal("offPage"), file: z.string(), ids: z.array(z.string()) }),
  /** Asks where an item of an earlier round is on the page on screen. */
  z.object({ type: z.literal("findItem"), id: z.string() }),
  /** `since` is a batch, or null for the last one. With `pageOnly`, the list of files stays as it is. */
  z.object({
    type: z.literal("showChanges"),
    on: z.boolean(),
    since: z.nullable(batchId),
    pageOnly: z.optional(z.boolean()),
  }),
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
  z.object({ type: z.literal("undoDecision"), ledger: z.string(), revision: z.number() }),
  z.object({ type: z.literal("adoptFinding"), ledger: z.string(), finding: z.string() }),
  z.object({ type: z.literal("revealFinding"), ledger: z.string(), finding: z.string() }),
  z.object({ type: z.literal("asking"), request: askingMessage }),
  z.object({ type: z.literal("openExternal"), url: z.string() }),
  /** `isSealed` says that no script of the page's own can have asked for it. */
  z.object({
    type: z.literal("openReference"),
    file: z.string(),
    reference,
    isSealed: z.boolean(),
  }),
  z.object({ type: z.literal("writeClipboard"), text: z.string() }),
  z.object({ type: z.literal("readClipboard") }),
]);
export type PanelMessage = z.infer<typeof panelMessage>;

/** The page that a panel can begin to load before it has a view: the target, or the first of its files. */
export interface FirstPage {
  url: string;
  target: string;
  targetUrl: string;
  seal?: string;
  /** The page's file, if the page is on the sealed site. */
  sealedFile?: string;
}

export interface CommentView extends CommentText {
  file: string;
  /** The name of the file that `line` is in, when that is not the page. */
  sourceName?: string;
  /** In a notebook, the number of the cell that it is in. */
  notebookCell?: number;
  subject: Subject;
  state: AnchorState;
  /** 1-based. Null when there is no source range. */
  line: number | null;
  /** Only while the source page has its file. */
  range?: LineRange;
  /** It was made in the source editor, or on the source page. */
  onSource?: boolean;
  /** Its wording in a batch that is not acknowledged, and any reply to that. */
  sent?: { feedback: string; reply?: ReplyView };
  /** Null when it is not on the page on screen, or has no source range. */
  placement: Placement | null;
}

export interface EditView extends StoredEdit {
  landing: Landing;
  /** The words that the agent gets, when they may differ from those of its own tokens. */
  wording?: Omit<Wording, "lead">;
  /** It takes back an unasked change. */
  isRevert?: boolean;
  reply?: ReplyView;
  /** Why it could not be saved. */
  cause?: string;
  /** It was sent, and the source has it or a rewording of it, so the page need not make it. */
  isMade?: boolean;
  /** Whoever wrote the file last had already seen this edit. */
  agreed?: boolean;
  /** Its `after`, with the attributes that others have given it in the file. */
  restyled?: Token[];
  /** Where it stands, when that is no longer beside the block that it names. */
  beside?: Beside;
  /** What Keep mine puts in its place, when its own block is gone or was made into another. */
  mine?: Replacement;
  /** Its source has been rewritten or removed since. */
  sourceChanged?: boolean;
  sourceName?: string;
  notebookCell?: number;
  line: number | null;
}

export interface PageView {
  file: string;
  /** Set when it is the source page, which shows the file as lines. It changes when they must be fetched again. */
  sourceStamp?: string;
  /** The address of the file's other page: its source page if it is rendered now, and the reverse. */
  otherUrl?: string;
  /** Its file is there but is not valid, which may be only while an agent writes it. */
  isBroken: boolean;
  /** A dev server makes it, and no file. */
  isLive: boolean;
  /** It runs scripts of its own, which could forge its messages. */
  runsScripts: boolean;
  revision: string;
  /** Grows when the page must load again although its own source is the same. */
  reloads: number;
  /** The host has no other way to know what this page says. */
  wantsText: boolean;
  isEmpty: boolean;
  /** It has just lost its end, and is most likely still being written. */
  isUnfinished: boolean;
  /** Why the file cannot be shown now. */
  problem: string | null;
}

export interface ReviewView extends Drafts<CommentView> {
  target: string;
  ended: boolean;
  /** How many batches the agent has acknowledged. */
  acknowledged: number;
  /** It ended with an approval. */
  approved: boolean;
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
  /** Set for a target of many files. `viewed` has the hash that each had when it was ticked. */
  collection?: { isChange: boolean; viewed: Record<string, string>; problem: string | null };
  page: PageView;
  files: FileLinks;
  /** What a page must know to be taken for a document in a dot folder. */
  seal?: string;
}

/** The label and address of some files. One that has no page has no address. */
export type FileLinks = Record<string, { name: string; url: string }>;

export interface ChangedFile {
  file: string;
  name: string;
  /** Empty for a file that has no page. Its `changes` are then listed here. */
  url: string;
  count: number | "replaced" | "gone";
  changes: ChangeInWords[];
}

export interface ChangesView {
  /** The id of what it is compared with, and all that can be chosen for that. */
  since: string;
  baselines: { id: string; name: string }[];
  file: string;
  revision: string;
  marks: ChangeMark[];
  /** Null when it is not known what the page said then. */
  count: number | null;
  /** The round's other files that have changed. */
  others: ChangedFile[];
}

/** The ways to hand a review back to the agent. */
export type Finish = "send" | "approve" | "end";

export type HostMessage =
  /** The agent-run reviews of these pages. Placements are in that revision of the page on screen. */
  | { type: "ledgers"; ledgers: LedgerView[]; revision: string }
  | { type: "decided"; key: string }
  | { type: "asking"; state: AskingState }
  | { type: "offer"; turn: number; offer: Offer }
  /** The editor's command. It only opens the form, where the person has the last word. */
  | { type: "showOffer" }
  | { type: "notice"; message: string }
  | ({ type: "rounds"; files: FileLinks } & Retrospect)
  /** An approval was held back, because the person has not seen the changes since this baseline. */
  | { type: "unseen"; since: string }
  | ({ type: "files" } & FileList)
  | { type: "revealLines"; revision: string; range: LineRange }
  | { type: "changes"; changes: ChangesView }
  | { type: "follow"; file: string; revision: string; place: ScrollPlace | null }
  | { type: "reveal"; revision: string; placement: Placement }
  /** Where a reference leads. */
  | { type: "goTo"; url: string }
  | { type: "image"; name: string; base64: string }
  /** A command of the editor, which goes by way of the panel so that it includes the last keystroke. */
  | { type: "finish"; how: Finish }
  /** Sent before a view with a new revision, so that the page need not fetch it. */
  | { type: "patch"; patch: PagePatch }
  | { type: "view"; view: ReviewView; version: string }
  /** Follows the view that shows the change. Without `error`, the change is on disk. A `final` error is not worth a retry. */
  | { type: "done"; requestId: string; error?: string; final?: boolean }
  /** The review cannot be shown here. */
  | { type: "unavailable"; message: string }
  /** The panel has reconnected to its host, and should ask for the view and resend its changes. */
  | { type: "resync" }
  /** Scrolls to a comment or an edit, and with `open` also opens it. */
  | { type: "showItem"; id: string; open: boolean }
  | { type: "imageKept"; name: string; error?: string }
  | { type: "clipboard"; text: string };
