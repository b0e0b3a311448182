/**
 * Checks whether an edit's formatting was applied. Formatting is turned into a list of facts, such
 * as "strong around these words", which are the same for an edit, for HTML and for rendered
 * Markdown.
 */
import type { Span } from "../../contract/places";
import { isRendered, type SourceDocument } from "../document";
import { glyphsOf } from "../glyphs";
import type { Token } from "../markup";
import { hullOf, overlap, slice } from "../spans";
import { sourceTokens } from "../splice/sourceTokens";
import { stretchesOf } from "../splice/stretches";
import { linesOf, widthOf, type Line } from "../structure/lines";
import { compareLists, sentencesOf, type Landed, type Versions } from "./compare";

/** How many characters around a place to search for the tags that enclose its text. */
const TAG_REACH = 300;
/** How many glyphs before something tell its place in a line. */
const LEAD_LENGTH = 8;

export function compareFormatting(versions: Versions<Token[]>): Landed | undefined {
  const [before, after] = [linesOf(versions.before), linesOf(versions.after)];
  const words = glyphsOf(after.map(({ text }) => text).join(""));
  const known: Known = {
    images: new Set(before.flatMap(({ embeds }) => embeds.map(({ attributes }) => attributes.src))),
    isRepeated: (text) => words.indexOf(text) !== words.lastIndexOf(text),
  };
  const facts = (lines: Line[]): string[] => lines.flatMap((line) => factsOf(line, known));
  return compareLists({
    before: facts(before),
    after: facts(after),
    then: facts(linesOf(versions.then)),
    now: facts(linesOf(versions.now)),
    saved: versions.saved,
  });
}

export function tokensAround(document: SourceDocument, spans: readonly Span[]): Token[] {
  if (isRendered(document)) {
    const blocks = new Set(spans.flatMap((span) => document.blocksIn(span)));
    return [...blocks].flatMap((block) => sourceTokens(document.html(block)));
  }
  const near = spans.map(({ start, end }) => ({ start: start - TAG_REACH, end: end + TAG_REACH }));
  if (near.length === 0) return [];
  const stretches = stretchesOf(document);
  return stretches
    .tokensOf(stretches.around(hullOf(near)))
    .filter((token) => near.some((span) => overlap(token.span, span) > 0));
}

interface Known {
  /** The addresses of the images that were there before the edit. */
  images: ReadonlySet<string | undefined>;
  /** Whether the edit's text has these glyphs more than once. */
  isRepeated(text: string): boolean;
}

function factsOf({ text, styles, embeds, isTicked }: Line, known: Known): string[] {
  const leadOf = (offset: number): string => glyphsOf(text.slice(0, offset)).slice(-LEAD_LENGTH);
  return [
    ...styles.map((style) => {
      const words = glyphsOf(slice(text, style));
      const lead = known.isRepeated(words) ? leadOf(style.start) : "";
      return `${style.tag} ${decoded(style.href)} ${words} ${lead}`;
    }),
    ...embeds.flatMap((embed) => {
      // A pasted image gets another address in the project, so a new address is left out.
      const { src } = embed.attributes;
      const name = `${embed.tag} ${known.images.has(src) ? src : ""}`;
      return [`${name} of ${widthOf(embed)}`, `${name} after ${leadOf(embed.at)}`];
    }),
    ...(isTicked === undefined ? [] : [`box ${isTicked} ${glyphsOf(sentencesOf(text)[0] ?? "")}`]),
  ];
}

/** Markdown escapes spaces and accents in an address as it renders it. */
function decoded(href: string): string {
  try {
    return decodeURI(href);
  } catch {
    return href;
  }
}
