import { TextDecoder } from "@exodus/bytes/encoding.js";
import sniffEncoding from "html-encoding-sniffer";
import { ReviewError } from "../contract/errors";
import type { DocumentKind } from "../contract/places";

/** A file's text, without its BOM. `name` is for messages. */
export function decode(bytes: Uint8Array, kind: DocumentKind, name: string): string {
  // In XML mode the sniffer reads the BOM alone, which is all that Markdown can declare.
  const encoding = sniffEncoding(bytes, { defaultEncoding: "UTF-8", xml: kind === "markdown" });
  if (!encoding.startsWith("UTF-16") && bytes.includes(0)) {
    throw new ReviewError(
      "binary_file",
      `${name} holds binary data, or UTF-16 with no byte order mark. Save it as UTF-8 text.`,
    );
  }
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const declare = kind === "html" ? ", or name its encoding in <meta charset>" : "";
    throw new ReviewError(
      "bad_encoding",
      `${name} is not valid ${encoding} text. Save it as UTF-8${declare}.`,
    );
  }
}
