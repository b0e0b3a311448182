import { Transform } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { injectionPoint } from "../../documents/formats/html/htmlDocument";

/** Adds a script to HTML as it streams, holding back no more than the opening tags. */
export function injecting(script: string): Transform {
  // Latin-1 keeps every byte as it is, whatever the page's real encoding.
  let held: string | undefined = "";
  const release = (): Buffer => {
    const html = held ?? "";
    const bom = html.startsWith("\xef\xbb\xbf") ? 3 : 0;
    const at = bom + injectionPoint(html.slice(bom));
    held = undefined;
    return Buffer.from(html.slice(0, at) + script + html.slice(at), "latin1");
  };
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      if (held === undefined) return done(null, chunk);
      held += chunk.toString("latin1");
      const rest = held.slice(injectionPoint(held.replace(/^\xef\xbb\xbf/, "   "))).trimStart();
      const isInOpeningTag = rest.startsWith("<!--") || /^(<[^>]*)?$/.test(rest);
      done(null, isInOpeningTag ? undefined : release());
    },
    flush: (done) => done(null, held === undefined ? undefined : release()),
  });
}

/** Plain HTML is asked for, but a server may compress all the same. */
export function decompressing(encoding?: string): Transform[] {
  if (encoding === "br") return [createBrotliDecompress()];
  return encoding === "gzip" || encoding === "deflate" ? [createUnzip()] : [];
}
