/**
 * Messages between the panel and the script inside the reviewed page, over a `MessagePort`.
 * The page is not trusted, so the panel validates all that it sends.
 */
import * as z from "zod/mini";
import type { LineRange } from "../agent/batch";
import { editChange, pageText, replacement, type Edit } from "../edits";
import { pastedImage } from "../images";
import { elementAddress, pick, scrollPlace } from "../places";
import type {
  ElementAddress,
  GlyphPlace,
  PageTraits,
  Placement,
  ScrollPlace,
  Subject,
} from "../places";
import { arrival, layout, type PictureAction } from "./pageLayout";
import { readingMessages, type FindCommand } from "./readingAids";
import { readingPlace, type ReadingPlace } from "./readingPlace";
import { reference } from "./references";

/** The folder, under a page's base URL, of the product's own files. */
export const OWN_FOLDER = "_doc-review";

/** What the server tells the injected script, as JSON in the script's `data-page` attribute. */
export interface PageIdentity extends PageTraits {
  /** For an app, the dev server's origin: the route is whatever the address says. */
  file: string;
  revision: string;
  /** The URL of the product's own files, relative to the page. */
  ownFiles: string;
  /** Whether the panel is a webview, which allows a page less than a browser tab does. */
  inEditor: boolean;
  /** Shows the panel that the page is where no script but ours runs. */
  seal?: string;
}

/** Each block of the new revision: the index of an old block to keep, or new HTML. */
export interface PagePatch {
  /** The revision that the indexes count in. Absent when none is used. */
  from?: string;
  revision: string;
  blocks: (number | string)[];
  /** A change to make first, inside a long block that is then kept. */
  within?: ElementPatch;
}

/** New HTML for an element, and for some that follow it. */
export interface ElementPatch extends ElementAddress {
  /** How many elements side by side are replaced. */
  lines: number;
  /** How much each later stamp goes up. */
  added: number;
  html: string;
  /** What they were, for a page whose tree the browser may have built otherwise than we expect. */
  old?: string;
}

/**
 * Where an element is after the file changed. With `side`, the place is just before or after this
 * one.
 */
const followed = z.object({
  address: elementAddress,
  side: z.optional(z.enum(["before", "after"])),
});
export type Followed = z.infer<typeof followed>;

/** One end of a selection: the edit or else the element that it is in, and the text on each side. */
const spot = z.object({
  edit: z.nullable(z.string()),
  home: z.nullable(followed),
  selector: z.string(),
  ahead: z.string(),
  behind: z.string(),
  /**
   * Set when the caret is on an empty line after that text. The line follows the block `depth`
   * levels up.
   */
  emptyLine: z.nullable(
    z.object({ tag: z.string().check(z.regex(/^[a-z][a-z\d]*$/)), depth: z.number() }),
  ),
});
export type Spot = z.infer<typeof spot>;

const keptSelection = z.object({
  revision: z.string(),
  focus: spot,
  /** Null for a caret. */
  anchor: z.nullable(spot),
  isBackward: z.boolean(),
});
export type KeptSelection = z.infer<typeof keptSelection>;

const keyPress = z.object({
  key: z.string(),
  code: z.string(),
  keyCode: z.number(),
  ctrlKey: z.boolean(),
  metaKey: z.boolean(),
  altKey: z.boolean(),
  shiftKey: z.boolean(),
  repeat: z.boolean(),
});

/** An edit that collides with someone else's change. `mine` is null when its place is gone. */
const conflict = z.object({
  id: z.string(),
  theirs: z.string(),
  mine: z.nullable(replacement),
});
export type Conflict = z.infer<typeof conflict>;

export const pageMessage = z.discriminatedUnion("type", [
  /** The document is parsed, or has a patch ready, and waits for this revision's edits. */
  z.object({ type: z.literal("shown"), revision: z.string() }),
  layout,
  z.extend(z.omit(editChange, { file: true, proposes: true }), {
    type: z.literal("edited"),
    /**
     * `cut` is proposed in View mode. `rebase` means that the person did nothing, but the text
     * around an edit changed.
     */
    cause: z.enum(["typing", "action", "cut", "rebase"]),
    /** The `number` of the last `EditList` that the page received. */
    list: z.number(),
  }),
  z.object({ type: z.literal("conflicts"), conflicts: z.array(conflict) }),
  z.object({ type: z.literal("ask"), what: z.enum(["undo", "redo", "link", "edits"]) }),
  z.extend(pastedImage, { type: z.literal("keepImage") }),
  z.object({
    type: z.literal("notice"),
    notice: z.enum([
      "imageType",
      "imageSize",
      "pasteLoss",
      "pasteAsLines",
      "popUp",
      "print",
      "clipboard",
      "sentLines",
      "notEditable",
      "commentsOnly",
    ]),
  }),
  /** An app has gone to another route without loading a new document. */
  z.object({ type: z.literal("routed"), file: z.string() }),
  /** The page's address has changed, within one document. */
  z.object({ type: z.literal("moved"), file: z.string(), arrival }),
  z.object({ type: z.literal("picked"), pick, purpose: z.enum(["comment", "reveal"]) }),
  /** A character that was typed for a new comment, before the composer had the keyboard. */
  z.object({ type: z.literal("typed"), text: z.string().check(z.maxLength(2)) }),
  z.object({ type: z.literal("scrolled"), revision: z.string(), place: z.nullable(scrollPlace) }),
  z.object({ type: z.literal("pageText"), text: pageText }),
  z.object({ type: z.literal("markClicked"), id: z.string() }),
  z.object({ type: z.literal("marksMissing"), ids: z.array(z.string()) }),
  z.object({ type: z.literal("pointerDown") }),
  z.object({ type: z.literal("place"), place: readingPlace }),
  /** The page is about to load again. */
  z.object({ type: z.literal("leaving"), selection: z.nullable(keptSelection) }),
  /** The person was typing when the page was told to update. They have paused, so it can be told again. */
  z.object({ type: z.literal("paused") }),
  z.object({ type: z.literal("holdKeys"), inField: z.boolean() }),
  z.object({ type: z.literal("takesKeys") }),
  z.object({ type: z.literal("key"), phase: z.enum(["keydown", "keyup"]), press: keyPress }),
  z.object({ type: z.literal("openExternal"), url: z.string() }),
  z.object({ type: z.literal("openReference"), reference }),
  z.object({ type: z.literal("copy"), text: z.string() }),
  z.object({ type: z.literal("wantPaste") }),
  ...readingMessages,
]);
export type PageMessage = z.infer<typeof pageMessage>;

