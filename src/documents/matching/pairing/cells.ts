/**
 * Pairs the cells of a table. Rows are paired first, like lines, and their cells then by column.
 */
import { commonItems, hunksAround, type Link } from "../sequences";
import type { Block } from "../tree/blocks";
import { isRow, itemOf, type Item, type Versions } from "../tree/items";
import { pair } from "./pairs";

/** The same items, but with each row that is new, gone or changed replaced by its cells. */
export function withCells({ old, fresh }: Versions<Item[]>): Versions<Item[]> {
  const cells = new Map<Item, Item[]>();
  for (const item of [...old, ...fresh]) {
    const { block, whole, partner, section } = item;
    if (whole || !isRow(block) || block.children.length === 0) continue;
    if (partner && (partner.block.source === block.source || !isRow(partner.block))) continue;
    cells.set(
      item,
      block.children.map((cell) => ({ ...itemOf(cell, 0), section })),
    );
  }
  const columns = new Map<Block | undefined, Map<Block | undefined, Link[]>>();
  for (const row of old) {
    const [a, b] = [cells.get(row), row.partner && cells.get(row.partner)];
    if (!a || !b || !row.partner) continue;
    const [head, newHead] = [firstRow(row.block), firstRow(row.partner.block)];
    const known = columns.get(head) ?? new Map<Block | undefined, Link[]>();
    const byHeads = known.get(newHead) ?? linkCells(head?.children ?? [], newHead?.children ?? []);
    columns.set(head, known.set(newHead, byHeads));
    const fitsHeads = head?.children.length === a.length && newHead?.children.length === b.length;
    const links = fitsHeads ? byHeads : linkCells(row.block.children, row.partner.block.children);
    for (const [from, to] of links) if (a[from] && b[to]) pair(a[from], b[to], row.doubtful);
  }
  const flat = (items: Item[]): Item[] =>
    items
      .flatMap((item) => cells.get(item) ?? item)
      .map((item, index) => Object.assign(item, { index }));
  return { old: flat(old), fresh: flat(fresh) };
}

function firstRow(row: Block): Block | undefined {
  const parts = row.lineage.find(({ tag }) => tag === "table")?.children ?? [];
  const first = parts.find(({ tag }) => /^t(r|head|body)$/.test(tag));
  return first?.tag === "tr" ? first : first?.children[0];
}

/**
 * Links two rows' cells by their text, even if reordered. Cells whose text changed link by
 * position.
 */
function linkCells(old: readonly Block[], fresh: readonly Block[]): Link[] {
  const [a, b] = [old.map(({ text }) => text), fresh.map(({ text }) => text)];
  const isReordered = new Set(a).size === a.length && String(a.toSorted()) === String(b.toSorted());
  if (isReordered) return a.map((text, index) => [index, b.indexOf(text)]);
  const links = commonItems(a, b);
  const replaced = hunksAround(links, { start: 0, end: a.length, from: 0, to: b.length })
    .filter(({ start, end, from, to }) => end - start === to - from)
    .flatMap(({ start, end, from }) =>
      a.slice(start, end).map((_text, at): Link => [start + at, from + at]),
    );
  return [...links, ...replaced];
}
