/**
 * Part of the page as one string, so that a position can be kept as an offset and found after a
 * change.
 */
import { commonEnds } from "../../../src/documents/commonEnds";
import { hunksBetween } from "../../../src/documents/matching/sequences";
import type { Point } from "../editing/lines";
import { holdsBlocks, isAtom, isPlaceholder } from "../editing/nodes";

const ATOM = "\ufffc";
/** Replaces white space in a code block, where it counts like any other character. */
const KEPT_SPACE = "\ue000";

export class SpotText {
  /** Each white space character is a space here, and each block tag is a line break. */
  text = "";
  private readonly pieces: { node: Node; start: number }[] = [];

  constructor(nodes: Iterable<Node>) {
    this.add(nodes);
  }

  /** The offset of a DOM position. */
  offsetOf(node: Node, offset: number): number {
    const own = this.pieces.find((piece) => piece.node === node);
    if (own && node instanceof Text) return own.start + offset;
    const position = new Range();
    position.setStart(node, offset);
    const last = this.pieces.findLast((piece) => position.comparePoint(piece.node, 0) < 0);
    return last ? last.start + lengthOf(last.node) : 0;
  }

  /** The DOM position just before or after the character at an offset. */
  beside(offset: number, side: "before" | "after"): Point | undefined {
    const piece = this.pieces.findLast(({ start }) => start <= offset);
    if (!piece) return undefined;
    const { node, start } = piece;
    if (node instanceof Text) return { node, offset: offset - start + Number(side === "after") };
    const next = side === "after" ? node.nextSibling : node.previousSibling;
    if (next instanceof Text) return { node: next, offset: side === "after" ? 0 : next.length };
    const made = new Text();
    (node as ChildNode)[side](made);
    return { node: made, offset: 0 };
  }

  /** The offset of the nth glyph (a character that is not white space), counting from 0. */
  glyph(index: number): number | undefined {
    let left = index;
    for (const { 0: word, index: start } of this.text.matchAll(/[^ \n]+/g)) {
      if (left >= 0 && left < word.length) return start + left;
      left -= word.length;
    }
    return undefined;
  }

  private add(nodes: Iterable<Node>): void {
    for (const node of nodes) {
      if (isPlaceholder(node) || !(node instanceof Text || node instanceof Element)) continue;
      if (node instanceof Text || isAtom(node)) {
        this.pieces.push({ node, start: this.text.length });
        const space = node.parentElement?.closest("pre") ? KEPT_SPACE : " ";
        this.text += node instanceof Text ? node.data.replace(/[ \t\n\r\f\u2005]/g, space) : ATOM;
        continue;
      }
      const edge = holdsBlocks(node) ? "\n" : "";
      this.text += edge;
      this.add(node.childNodes);
      this.text += edge;
    }
  }
}

function lengthOf(node: Node): number {
  return node instanceof Text ? node.length : 1;
}

/**
 * Finds a caret again after its text has changed to `now`. `ahead` was the text before the caret,
 * and `behind` the text after it. The caret stays with the side that `sticksTo` names.
 *
 * Returns how many glyphs are before the caret now, and whether the text on that side is still
 * there.
 */
export function carryPlace(
  { ahead, behind }: { ahead: string; behind: string },
  now: string,
  sticksTo: "ahead" | "behind",
): { glyphs: number; isKept: boolean } {
  const wordsOf = (text: string): { key: string }[] =>
    Array.from(text.matchAll(/[\p{L}\p{N}]+|[^ \n]/gu), ([key]) => ({ key }));
  const glyphsIn = (words: { key: string }[], from: number, to: number): string =>
    words
      .slice(from, to)
      .map(({ key }) => key)
      .join("");
  const [old, fresh] = [wordsOf(ahead + behind), wordsOf(now)];
  const place = ahead.replace(/[ \n]/g, "").length;
  let [shift, counted, start] = [0, 0, 0];
  for (const hunk of hunksBetween(old, fresh)) {
    start += glyphsIn(old, counted, hunk.start).length;
    const [gone, come] = [glyphsIn(old, hunk.start, hunk.end), glyphsIn(fresh, hunk.from, hunk.to)];
    const within = place - start;
    if (within < 0 || (within === 0 && (sticksTo === "ahead" || gone))) break;
    if (gone && (within < gone.length || (within === gone.length && sticksTo === "ahead"))) {
      const { head, tail } = commonEnds(gone, come);
      if (within <= head) return { glyphs: place + shift, isKept: true };
      const fromEnd = Math.min(tail, gone.length - within);
      return { glyphs: start + shift + come.length - fromEnd, isKept: fromEnd < tail };
    }
    shift += come.length - gone.length;
    [counted, start] = [hunk.end, start + gone.length];
  }
  return { glyphs: place + shift, isKept: true };
}
