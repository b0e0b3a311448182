/** Finds a subject that has no source range, such as text that a script made, by its words. */
import { glyphsOf } from "../../src/contract/glyphs";
import type { Subject, TextAnchor } from "../../src/contract/places";
import { labelOf } from "./subjects";
import { glyphAt, mappedWalker, rangeOver } from "./text";

export function findAnchor({ kind, anchor }: Subject): Range | Element | undefined {
  const element = document.querySelector(anchor.selector);
  if (kind === "element") {
    const isSame =
      element && (anchor.selector === `#${element.id}` || labelOf(element) === anchor.quote);
    return isSame ? element : undefined;
  }
  return (element && findQuote(element, anchor, false)) ?? findQuote(document.body, anchor, true);
}

/** Away from its own element, or among equals, a quote counts only with its context. */
function findQuote(root: Element, anchor: TextAnchor, needsContext: boolean): Range | undefined {
  const nodes: Text[] = [];
  for (const walker = mappedWalker(root); walker.nextNode();) {
    if (walker.currentNode instanceof Text) nodes.push(walker.currentNode);
  }
  const glyphs = nodes.map((node) => glyphsOf(node.data)).join("");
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
  const first = glyphAt(nodes, start);
  const last = glyphAt(nodes, start + quote.length - 1);
  return first && last && rangeOver(first, last);
}
