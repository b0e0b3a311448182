/**
 * Checks whether an edit's formatting was applied. Formatting is turned into a list of facts, such
 * as "strong around these words", which are the same for an edit, for HTML and for rendered
 * Markdown.
 */
import type { Span } from "../../contract/places";
import { isRendered, type SourceDocument } from "../document";
import { glyphsOf } from "../glyphs";
import { canonicalTag, type Token } from "../markup";
import { overlap } from "../spans";
import { sourceTokens, tokensIn } from "../splice/sourceTokens";
import { compareLists, type Landed, type Versions } from "./compare";

const AROUND_TEXT = /^(strong|em|code|s|a|li|h[1-6]|blockquote)$/;
/** How many characters around a place to search for the tags that enclose its text. */
const TAG_REACH = 300;

export function compareFormatting(versions: Versions<Token[]>): Landed | undefined {
  const listed = (list: (tokens: Token[]) => string[]): Landed | undefined => {
    const { before, after, then, now, saved } = versions;
    return compareLists({
      before: list(before),
      after: list(after),
      then: list(then),
      now: list(now),
      saved,
    });
  };
  // A new list may join its neighbour, so lists count only when nothing else has changed.
  return listed(factsOf) ?? listed(listsOf);
}

export function tokensAround(document: SourceDocument, spans: readonly Span[]): Token[] {
  if (isRendered(document)) {
    const blocks = new Set(spans.flatMap((span) => document.blocksIn(span)));
    return [...blocks].flatMap((block) => sourceTokens(document.html(block)));
  }
  const near = spans.map(({ start, end }) => ({ start: start - TAG_REACH, end: end + TAG_REACH }));
  return tokensIn(document).filter((token) => near.some((span) => overlap(token.span, span) > 0));
}

function factsOf(tokens: Token[]): string[] {
  const facts: string[] = [];
  const open: { tag: string; fact: string }[] = [];
  for (const [index, token] of tokens.entries()) {
    if ("text" in token) for (const each of open) each.fact += glyphsOf(token.text);
    else if ("open" in token) {
      const tag = canonicalTag(token.open);
      if (AROUND_TEXT.test(tag)) open.push({ tag, fact: `${tag} ${token.attributes.href ?? ""} ` });
    } else if ("close" in token) {
      if (open.at(-1)?.tag === canonicalTag(token.close)) facts.push(open.pop()?.fact ?? "");
    } else if (token.atom === "input") {
      const label = tokens
        .slice(index + 1, index + 4)
        .find((next) => "text" in next && next.text.trim());
      const words = label && "text" in label ? label.text.trim() : "";
      facts.push(`input ${"checked" in token.attributes} ${glyphsOf(words)}`);
    } else {
      // A pasted image gets another address in the project, so the address is left out.
      facts.push(`${token.atom} ${token.attributes.width ?? ""}`);
    }
  }
  return facts;
}

function listsOf(tokens: Token[]): string[] {
  return tokens.flatMap((token) =>
    "open" in token && /^[ou]l$/.test(token.open) ? token.open : [],
  );
}
