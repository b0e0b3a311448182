/** HTML inside Markdown, cut down to what GitHub would keep. */
import type { Span } from "../../../contract/places";
import { isSafeLink } from "../../links";
import { tagSet, VOID_TAGS } from "../../markup";
import { slice } from "../../spans";
import { MAX_RAW_DEPTH, sourceOf, type ContentOrigin, type BlockWriter } from "../blockWriter";
import { scanHtml } from "../html/scan";

const KEPT_TAGS = tagSet(
  `a abbr b bdo blockquote br caption cite code col colgroup dd del details dfn div dl dt em
  figcaption figure h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p picture pre q rp rt ruby s samp
  small source span strike strong sub summary sup table tbody td tfoot th thead time tr tt ul var
  video wbr`,
);

/** GitHub shows these tags as text. Any other tag is dropped, and its content kept. */
const SHOWN_AS_TEXT = tagSet("script style iframe textarea title xmp noembed noframes plaintext");

const KEPT_ATTRIBUTES = tagSet(
  `align alt border cite colspan controls datetime dir height href lang media open reversed rowspan
  span src srcset start title type valign width`,
);

/** Elements that end by themselves, so that leaving one open does not take in the next block. */
const SELF_ENDING = tagSet("p li dd dt td th tr thead tbody tfoot");

export function writeRawHtml(
  writer: BlockWriter,
  html: string,
  origin: ContentOrigin,
  offset: number,
): void {
  const here: ContentOrigin = (at) => origin(offset + at);
  const asText = (span: Span): void => writer.text(slice(html, span), here, span.start);
  scanHtml(html, {
    startTag({ name, attributes, span }) {
      if (SHOWN_AS_TEXT.has(name)) asText(span);
      if (!KEPT_TAGS.has(name)) return;
      if (SELF_ENDING.has(name)) writer.closeSibling(name);
      writer.open(name, { attributes: kept(attributes), span: sourceOf(here, span), raw: true });
    },
    endTag(name, span) {
      if (SHOWN_AS_TEXT.has(name)) asText(span);
      else writer.closeRaw(name, sourceOf(here, span).end);
    },
    text(span, decoded) {
      if (decoded) writer.symbol(decoded, sourceOf(here, span));
      else asText(span);
    },
  });
}

function* kept(attributes: Record<string, string>): Generator<[string, string]> {
  for (const [name, value] of Object.entries(attributes)) {
    // The prefix keeps a document's names from shadowing the DOM's own, as on GitHub.
    if (name === "id" || name === "name") yield ["id", `user-content-${value}`];
    else if (KEPT_ATTRIBUTES.has(name) && (name !== "href" || isSafeLink(value)))
      yield [name, value];
  }
}

/** Updates the list of elements that stay open after a piece of HTML. */
export function trackOpenTags(html: string, open: string[]): void {
  scanHtml(html, {
    startTag({ name }) {
      if (open.length >= MAX_RAW_DEPTH) return;
      if (KEPT_TAGS.has(name) && !VOID_TAGS.has(name) && !SELF_ENDING.has(name)) open.push(name);
    },
    endTag(name) {
      if (open.includes(name)) open.length = open.lastIndexOf(name);
    },
    text() {},
  });
}
