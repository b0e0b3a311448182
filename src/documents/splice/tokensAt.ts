import type { ElementAddress, Span } from "../../contract/places";
import { isRendered, type SourceDocument } from "../document";
import { glyphsOf, OWN_ATTRIBUTES, STAMP } from "../glyphs";
import { closestElement } from "../locate";
import { textOf, type Token } from "../markup";
import { shownText } from "../shownLines";
import { fragmentTokens, type SourceToken } from "./sourceTokens";
import { indicesOf, stretchesOf } from "./stretches";

/**
 * What an edit of this place would have as its `before`: the tokens of the element, or with no
 * `tag`, of the line. Undefined if they cannot be found for certain.
 */
export function tokensAt(
  document: SourceDocument,
  place: Span & { tag?: string },
): Token[] | undefined {
  const isElement = place.tag !== undefined;
  const found = closestElement(document, place, ({ tag }) => !isElement || tag === place.tag);
  if (!found) return undefined;
  const source = isRendered(document)
    ? inHtml(document.html(found.address.block), found.address, place.tag)
    : stretchesOf(document).find(place)?.own;
  const own = source?.map(bareToken) ?? [];
  const isThatText = isElement || glyphsOf(textOf(own)) === glyphsOf(shownText(document, place));
  return own.length > 0 && isThatText ? own : undefined;
}

/** A stamped element, or its first line, in the HTML that we made for its block. */
function inHtml(
  html: string,
  { element }: ElementAddress,
  tag?: string,
): SourceToken[] | undefined {
  const tokens = fragmentTokens(html);
  const stamped = tokens.find(
    (token) => "attributes" in token && token.attributes[STAMP] === String(element),
  );
  const start = stamped?.span[tag === undefined ? "end" : "start"] ?? -1;
  const range = indicesOf({ start, end: start, tag }, tokens);
  return range && tokens.slice(range.start, range.end);
}

/** Without the spans that the parser added, and the attributes that we add to a page. */
export function bareToken(token: Token): Token {
  if ("text" in token) return { text: token.text };
  if ("close" in token) return { close: token.close };
  const attributes = Object.fromEntries(
    Object.entries(token.attributes).filter(([name]) => !OWN_ATTRIBUTES.has(name)),
  );
  return "open" in token ? { open: token.open, attributes } : { atom: token.atom, attributes };
}