export interface Mark {
  id: string;
  /** A finding has none. */
  subject?: Subject;
  /** Null when only the subject's text anchor can find it. */
  placement: Placement | null;
  /** What the source page goes by instead. */
  range?: LineRange;
}

export interface ChangeInWords {
  /** `look` is any change that is not one of words. `source` is one that the page does not show. */
  kind: "text" | "moved" | "look" | "source";
  /** What changed, for any kind but text. */
  label: string;
  before: string;
  after: string;
}

/** One change since a batch. If it has no place on the page, it is shown at the top. */
export interface ChangeMark extends ChangeInWords {
  /** The two ends of what is marked. In a page with no source map, a place is a count of glyphs. */
  first: GlyphPlace | number | null;
  last: GlyphPlace | number | null;
  /** Set when what is marked is a whole element. */
  element: ElementAddress | null;
  /** Text was only removed, so the mark is on the text next to where it was. */
  isGone: boolean;
  side: "before" | "after";
  /** What is gone was a line of its own, or several. */
  ownLine: boolean;
}

export interface Theme {
  dark: boolean;
  variables: Record<string, string>;
}

export interface Beside {
  placement: Placement;
  side: "before" | "after";
}

export interface ShownEdit extends Edit {
  sent: boolean;
  agreed?: boolean;
  beside?: Beside;
}

/** A place that an edit refers to, as it is on the page now. */
export interface PinView {
  subject: Subject;
  /** Null when it has no source range, or that is gone. */
  placement: Placement | null;
  /** What the source page goes by instead. */
  range?: LineRange;
  hasSource: boolean;
}

export interface EditList {
  number: number;
  revision: string;
  edits: ShownEdit[];
  pins: Record<string, PinView>;
  /** How many of the page's `edited` reports this list takes account of. */
  seen: number;
}

export type EditAction =
  | {
      name:
        "bold" | "italic" | "code" | "bullets" | "numbers" | "indent" | "outdent" | "deleteBlock";
    }
  | { name: "link"; href: string }
  | { name: "moveBlock"; side: "before" | "after" }
  | { name: "resize"; width: number }
  | { name: "image"; image: string }
  | { name: "paste"; text: string; html?: string; language?: string };

export type Chord = Omit<z.infer<typeof keyPress>, "keyCode" | "repeat">;

/** What was typed while the page was loading again, or where the caret was put with a click. */
export type HeldKey = { typed: string } | { pasted: string } | { clicked: Point } | Chord;

export interface Point {
  x: number;
  y: number;
}

export type PageCommand =
  | ({ type: "edits" } & EditList)
  | { type: "mode"; editing: boolean }
  /** These edits are going to the agent, so further typing in them starts new ones. */
  | { type: "seal"; ids: string[] }
  | { type: "act"; action: EditAction }
  | { type: "zoom"; action: PictureAction }
  | { type: "drag"; x: number; y: number; dropped: boolean }
  | {
      type: "setUp";
      theme: Theme;
      inEditor: boolean;
      place: ReadingPlace | null;
      selection: KeptSelection | null;
    }
  /** Goes back to a place in the same document. */
  | { type: "restore"; place: ReadingPlace }
  | { type: "theme"; theme: Theme }
  | { type: "marks"; revision: string; marks: Mark[]; active: string | null }
  | { type: "scrollTo"; id: string }
  | { type: "reveal"; revision: string; placement: Placement }
  | { type: "changes"; revision: string; marks: ChangeMark[] }
  /** These two are for the source page. */
  | { type: "compare"; since: string | null; stamp: string }
  | { type: "revealLines"; revision: string; range: LineRange }
  | { type: "showChange"; index: number }
  /** Null is the top of the page. */
  | { type: "follow"; revision: string; place: ScrollPlace | null }
  | FindCommand
  /** The changes are only counted by section, and not drawn. */
  | { type: "outline"; isOpen: boolean; changes: { revision: string; marks: ChangeMark[] } }
  | { type: "showSection"; index: number }
  | { type: "reportText" }
  | { type: "pick"; what: "selection" | "block"; purpose: "comment" | "reveal" }
  /** `update` brings in a changed source; `reload` also fetches the assets again. */
  | { type: "update"; revision: string; patch?: PagePatch }
  | { type: "reload"; revision: string }
  | { type: "keysHeld" }
  /** `more` says that the panel still has the keyboard. */
  | { type: "keys"; keys: HeldKey[]; more: boolean }
  | { type: "focus" }
  | { type: "paste"; text: string };
