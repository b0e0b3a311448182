import { readFileSync } from "node:fs";
import { hasCode, ReviewError } from "../contract/errors";
import type { DocumentKind } from "../contract/places";
import { decode } from "../source/encoding";
import type { SourceDocument } from "../source/document";
import { HtmlDocument } from "../source/html/htmlDocument";
import { MarkdownDocument } from "../source/markdown/markdownDocument";
import { checkDocument } from "./target";

export type Document = HtmlDocument | MarkdownDocument;

export function parseDocument(kind: DocumentKind, text: string, previous?: Document): Document {
  if (previous?.text === text) return previous;
  if (kind === "html") return new HtmlDocument(text);
  return new MarkdownDocument(text, previous?.kind === "markdown" ? previous : undefined);
}

/** The file as it is on disk now. This is `previous` itself when the text has not changed. */
export function readDocument(file: string, previous?: Document): Document {
  const kind = checkDocument(file);
  try {
    return parseDocument(kind, decode(readFileSync(file), kind, file), previous);
  } catch (error) {
    if (!hasCode(error, "EACCES", "EPERM", "EBUSY", "ENOENT")) throw error;
    throw new ReviewError("unreadable", `${file} cannot be read. Check its permissions.`);
  }
}

/** For callers to whom a file that cannot be shown is simply one with nothing in it to find. */
export function readDocumentIfAny(file: string): SourceDocument | undefined {
  try {
    return readDocument(file);
  } catch (error) {
    if (error instanceof ReviewError) return undefined;
    throw error;
  }
}
