/** The limits on what is reviewed. docs/security.md lists them for users. */
import { ReviewError } from "./errors";

export const MAX_DOCUMENT_MB = 20;
export const MAX_IMAGE_MB = 10;
export const MAX_PAGE_TEXT = 500_000;
/** The parser goes 100 deep, and counts a list twice. */
export const MAX_MARKDOWN_NESTING = 48;
export const MAX_HTML_NESTING = 2000;

/** Its message goes after the name of the file. */
export function tooDeep(limit: string): ReviewError {
  return new ReviewError("too_deep", `is nested deeper than the limit of ${limit}. Flatten it.`);
}
