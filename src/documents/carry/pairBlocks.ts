import type { Span } from "../../contract/places";
import { slice } from "../spans";

/** A paragraph, list item, heading, row or line of tags: a line and those that only continue it. */
const BLOCK = /\S.*(?:\r?\n[ \t>]*(?![-*+#|<]|\d+[.)])[^\s>].*)*/g;
const MIN_LIKENESS = 0.45;
/** Comparing each block with each other one is for edits. Past this, it is a rewrite. */
const MAX_COMPARISONS = 250_000;

interface Block extends Span {
  words: Map<string, number>;
  weight: number;
}

/** Pairs, in order, the blocks of two stretches that are most alike. */
export function pairBlocks(
  oldText: string,
  old: Span,
  newText: string,
  fresh: Span,
): [Span, Span][] {
  const olds = blocksIn(oldText, old);
  const news = blocksIn(newText, fresh);
  if (olds.length + news.length <= 2 || olds.length * news.length > MAX_COMPARISONS) return [];

  const width = news.length + 1;
  const best = new Float64Array((olds.length + 1) * width);
  const score = (row: number, column: number): number => best[row * width + column] ?? 0;
  for (const [row, a] of olds.entries()) {
    for (const [column, b] of news.entries()) {
      const paired = score(row, column) + likeness(a, b);
      best[(row + 1) * width + column + 1] = Math.max(
        paired,
        score(row, column + 1),
        score(row + 1, column),
      );
    }
  }
  const pairs: [Span, Span][] = [];
  for (let row = olds.length, column = news.length; row > 0 && column > 0;) {
    if (score(row, column) === score(row - 1, column)) row--;
    else if (score(row, column) === score(row, column - 1)) column--;
    else pairs.push([olds[--row] as Block, news[--column] as Block]);
  }
  return pairs.reverse();
}

/** A first word is most often a label, so it counts most. Numbers get renumbered, and count least. */
function blocksIn(text: string, span: Span): Block[] {
  return Array.from(slice(text, span).matchAll(BLOCK), ({ 0: block, index }) => {
    const words = new Map<string, number>();
    const prose = block.replace(/<[^<>]*>|^\d+[.)]/g, " ");
    for (const word of prose.match(/[\p{L}\p{N}]+/gu) ?? []) {
      if (!words.has(word)) words.set(word, /^\d+$/.test(word) ? 0.3 : words.size === 0 ? 2 : 1);
    }
    const weight = [...words.values()].reduce((sum, each) => sum + each, 0);
    return { start: span.start + index, end: span.start + index + block.length, words, weight };
  });
}

function likeness(a: Block, b: Block): number {
  let shared = 0;
  for (const [word, weight] of a.words)
    if (b.words.has(word)) shared += weight + (b.words.get(word) ?? 0);
  const share = shared / (a.weight + b.weight || 1);
  return share >= MIN_LIKENESS ? share : 0;
}
