/** Finds the block of the file that each edited block was made from, so that its Markdown is kept. */
import { groupBy } from "../../../../common/groupBy";
import type { Unit } from "../../../markup";
import { commonItems } from "../../../matching/sequences";
import { descendantsOf, isLine, isList, type Block, type SourceBlock } from "./blockTree";
import type { SourceTree } from "./sourceTree";

/**
 * Sets `old` throughout an edited tree. A flat diff cannot tell one `<li>` from the next, so the
 * start tags in `doubtful` count only where a block's text does not say what it was.
 */
export function traceLineage(root: Block, source: SourceTree, doubtful: ReadonlySet<Unit>): void {
  const taken = new Set<SourceBlock>();
  const claim = (block: Block, old?: SourceBlock): void => {
    if (block.old || !old || taken.has(old)) return;
    block.old = old;
    taken.add(old);
  };
  const all = descendantsOf(root).filter(({ sealed }) => sealed === undefined);
  const [lines, containers] = [all.filter(isLine), all.filter((each) => !isLine(each))];
  const oldLines = root.old ? descendantsOf(root.old).filter(isLine) : [];
  const lineOf = (unit?: Unit): SourceBlock | undefined => unit && source.spellings.get(unit)?.line;

  for (const line of lines) {
    const old = lineOf(line.units[0]);
    const isWhole = old?.units.length === line.units.length;
    if (isWhole && line.units.every((unit, at) => unit === old.units[at])) claim(line, old);
  }
  const byKeys = groupBy(
    oldLines.filter((each) => !taken.has(each)),
    keysOf,
  );
  for (const line of lines.filter(({ old }) => !old)) {
    claim(
      line,
      byKeys.get(keysOf(line))?.find((each) => !taken.has(each)),
    );
    if (line.old) line.units = line.old.units;
  }
  const changed = oldLines.filter((each) => !taken.has(each));
  for (const line of lines.filter(({ old }) => !old)) {
    borrowUnits(line, changed, lineOf);
    for (const unit of line.units) if (unit.key !== " ") claim(line, lineOf(unit));
  }

  const tagged = ({ units }: Block): SourceBlock | undefined => source.blocks.get(units[0]);
  for (const block of containers)
    if (!doubtful.has(block.units[0] as Unit)) claim(block, tagged(block));
  for (const block of containers.filter(({ old }) => !old)) {
    const inside = descendantsOf(block).filter(isLine);
    for (const line of block.tag === "li" ? inside.slice(0, 1) : inside) {
      let old = line.old?.parent;
      while (old && old.tag !== block.tag) old = old.parent;
      if (old?.units[0]?.key === block.units[0]?.key) claim(block, old);
    }
  }
  for (const block of containers) {
    claim(block, tagged(block));
    // A line that was typed over has none of its units left.
    const [[first], [old]] = [block.children, block.old?.children ?? []];
    if (first && old && isLine(first) && isLine(old)) claim(first, old);
  }
  for (const block of [root, ...containers].reverse()) joinLists(block);
}

function keysOf({ units }: Block): string {
  return units.map(({ key }) => key).join("");
}

/** Text that came from another line, as in a join, gets the units that it had there. */
function borrowUnits(
  line: Block,
  others: readonly SourceBlock[],
  lineOf: (unit: Unit) => SourceBlock | undefined,
): void {
  const own = new Set(line.units.map(lineOf));
  const isWord = ({ key }: Unit): boolean => key !== " ";
  for (const other of others.filter((each) => !own.has(each))) {
    const keys = line.units.map((unit) => (lineOf(unit) ? "" : unit.key));
    const links = commonItems(
      other.units.map(({ key }) => key),
      keys,
    );
    const shared = links.filter(([at]) => isWord(other.units[at] as Unit)).length;
    if (shared < 0.6 * other.units.filter(isWord).length) continue;
    for (const [from, to] of links) line.units[to] = other.units[from] as Unit;
  }
}

/** Markdown cannot end a list and begin one of the same kind, so two that have met become one. */
function joinLists(parent: Block): void {
  const joined: Block[] = [];
  for (const block of parent.children) {
    const last = joined.at(-1);
    const siblings = parent.old?.children ?? [];
    const wereApart = (): boolean =>
      !!last?.old && !!block.old && siblings[siblings.indexOf(last.old) + 1] === block.old;
    const isRaw = last?.old?.isRaw || block.old?.isRaw;
    if (!last || !isList(block) || last.tag !== block.tag || isRaw || wereApart()) {
      joined.push(block);
      continue;
    }
    last.children.push(...block.children);
    last.old ??= block.old;
  }
  parent.children = joined;
}
