/** The kinds of block that a notebook's page is made of. */
import { fenceAround } from "../../../common/fence";
import type { Span } from "../../../contract/places";
import { relocated, revisionOf, type MappedElement } from "../../document";
import { escapeWithQuotes } from "../../markup";
import { slice } from "../../spans";
import { withUnseenShown } from "../../unseen";
import { BlockWriter } from "../blockWriter";
import { MarkdownDocument } from "../markdown/markdownDocument";
import type { Excerpt } from "./excerpt";
import type { Field } from "./json";

/** One block of the page. Its spans count from the start of its cell, so it outlasts a move. */
export interface Piece {
  span: Span;
  tag: string;
  /** The link definitions of the Markdown that it is part of. */
  definitions?: string;
  html: () => string;
  elements: () => readonly MappedElement[];
}

export function markdownPieces(
  excerpt: Excerpt,
  markdown = new MarkdownDocument(excerpt.text),
): Piece[] {
  const { parts, definitions } = markdown;
  const maps: MappedElement[][] = [];
  return parts.map(({ span, tag }, block) => ({
    ...{ span: excerpt.sourceOf(span), tag, definitions },
    html: () => markdown.html(block),
    elements: () => (maps[block] ??= markdown.elements(block).map((each) => traced(each, excerpt))),
  }));
}

function traced(element: MappedElement, excerpt: Excerpt): MappedElement {
  return relocated(element, (span) => excerpt.sourceOf(span));
}

/** What makes a text a code block in Markdown, which is then shown and edited like any other. */
export function fenceFor(text: string, language = ""): [before: string, after: string] {
  const fence = fenceAround(text);
  return [`${fence}${language}\n`, `\n${fence}`];
}

export function listing(excerpt: Excerpt, language?: string): Piece[] {
  return markdownPieces(excerpt.between(...fenceFor(excerpt.text, language)));
}

/** `address` is slow, and is asked for only when the page is made. */
export function picture(
  json: string,
  field: Field,
  address: () => string,
  attributes: Record<string, string | number>,
): Piece {
  return written(field, "img", (writer) => {
    // Versions are compared by their maps, where a hash says as much as megabytes would.
    const src = writer.mapping ? `${field.key} ${hashOf(json, field)}` : address();
    writer.open("img", { attributes: Object.entries({ ...attributes, src }), span: field });
  });
}

/** Words of our own, in place of a field that the page cannot show. */
export function note(json: string, field: Field, text: string): Piece {
  return written(field, "p", (writer) => {
    const attributes = { class: "not-shown", "data-content": hashOf(json, field) };
    writer.open("p", { attributes: Object.entries(attributes), span: field });
    writer.symbol(text, { start: field.start, end: field.value.offset });
    writer.close();
  });
}

function hashOf(json: string, span: Span): string {
  // What is left is the same however the JSON is indented, or its lines are split.
  return revisionOf(slice(json, span).replace(/\\n|[\s"[\],]/g, "")).slice(0, 8);
}

function written({ start, end }: Span, tag: string, fill: (writer: BlockWriter) => void): Piece {
  const span = { start, end };
  const write = (mapping: boolean): BlockWriter => {
    const writer = new BlockWriter(mapping);
    writer.open("dr-block", { span });
    fill(writer);
    writer.close();
    return writer;
  };
  return { span, tag, html: () => write(false).html, elements: () => write(true).elements };
}

/** A piece whose HTML is changed in a way that adds no text and no stamp, so that its map holds. */
export function restyled(piece: Piece, change: (html: string) => string): Piece {
  let html: string | undefined;
  return { ...piece, html: () => (html ??= change(piece.html())) };
}

export function withAttribute(html: string, name: string, value: string): string {
  return `<dr-block ${name}="${escapeWithQuotes(withUnseenShown(value))}"${html.slice("<dr-block".length)}`;
}

/** `role` is for the style sheet. */
export function shownAs(role: "output" | "error" | "folded", piece: Piece): Piece {
  return restyled(piece, (html) => withAttribute(html, "data-role", role));
}

/** The style sheet draws the label, since the file has no such text. */
export function summaryOf(label: string): string {
  return `<summary class="label" aria-label="${escapeWithQuotes(withUnseenShown(label))}"></summary>`;
}

export function folded(label: string, piece: Piece): Piece {
  const summary = `<details>${summaryOf(label)}`;
  return restyled(shownAs("folded", piece), (html) => {
    const content = html.indexOf(">") + 1;
    const inside = html.slice(content, -"</dr-block>".length);
    return `${html.slice(0, content)}${summary}${inside}</details></dr-block>`;
  });
}
