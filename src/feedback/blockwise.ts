/** Splits one change that spans several blocks into a change for each block. */
import { isBlock, textOf, type Token } from "../documents/markup";
import { hunksBetween } from "../documents/matching/sequences";

/** The outermost blocks of some tokens. There are none if any text lies outside them. */
export function topBlocks(tokens: readonly Token[]): Token[][] {
  const blocks: Token[][] = [];
  let depth = 0;
  for (const token of tokens) {
    if (depth === 0 && "text" in token && !token.text.trim()) continue;
    if (depth === 0 && !isBlock(token)) return [];
    if (depth === 0) blocks.push([]);
    blocks.at(-1)?.push(token);
    depth += "open" in token ? 1 : "close" in token ? -1 : 0;
  }
  return blocks;
}

/** What each block of `before` becomes. A new block is counted with the block before it. */
export function resultsByBlock(before: readonly Token[][], after: Token[]): Token[][] {
  const fresh = topBlocks(after);
  if (fresh.length === 0) return before.map((_block, index) => (index === 0 ? after : []));
  const keyed = (blocks: readonly Token[][]): { key: string }[] =>
    blocks.map((block) => ({ key: textOf(block) }));
  const hunks = hunksBetween(keyed(before), keyed(fresh));
  const results = before.map((): Token[] => []);
  for (const [index, block] of fresh.entries()) {
    const { start = 0, end = 0, from = 0, to = 0 } = hunks.findLast((h) => h.from <= index) ?? {};
    const owner = index < to ? Math.min(start + index - from, end - 1) : end + index - to;
    results[Math.max(0, owner)]?.push(...block);
  }
  return results;
}
