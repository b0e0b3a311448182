/** What stands between blocks: line ends, blank lines, and source that is not shown. */
import type { Span } from "../../../../../contract/places";
import { longestInOrder, type Link } from "../../../../matching/sequences";
import { slice } from "../../../../spans";
import { attributesOf, isLine, isList, isTitle, type Block, type SourceBlock } from "../blockTree";
import { isIndentedCode } from "./codePrinter";
import { LINE_END, shifted, withPrefix, type Output, type Shift } from "./output";

export interface Container {
  block: Block;
  shift: Shift;
  /** The prefix of its children. */
  prefix: string;
  /** In an item, the prefix of a new sublist. */
  nested?: string;
  isHtml(child: Block): boolean;
}

/** Has `print` write each child, and writes the gaps between them. */
export function printSiblings(
  container: Container,
  out: Output,
  print: (child: Block, at: number) => void,
): void {
  const { block, shift, prefix } = container;
  const olds = block.old?.children ?? [];
  const places = placesKept(block.children, olds);
  const staying = new Set(places.values());
  let [passed, isFirst] = [0, true];

  /** Link definitions and the like stay where they are, whatever happens to their neighbours. */
  const keepUnshown = (upTo: number): boolean => {
    let found = false;
    for (; passed < upTo; passed++) {
      const gap = slice(out.source, gapBefore(olds, passed + 1));
      const unshown = gap.replace(/^[\s>]+/, "").replace(/(?:[\r\n][ \t>]*)+$/, "");
      if (!unshown) continue;
      if (!isFirst) out.newLine(prefix, true);
      out.write(shifted(unshown, shift));
      [found, isFirst] = [true, false];
    }
    return found;
  };

  for (const [at, child] of block.children.entries()) {
    const [previous, place] = [block.children[at - 1], places.get(at)];
    if (place !== undefined && places.get(at - 1) === place - 1) {
      out.copy(gapBefore(olds, place), shift);
      passed = place;
    } else {
      const replaces = at > 0 && passed + 1 < olds.length && !staying.has(passed + 1);
      const followsUnshown = keepUnshown(place ?? passed + Number(replaces));
      if (followsUnshown) out.newLine(prefix, true);
      else if (previous) separate(previous, child, place, container, out);
    }
    isFirst = false;
    print(child, at);
  }
  keepUnshown(olds.length - 1);
}

/** For each child that has not moved, its index among the children that the file has. */
function placesKept(children: readonly Block[], olds: readonly SourceBlock[]): Map<number, number> {
  const indices = new Map(children.map(({ old }, at) => [old, at]));
  const links = olds.flatMap((old, place): Link[] => {
    const at = indices.get(old);
    return at === undefined ? [] : [[place, at]];
  });
  return new Map(longestInOrder(links, () => 1).map(([place, at]) => [at, place]));
}

function gapBefore(blocks: readonly SourceBlock[], index: number): Span {
  return { start: blocks[index - 1]?.span.end ?? 0, end: blocks[index]?.span.start ?? 0 };
}

function separate(
  previous: Block,
  next: Block,
  place: number | undefined,
  container: Container,
  out: Output,
): void {
  const { block, shift, prefix, nested } = container;
  const olds = block.old?.children ?? [];
  const isBlank = needsBlankLine(previous, next, container, out.source);
  // A block keeps its own indent, unless that would make it part of a list that is new above it.
  const ahead =
    place === undefined || isList(previous) ? undefined : out.aheadOf(next.old?.span.start ?? 0);
  const keepsIndent = ahead !== undefined && /^[ \t>]*$/.test(ahead);
  const own = keepsIndent ? withPrefix(ahead, shift) : isList(next) ? (nested ?? prefix) : prefix;
  const gap = place ? slice(out.source, gapBefore(olds, place)) : "";
  const extra = isBlank && /^[\s>]*$/.test(gap) ? gap.split(LINE_END).length - 3 : 0;
  for (let count = 0; count < extra; count++) out.newLine(prefix.trimEnd());
  if (isBlank) out.newLine(prefix.trimEnd());
  out.newLine(own);
}

function needsBlankLine(
  previous: Block,
  next: Block,
  container: Container,
  source: string,
): boolean {
  const { block } = container;
  const isTopLevel = block.units.length === 0;
  if (!isTopLevel && container.isHtml(previous) && container.isHtml(next)) return false;
  // Other than in HTML, only the keys of front matter come here as rows.
  if (next.tag === "tr") return false;
  if (isList(block)) return isSpacedOut(block, source);
  if (isTitle(previous) && next.tag === "p") return isFollowedByBlankLine(previous, block, source);
  if (block.tag !== "li") return true;
  // A blank line would space out the whole list, so a tight item has one only where it must.
  if (block.children.some(({ tag }) => tag === "p") || container.isHtml(previous)) return true;
  if (isIndentedCode(next, source)) return true;
  if (isList(next)) return (attributesOf(next.units[0]).start ?? "1") !== "1";
  if (/^(pre|h\d)$/.test(previous.tag)) return false;
  return isLine(next) || previous.tag === next.tag || !/^(pre|blockquote|h\d)$/.test(next.tag);
}

function isFollowedByBlankLine({ old }: Block, parent: Block, source: string): boolean {
  const siblings = parent.old?.children ?? [];
  return old !== siblings[0] || hasBlankLineBefore(siblings, 1, source);
}

function hasBlankLineBefore(blocks: readonly SourceBlock[], at: number, source: string): boolean {
  return slice(source, gapBefore(blocks, at)).split(LINE_END).length > 2;
}

function isSpacedOut({ old, children }: Block, source: string): boolean {
  const items = old?.children ?? [];
  if (items.length < 2) return children.some((item) => item.children[0]?.tag === "p");
  const spaced = items.filter((_item, at) => at > 0 && hasBlankLineBefore(items, at, source));
  return spaced.length * 2 >= items.length - 1;
}
