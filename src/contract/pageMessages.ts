/**
 * Messages between the panel and the script inside the reviewed page, over a `MessagePort`.
 * The page is not trusted, so the panel validates all that it sends.
 */
import * as z from "zod/mini";
import { edit, editChange, pageText, type Edit } from "./edits";
import { pastedImage } from "./images";
import { layout } from "./pageLayout";
import type { PinView } from "./panelMessages";
import { pick, scrollPlace } from "./places";
import type { GlyphAddress, PageKind, Placement, ScrollPlace, Subject } from "./places";

/** The folder, under a page's base URL, of the product's own files. */
export const OWN_FOLDER = "_doc-review";

/** What the server tells the injected script, as JSON in the script's `data-page` attribute. */
export interface PageIdentity {
  /** For an app, the dev server's origin: the route is whatever the address says. */
  file: string;
  kind: PageKind;
  revision: string;
  /** The URL of the product's own files, relative to the page. */
  ownFiles: string;
}

/** Each block of the new revision: the index of an old block to keep, or new HTML. */
export interface MarkdownPatch {
  /** The revision that the indexes count in. Absent when none is used. */
  from?: string;
  revision: string;
  blocks: (number | string)[];
}

/** The caret, by the text of its edit that is ahead of it and the length of what follows. */
const caret = z.object({ edit: z.string(), before: z.string(), after: z.number() });
export type Caret = z.infer<typeof caret>;

/** What must survive a reload for the reader not to notice it. */
export const readingPlace = z.object({
  hash: z.string(),
  scrollX: z.number(),
  scrollY: z.number(),
  /** The first block in view, which outranks `scrollY` when text above it has changed. */
  landmark: z.nullable(z.object({ text: z.string(), tag: z.string(), top: z.number() })),
  /** The caret, by the block that it is in and the length of the text ahead of it there. */
  caret: z.nullable(
    z.object({ selector: z.string(), tag: z.string(), text: z.string(), offset: z.number() }),
  ),
  caretInEdit: z.nullable(caret),
  details: z.array(z.object({ key: z.string(), open: z.boolean() })),
  scrollers: z.array(z.object({ selector: z.string(), left: z.number(), top: z.number() })),
});
export type ReadingPlace = z.infer<typeof readingPlace>;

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
  mine: z.nullable(z.object({ edit, pick })),
});
export type Conflict = z.infer<typeof conflict>;

export const pageMessage = z.discriminatedUnion("type", [
  /** The document is parsed, or has a patch ready, and waits for this revision's edits. */
  z.object({ type: z.literal("shown"), revision: z.string() }),
  layout,
  z.extend(z.omit(editChange, { file: true }), {
    type: z.literal("edited"),
    /** A `rebase` is no action of the person's: the text around an edit changed. */
    cause: z.enum(["typing", "action", "rebase"]),
    /** The number of the last list that the page took. */
    list: z.number(),
  }),
  z.object({ type: z.literal("conflicts"), conflicts: z.array(conflict) }),
  z.object({ type: z.literal("ask"), what: z.enum(["undo", "redo", "link", "edits"]) }),
  z.extend(pastedImage, { type: z.literal("keepImage") }),
  z.object({ type: z.literal("notice"), notice: z.enum(["imageType", "imageSize"]) }),
  /** An app has gone to another route without loading a new document. */
  z.object({ type: z.literal("routed"), file: z.string(), replaced: z.boolean() }),
  z.object({ type: z.literal("picked"), pick, purpose: z.enum(["comment", "reveal"]) }),
  z.object({ type: z.literal("scrolled"), revision: z.string(), place: z.nullable(scrollPlace) }),
  z.object({ type: z.literal("pageText"), text: pageText }),
  z.object({ type: z.literal("markClicked"), id: z.string() }),
  z.object({ type: z.literal("marksMissing"), ids: z.array(z.string()) }),
  z.object({ type: z.literal("pointerDown") }),
  z.object({ type: z.literal("place"), place: readingPlace }),
  z.object({ type: z.literal("key"), phase: z.enum(["keydown", "keyup"]), press: keyPress }),
  z.object({ type: z.literal("openExternal"), url: z.string() }),
  z.object({ type: z.literal("copy"), text: z.string() }),
  z.object({ type: z.literal("wantPaste") }),
]);
export type PageMessage = z.infer<typeof pageMessage>;

export interface Mark {
  id: string;
  /** A finding has none. */
  subject?: Subject;
  /** Null when only the subject's text anchor can find it. */
  placement: Placement | null;
}

/** One change since a batch. In a page with no source map, a place is a count of glyphs. */
export interface ChangeMark {
  removed: string;
  /** What was removed was a block of its own. */
  ownLine: boolean;
  /** The glyph that the removed words stand beside, and the first that was added if any was. */
  first: GlyphAddress | number | null;
  side: "before" | "after";
  /** The last glyph that was added. */
  last: GlyphAddress | number | null;
}

export interface Theme {
  dark: boolean;
  variables: Record<string, string>;
}

export interface ShownEdit extends Edit {
  sent: boolean;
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
  | { name: "paste"; text: string; html?: string };

export type PageCommand =
  | ({ type: "edits" } & EditList)
  | { type: "mode"; editing: boolean }
  /** These edits are going to the agent, so further typing in them starts new ones. */
  | { type: "seal"; ids: string[] }
  | { type: "act"; action: EditAction }
  | { type: "drag"; x: number; y: number; dropped: boolean }
  | { type: "setUp"; inEditor: boolean; place: ReadingPlace | null }
  | { type: "theme"; theme: Theme }
  | { type: "marks"; revision: string; marks: Mark[]; active: string | null }
  | { type: "scrollTo"; id: string }
  | { type: "changes"; revision: string; marks: ChangeMark[] }
  | { type: "showChange"; index: number }
  /** Null is the top of the page. */
  | { type: "follow"; revision: string; place: ScrollPlace | null }
  | { type: "reportText" }
  | { type: "pick"; what: "selection" | "block"; purpose: "comment" | "reveal" }
  /** `update` brings in a changed source; `reload` also fetches the assets again. */
  | { type: "update"; patch?: MarkdownPatch }
  | { type: "reload" }
  | { type: "paste"; text: string };
