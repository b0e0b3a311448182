import { CodeDocument } from "../../src/documents/formats/code/codeDocument";
import { formatOf } from "../../src/documents/formats/format";

/** `kind` is "markdown", "html" or "code". */
export function parseDocument(kind, text, previous?) {
  return previous?.withText(text) ?? formatOf(`a.${kind}`)?.parse(text) ?? new CodeDocument(text);
}
