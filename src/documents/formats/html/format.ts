import { literalEditWriter } from "../../apply/literalText";
import type { Format } from "../format";
import { HtmlDocument } from "./htmlDocument";

export const format: Format<HtmlDocument> = {
  parse: (text) => new HtmlDocument(text),
  declaresEncoding: true,
  runsScripts: true,
  editsSavedBy: "autosave",
  editWriter: literalEditWriter,
};
