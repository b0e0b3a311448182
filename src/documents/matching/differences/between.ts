/** Compares what lies between two blocks that stayed: blocks that came, went or moved, and markup. */
import type { Span } from "../../../contract/places";
import { commonEnds } from "../../commonEnds";
import { lengthOf, slice } from "../../spans";
import type { Item, Versions } from "../tree/items";

/** An HTML comment or a link definition. No page shows one, but an agent may obey it. */
const UNSHOWN = /<!--[^]*?-->|^ {0,3}\[[^\]\n]+\]:.*/gm;
/** What a formatter changes between blocks: spacing, quotes, rules, bullets and list numbers. */
const LAYOUT = /[\s"'|:*+_~`>/=-]|(?<=^[\s>]*)\d+[.)]/gm;

export interface Side {
  text: string;
  span: Span;
  items: Item[];
}

/** A block with the markup that leads to it. Without an `item`, it is not on the page. */
export interface Segment extends Span {
  item?: Item;
}

/** Narrows both sides to where they differ, without cutting into a block. */
export function narrowed({ old, fresh }: Versions<Side>): Versions<Side> {
  const edge = ({ text, span, items }: Side, end: "first" | "last"): string =>
    end === "first"
      ? text.slice(span.start, items[0]?.block.start ?? span.end)
      : text.slice(items.at(-1)?.block.end ?? span.start, span.end);
  const without = (side: Side, head: number, tail: number): Side => ({
    ...side,
    span: { start: side.span.start + head, end: side.span.end - tail },
  });
  // The end goes first, so that each block keeps the line break ahead of it.
  const backwards = (side: Side): string => edge(side, "last").split("").reverse().join("");
  const tail = commonEnds(backwards(old), backwards(fresh)).head;
  const [a, b] = [without(old, 0, tail), without(fresh, 0, tail)];
  const { head } = commonEnds(edge(a, "first"), edge(b, "first"));
  return { old: without(a, head, 0), fresh: without(b, head, 0) };
}

/** Divides a side so that any one segment can be taken out and leave the others well formed. */
export function segmentsOf({ text, span, items }: Side): Segment[] {
  if (lengthOf(span) === 0) return [];
  const parts: Segment[] = [];
  const addUnshown = (end: number): void => {
    const start = parts.at(-1)?.end ?? span.start;
    for (const { 0: found, index } of text.slice(start, end).matchAll(UNSHOWN))
      parts.push({ start: start + index, end: start + index + found.length });
  };
  for (const item of items) {
    addUnshown(item.block.start);
    parts.push({ start: item.block.start, end: item.block.end, item });
  }
  addUnshown(span.end);
  if (parts.length === 0) return [span];
  // With no markup ahead of the first, as at the top of a file, each keeps what follows it instead.
  const leads = parts[0]?.start !== span.start || parts.at(-1)?.end === span.end;
  const cuts = leads
    ? parts.slice(0, -1).map(({ end }) => end)
    : parts.slice(1).map(({ start }) => start);
  return parts.map(({ item }, at) => ({
    start: cuts[at - 1] ?? span.start,
    end: cuts[at] ?? span.end,
    item,
  }));
}

export function differsOnlyInLayout({ old, fresh }: Versions<Side>): boolean {
  const meaning = ({ text, span }: Side): string => {
    const source = slice(text, span);
    return JSON.stringify([source.match(UNSHOWN), source.replace(LAYOUT, "").toLowerCase()]);
  };
  return meaning(old) === meaning(fresh);
}
