/**
 * The page and the host name a place by counting glyphs: UTF-16 units that are not HTML white
 * space. Parsers drop, add and fold white space in many ways, but they agree on everything else.
 *
 * A run is the text from one stamped start tag to the next, in document order.
 */
import type { GlyphPlace } from "../contract/places";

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

export type GlyphInRun = Pick<GlyphPlace, "glyph" | "runPrint" | "node">;

/**
 * Names the glyphs of one run, so that they can be found in another copy of it. When a script has
 * changed the run, only a text node that both copies have exactly once can be trusted.
 */
export class RunIndex {
  private readonly print: string;
  private readonly nodes: { print: string; start: number }[] = [];
  /** By print, where a node starts. Undefined for one that occurs twice. */
  private readonly starts = new Map<string, number | undefined>();
  private length = 0;

  /** `nodes` are the glyphs of each text node. */
  constructor(nodes: readonly string[]) {
    this.print = printOf(nodes.join(""));
    for (const node of nodes) {
      const print = printOf(node);
      this.starts.set(print, this.starts.has(print) ? undefined : this.length);
      this.nodes.push({ print, start: this.length });
      this.length += node.length;
    }
  }

  name(glyph: number): GlyphInRun {
    const { print = "", start = 0 } = this.nodes.findLast((node) => node.start <= glyph) ?? {};
    const isAlone = this.starts.get(print) !== undefined && glyph < this.length;
    return {
      glyph,
      runPrint: this.print,
      node: isAlone ? { print, glyph: glyph - start } : undefined,
    };
  }

  find({ glyph, runPrint, node }: GlyphInRun): number | undefined {
    if (runPrint === this.print) return glyph < this.length ? glyph : undefined;
    const start = node && this.starts.get(node.print);
    return start === undefined ? undefined : start + (node?.glyph ?? 0);
  }
}

/** The length and an FNV-1a hash. The page's own crypto is asynchronous, and may be a script's. */
function printOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}:${(hash >>> 0).toString(36)}`;
}
