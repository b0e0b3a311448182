/**
 * How the page and the host name the same character, although each has parsed the file itself.
 *
 * - A glyph is a UTF-16 unit that is not white space. Parsers disagree about white space but not
 *   about the rest, so only glyphs are counted.
 * - A stamp is a number that the host puts on an element in the page that it serves.
 * - A run is the text from one stamped start tag to the next.
 * - A print is a short hash of some text.
 *
 * In `<p data-dr="3">to be</p>`, the "b" is glyph 2 of the run of element 3, counting from 0.
 */
import type { GlyphPlace } from "../contract/places";

/** The attribute that holds a stamp. It is only in the served page, never in the file. */
export const STAMP = "data-dr";
/** Each stamp in the HTML that the host writes. Its group is the number. */
export const STAMPS_IN_HTML = new RegExp(` ${STAMP}="(\\d+)"`, "g");

/**
 * Marks an element, such as a formula, whose characters cannot be traced to the source one by one.
 */
export const OPAQUE = "data-dr-opaque";

/** Attributes that doc-review adds. They are never part of an edit. */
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

export function hasGlyphs(text: string): boolean {
  return /[^ \t\n\r\f]/.test(text);
}

export type GlyphInRun = Pick<GlyphPlace, "glyph" | "runPrint" | "node">;

/**
 * Names a glyph of a run so that it can be found in the other side's copy of that run. If a script
 * has changed the run, the glyph is found only if its text node occurs exactly once in both copies.
 */
export class RunIndex {
  private readonly print: string;
  private readonly nodes: { print: string; start: number }[] = [];
  /** Where each text node starts, by its print. Undefined if two nodes have that print. */
  private readonly starts = new Map<string, number | undefined>();
  private length = 0;

  /** `nodes` are the glyphs of each text node. */
  constructor(nodes: readonly string[]) {
    this.print = fingerprintOf(nodes.join(""));
    for (const node of nodes) {
      const print = nodes.length === 1 ? this.print : fingerprintOf(node);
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

/**
 * The length and an FNV-1a hash. Web Crypto is asynchronous, and the page's scripts may replace it.
 */
function fingerprintOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}:${(hash >>> 0).toString(36)}`;
}
