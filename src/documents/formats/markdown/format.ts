import type { Format } from "../format";
import { markdownEditWriter } from "./apply/markdownEditWriter";
import { MarkdownDocument } from "./markdownDocument";

export const format: Format<MarkdownDocument> = {
  parse: (text) => new MarkdownDocument(text),
  declaresEncoding: false,
  runsScripts: false,
  editsSavedBy: "agent",
  editWriter: markdownEditWriter,
};
