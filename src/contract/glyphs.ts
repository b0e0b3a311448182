/**
 * The page and the host name a place by counting glyphs: UTF-16 units that are not HTML white
 * space. Parsers drop, add and fold white space in many ways, but they agree on everything else.
 *
 * A run is the text from one stamped start tag to the next, in document order.
 */

/** The attribute that numbers an element within its block, in the served copy only. */
export const STAMP = "data-dr";

/** Marks an element whose content has no character map, such as a formula or a diagram. */
export const OPAQUE = "data-dr-opaque";

/** Attributes that are ours, and never part of an edit. */
export const OWN_ATTRIBUTES: ReadonlySet<string> = new Set([
  STAMP,
  OPAQUE,
  "data-dr-source",
  "data-dr-slug",
]);

/** Elements whose content is not page text. Neither side counts or stamps inside them. */
export const UNMAPPED_TAGS: ReadonlySet<string> = new Set(
  "script style title textarea noscript template iframe noembed noframes".split(" "),
);

export function isSpace(code: number): boolean {
  return code === 32 || code === 10 || code === 9 || code === 13 || code === 12;
}

export function glyphsOf(text: string): string {
  return text.replace(/[ \t\n\r\f]+/g, "");
}

/**
 * Finds a glyph of one run in another version of that run, where each is a list of text nodes.
 * When a script has changed the run, only a node that both have exactly once can be trusted.
 */
export function translateGlyph(
  from: readonly string[],
  to: readonly string[],
  glyph: number,
): number | undefined {
  const whole = from.join("");
  if (glyph >= whole.length) return undefined;
  if (whole === to.join("")) return glyph;
  let offset = glyph;
  for (const node of from) {
    if (offset < node.length) {
      if (!occursOnce(from, node) || !occursOnce(to, node)) return undefined;
      return to.slice(0, to.indexOf(node)).join("").length + offset;
    }
    offset -= node.length;
  }
  return undefined;
}

function occursOnce(nodes: readonly string[], node: string): boolean {
  return nodes.includes(node) && nodes.indexOf(node) === nodes.lastIndexOf(node);
}
