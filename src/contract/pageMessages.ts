/**
 * Messages between the panel and the script inside the reviewed page, over a `MessagePort`.
 * The page is not trusted, so the panel validates all that it sends.
 */
import * as z from "zod/mini";
import { pick, type DocumentKind, type Placement, type Subject } from "./places";

/** The folder, under a page's base URL, of the product's own files. */
export const OWN_FOLDER = "_doc-review";

/** What the server tells the injected script, as JSON in the script's `data-page` attribute. */
export interface PageIdentity {
  file: string;
  kind: DocumentKind;
  revision: string;
}

/** Each block of the new revision: the index of an old block to keep, or new HTML. */
export interface MarkdownPatch {
  revision: string;
  blocks: (number | string)[];
}

/** CSS pixels from the top left of the page's viewport. */
const box = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
export type Box = z.infer<typeof box>;

/** What must survive a reload for the reader not to notice it. */
export const readingPlace = z.object({
  hash: z.string(),
  scrollX: z.number(),
  scrollY: z.number(),
  /** The first block in view, which outranks `scrollY` when text above it has changed. */
  landmark: z.nullable(z.object({ text: z.string(), tag: z.string(), top: z.number() })),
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

/** Posted to the parent window, with the port, before any of the page's own scripts run. */
export const pageHello = z.object({ type: z.literal("doc-review:hello"), file: z.string() });

export const pageMessage = z.discriminatedUnion("type", [
  /** The document is parsed, or patched, and shows this revision. */
  z.object({ type: z.literal("shown"), revision: z.string() }),
  z.object({
    type: z.literal("layout"),
    selection: z.nullable(box),
    block: z.nullable(box),
    activeMark: z.nullable(box),
    /** The width of the viewport without its scroll bar. */
    width: z.number(),
  }),
  z.object({ type: z.literal("picked"), pick }),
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

export type Layout = Extract<PageMessage, { type: "layout" }>;

export interface Mark {
  id: string;
  subject: Subject;
  /** Null when only the subject's text anchor can find it. */
  placement: Placement | null;
}

export interface Theme {
  dark: boolean;
  variables: Record<string, string>;
}

export type PageCommand =
  | { type: "setUp"; inEditor: boolean; place: ReadingPlace | null }
  | { type: "theme"; theme: Theme }
  | { type: "marks"; revision: string; marks: Mark[]; active: string | null }
  | { type: "scrollToMark"; id: string }
  | { type: "pick"; what: "selection" | "block" }
  /** `update` brings in a changed source; `reload` also fetches the assets again. */
  | { type: "update" | "reload" }
  | { type: "paste"; text: string };
