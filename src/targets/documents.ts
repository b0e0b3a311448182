import { readFileSync } from "node:fs";
import { hasCode, messageOf, ReviewError } from "../common/errors";
import type { DocumentKind } from "../contract/places";
import type { Origin } from "../contract/stored/storedReview";
import { isUrl } from "../common/urls";
import { CodeDocument } from "../documents/formats/code/codeDocument";
import { decode } from "../documents/encoding";
import type { SourceDocument } from "../documents/document";
import { HtmlDocument } from "../documents/formats/html/htmlDocument";
import { MarkdownDocument } from "../documents/formats/markdown/markdownDocument";
import { checkDocument, kindOf } from "./target";

export type Document = HtmlDocument | MarkdownDocument;

export function parseDocument(kind: DocumentKind, text: string, previous?: Document): Document {
  if (previous?.text === text) return previous;
  if (kind === "html") return new HtmlDocument(text);
  return new MarkdownDocument(text, previous?.kind === "markdown" ? previous : undefined);
}

/** Another text of the same file. This is `like` itself when the text is the same. */
export function parseLike(like: SourceDocument, text: string): SourceDocument {
  if (like.kind !== "code") return parseDocument(like.kind, text, like as Document);
  return like.text === text ? like : new CodeDocument(text);
}

/** The file as it is on disk now. This is `previous` itself when the text has not changed. */
export function readDocument(file: string, previous?: Document): Document {
  const kind = checkDocument(file);
  try {
    return parseDocument(kind, decode(readFileSync(file), kind, file), previous);
  } catch (error) {
    if (hasCode(error, "too_deep"))
      throw new ReviewError("too_deep", `${file} ${messageOf(error)}`);
    if (!hasCode(error, "EACCES", "EPERM", "EBUSY", "ENOENT")) throw error;
    throw new ReviewError("unreadable", `${file} cannot be read. Check its permissions.`);
  }
}

/** A source file of an app, or undefined while it cannot be read. */
export function readCode(file: string, previous?: CodeDocument): CodeDocument | undefined {
  try {
    const text = new TextDecoder().decode(readFileSync(file));
    return previous?.text === text ? previous : new CodeDocument(text);
  } catch {
    return undefined;
  }
}

/** Where a comment or an edit is written: its page's own file, or else a source file of an app. */
export interface Written {
  file: string;
  origin: Origin | null;
}

export function sourceFileOf({ file, origin }: Written): string {
  return origin?.file ?? file;
}

/** Whether it is written in a file that we do not render: an app's source, or any other code. */
export function isInCode({ file, origin }: Written): boolean {
  return origin?.file !== undefined || (!isUrl(file) && !kindOf(file));
}

export type DocumentOf = (written: Written) => SourceDocument | undefined;

/** For callers to whom a file that cannot be shown is simply one with nothing in it to find. */
export function readingOnce(): DocumentOf {
  const read = new Map<string, SourceDocument | undefined>();
  return (written) => {
    const path = sourceFileOf(written);
    try {
      if (written.origin && !read.has(path))
        read.set(path, isInCode(written) ? readCode(path) : readDocument(path));
    } catch (error) {
      if (!(error instanceof ReviewError)) throw error;
    }
    return read.get(path);
  };
}
