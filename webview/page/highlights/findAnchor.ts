/**
 * Finds what a comment is about by its words, when it has no source range, as for text that a
 * script made.
 */
import type { Subject, TextAnchor } from "../../../src/contract/places";
import { glyphsOf } from "../../../src/documents/glyphs";
import { isConcealed, shownFor } from "../editing/standIns";
import { resolve } from "../selection/selector";
import { isShape } from "../selection/shapes";
import { labelOf } from "../selection/subjects";
import { contentOf } from "../sourceMap/innerTrees";
import { GlyphList, mappedTextIn, rangeOver } from "../sourceMap/text";

export function findAnchor({ kind, anchor }: Subject): Range | Element | undefined {
  const { tree, element } = resolve(anchor.selector);
  if (!tree) return undefined;
  if (kind === "element") return findElement(element && shownFor(element), anchor);
  return (
    (element && findQuote(shownFor(element), anchor, false)) ??
    findQuote(contentOf(tree), anchor, true)
  );
}

/** The element with the same words, else the one in the same place if its words are mostly the same. */
function findElement(
  inPlace: Element | null,
  { selector, quote }: TextAnchor,
): Element | undefined {
  if (inPlace && (selector === `#${inPlace.id}` || labelOf(inPlace) === quote)) return inPlace;
  const tag = /(?:^|> )([a-z][\w-]*)[^>]*$/.exec(selector)?.[1];
  const start = glyphsOf(quote).slice(0, 8);
  const alike = [...(tag ? document.getElementsByTagName(tag) : [])].filter(
    (other) =>
      (!other.textContent || glyphsOf(other.textContent).includes(start)) &&
      labelOf(other) === quote,
  );
  if (alike.length === 1) return alike[0];
  const words = quote.split(" ");
  // The names of two bars differ in just a word or two.
  const now = inPlace && !isShape(inPlace) ? labelOf(inPlace).split(" ") : [];
  return inPlace && words.filter((word) => now.includes(word)).length * 2 > words.length
    ? inPlace
    : undefined;
}

function isUnderStandIn(node: Node | null): boolean {
  return node !== null && (isConcealed(node) || isUnderStandIn(node.parentNode));
}

/**
 * Finds a quote with the text around it. Unless `needsContext`, the quote alone will do if it
 * occurs once.
 */
function findQuote(root: Node, anchor: TextAnchor, needsContext: boolean): Range | undefined {
  const nodes = mappedTextIn(root).filter((node) => !isUnderStandIn(node));
  const run = nodes.map((node) => glyphsOf(node.data));
  const glyphs = run.join("");
  const only = (wanted: string, lead: number): number | undefined => {
    const at = glyphs.indexOf(wanted);
    return at >= 0 && at === glyphs.lastIndexOf(wanted) ? at + lead : undefined;
  };
  const prefix = glyphsOf(anchor.prefix);
  const quote = glyphsOf(anchor.quote);
  const start =
    only(prefix + quote + glyphsOf(anchor.suffix), prefix.length) ??
    (needsContext ? undefined : only(quote, 0));
  if (start === undefined) return undefined;
  const list = new GlyphList(nodes, run);
  const [first, last] = [list.at(start), list.at(start + quote.length - 1)];
  return first && last && rangeOver(first, last);
}
