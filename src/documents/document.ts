import { createHash } from "node:crypto";
import type { NotebookCell } from "../contract/agent/batch";
import type { Span } from "../contract/places";
import type { Run } from "./run";

export { Run, type Gap } from "./run";

/**
 * One version of a file, with the map between its characters and its page. A block is a top-level
 * part of the page, and a span is a range of the file's characters. `glyphs.ts` defines stamp,
 * glyph and run.
 */
export interface SourceDocument {
  /** It is not shown as a page, so it has no map, and versions of it are compared line by line. */
  readonly isPlainText: boolean;
  readonly text: string;
  readonly revision: string;
  /** Each block's range and outermost tag, such as `h2`, in page order. A block's number is its index here. */
  readonly parts: readonly { span: Span; tag: string }[];
  /**
   * Any other text that changes how blocks render, such as Markdown's link definitions. Most
   * formats have none, and leave it empty.
   */
  readonly definitions: string;
  /**
   * For a file that stores its text inside other syntax, as a notebook does in JSON. It is `text`,
   * offset for offset, with that syntax as white space and with real line ends for escaped ones.
   */
  readonly layout?: string;
  /** The notebook cell that a span starts in, not counting any JSON that leads to its text. */
  cellAt?(span: Span): NotebookCell | undefined;
  /** The numbers of the blocks whose source overlaps a span. */
  blocksIn(span: Span): number[];
  /** The source map of a block: its elements, indexed by stamp. Element 0 is the block itself. */
  elements(block: number): readonly MappedElement[];
  /** Another text of the same file, reusing what it can. For the same text, it is this document. */
  withText(text: string): SourceDocument;
}

/** A file that we turn into HTML block by block, such as Markdown. */
export interface RenderedDocument extends SourceDocument {
  withText(text: string): RenderedDocument;
  /** One `<dr-block>` element, as a `BlockWriter` writes it. */
  html(block: number): string;
  /** The HTML of the blocks within the first `length` characters, without parsing the rest. */
  opening?(length: number): string[];
}

/** A file that is a web page already. */
export interface WebDocument extends SourceDocument {
  withText(text: string): WebDocument;
  /** The file with stamped start tags, and with `injected` ahead of all its own scripts. */
  stamped(injected: string): string;
  /** A part of the file, with stamped start tags. */
  stampedIn(span: Span): string;
}

export type PageDocument = RenderedDocument | WebDocument;

export function hasPage(document: SourceDocument): document is PageDocument {
  return !document.isPlainText;
}

export function isRendered(document: SourceDocument): document is RenderedDocument {
  return "html" in document;
}

/** The text to look at for a document's lines and indents. */
export function layoutOf(document: SourceDocument): string {
  return document.layout ?? document.text;
}

export interface Tagged {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly span: Span;
}

export interface MappedElement extends Tagged {
  /** The span between its start tag and its end tag, if the file has such tags. */
  readonly inner?: Span;
  /** The elements with no stamp that begin in its run, such as Markdown's links and emphasis. */
  readonly unstamped?: readonly Tagged[];
  /**
   * True for an element such as a formula, which cannot be mapped character by character. A
   * selection inside it selects all of it.
   */
  readonly opaque: boolean;
  readonly run: Run;
  /**
   * Text that it shows by other means than child nodes, so that no run counts it: a diagram's
   * source, a frame's `srcdoc`, or a shadow root that is written as a `<template>`.
   */
  readonly embedded?: Run;
}

/** A copy of an element for when its source has moved `by` characters. */
export function shifted(element: MappedElement, by: number): MappedElement {
  return withPlaces(
    element,
    ({ start, end }) => ({ start: start + by, end: end + by }),
    (run) => run.shifted(by),
  );
}

/** A copy of an element with other places in the source, for itself and for its glyphs. */
export function relocated(element: MappedElement, moved: (span: Span) => Span): MappedElement {
  return withPlaces(element, moved, (run) => run.relocated(moved));
}

function withPlaces(
  { tag, attributes, opaque, span, unstamped, run, embedded }: MappedElement,
  moved: (span: Span) => Span,
  movedRun: (run: Run) => Run,
): MappedElement {
  return {
    tag,
    attributes,
    opaque,
    span: moved(span),
    unstamped: unstamped?.map((each) => ({ ...each, span: moved(each.span) })),
    run: movedRun(run),
    embedded: embedded && movedRun(embedded),
  };
}

/** One save asks for the revisions of the same two texts several times, and comparing is quicker. */
let lastHashed: { text: string; revision: string }[] = [];
const SLOW_TO_HASH = 100_000;

export function revisionOf(text: string): string {
  const hash = (): string => createHash("sha256").update(text).digest("hex").slice(0, 24);
  if (text.length < SLOW_TO_HASH) return hash();
  const known = lastHashed.find((each) => each.text === text) ?? { text, revision: hash() };
  lastHashed = [known, ...lastHashed.filter((each) => each !== known)].slice(0, 3);
  return known.revision;
}
