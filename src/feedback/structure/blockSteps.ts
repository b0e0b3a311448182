/** What an edit does to blocks: new ones, nesting, kinds, moves, splits and joins. */
import type { Line } from "../../documents/structure/lines";
import { shapeKey } from "../../documents/structure/shape";
import { plural } from "../words";
import { isWord, type Alignment, type Piece } from "./alignment";
import { nameOf, quoted, type Step } from "./steps";

export function blockSteps(fresh: readonly Line[], { origins, moved, kept }: Alignment): Step[] {
  const { splits, joins } = seamsOf(kept);
  return fresh.flatMap((line, index): Step[] => {
    const [origin, previous] = [origins.get(line), fresh[index - 1]];
    if (!origin) return additionOf(fresh, index, origins);
    const steps = splits.has(line) ? [splitBefore(line)] : reshaping(origin, line, origins);
    if (moved.has(line) && !movesWith(line, previous, moved)) {
      const place = previous ? `after ${nameAt(fresh, index - 1)}` : "to the top";
      steps.unshift(["Move", nameAt(fresh, index), place]);
    }
    return [...steps, ...(joins.get(line) ?? [])];
  });
}

function seamsOf(kept: readonly [Piece, Piece][]): { splits: Set<Line>; joins: Map<Line, Step[]> } {
  const [splits, joins] = [new Set<Line>(), new Map<Line, Step[]>()];
  const words = kept.filter(([piece]) => isWord(piece));
  for (const [index, [was, is]] of words.entries()) {
    const [wasBefore, isBefore] = words[index - 1] ?? [was, is];
    if (was.line === wasBefore.line && is.line !== isBefore.line) splits.add(is.line);
    if (was.line === wasBefore.line || is.line !== isBefore.line) continue;
    const step: Step = ["Join", nameOf(was.line), `to the end of ${nameOf(wasBefore.line)}`];
    joins.set(is.line, [...(joins.get(is.line) ?? []), step]);
  }
  return { splits, joins };
}

function splitBefore(line: Line): Step {
  if (line.begins === "line") return ["Break the line before", nameOf(line)];
  const [role, roles] = roleOf(line);
  return ["Split off", nameOf(line), `as ${role}`, `as ${roles}`];
}

function reshaping(origin: Line, line: Line, origins: Alignment["origins"]): Step[] {
  if (shapeKey(origin) === shapeKey(line)) return [];
  const deeper = depthOf(line) - depthOf(origin);
  const staysAnItem = origin.begins === "item" && line.begins === "item";
  // What an item holds goes where the item goes.
  const staysUnderParent = line.parent !== undefined && origins.get(line.parent) === origin.parent;
  const isCarried = staysAnItem
    ? staysUnderParent && listTagOf(line) === listTagOf(origin)
    : depthOf(line) > 0 && depthOf(origin) > 0 && roleOf(origin)[0] === roleOf(line)[0];
  if (isCarried) return [];
  if (staysAnItem && deeper > 0 && line.parent)
    return [["Indent", nameOf(line), `under ${nameOf(line.parent)}`]];
  if (staysAnItem && deeper < 0) {
    const place = line.parent ? `to be under ${nameOf(line.parent)}` : undefined;
    return [["Outdent", nameOf(line), place ?? `by ${plural(-deeper, "level")}`]];
  }
  return [["Make", nameOf(line), ...roleOf(line)]];
}

function additionOf(fresh: readonly Line[], index: number, origins: Alignment["origins"]): Step[] {
  const [line, previous] = [fresh[index] as Line, fresh[index - 1]];
  // An image or a rule has a step of its own, and a new paragraph says all by its words.
  if (!line.text || (!previous && shapeKey(line) === "block")) return [];
  const isAfterNew = previous !== undefined && !origins.has(previous);
  if (columnOf(line) && line.begins !== "line") {
    const row = fresh.slice(...rowAround(fresh, index));
    if (row.some((cell) => origins.has(cell)))
      return [["Put", nameOf(line), `in column ${columnOf(line)}`]];
    if (line !== row[0]) return [];
    const cells = quoted(row.map(({ text }) => text).join(" | "));
    return [["Add", cells, "as a table row", "as table rows"]];
  }
  const [role, roles] = roleOf(line);
  const isPlaced = isAfterNew || !previous || previous === line.parent;
  const place = isPlaced ? "" : `, after ${nameOf(previous)}`;
  return [["Add", nameOf(line), `as ${role}${place}`, `as ${roles}${place}`]];
}

/** A cell stands for its row. */
function nameAt(lines: readonly Line[], index: number): string {
  const first = lines[rowAround(lines, index)[0]] as Line;
  return columnOf(first) ? `the row ${nameOf(first)}` : nameOf(first);
}

/** A row is known by its first cell, and sub-items move with their item. */
function movesWith(line: Line, previous: Line | undefined, moved: ReadonlySet<Line>): boolean {
  if (line.parent && moved.has(line.parent)) return true;
  return previous !== undefined && moved.has(previous) && isInRowOf(line, previous);
}

function rowAround(lines: readonly Line[], index: number): [start: number, end: number] {
  let [start, end] = [index, index + 1];
  while (isInRowOf(lines[start], lines[start - 1])) start--;
  while (isInRowOf(lines[end], lines[end - 1])) end++;
  return [start, end];
}

function isInRowOf(line?: Line, previous?: Line): boolean {
  if (!line || !previous || !columnOf(previous)) return false;
  return columnOf(line) > columnOf(previous) || line.begins === "line";
}

function roleOf(line: Line): [one: string, many: string] {
  const counted = (noun: string, rest = ""): [string, string] => [
    `a ${noun}${rest}`,
    `${noun}s${rest}`,
  ];
  const innermost = line.path.at(-1) ?? "";
  if (line.begins === "line") return counted("new line");
  if (/^h\d$/.test(innermost)) return counted(`level ${innermost.charAt(1)} heading`);
  if (innermost === "pre") return counted("code block");
  if (innermost === "blockquote") return counted("quote");
  if (columnOf(line)) return counted("table cell");
  if (line.begins !== "item")
    return counted("paragraph", depthOf(line) > 0 ? " in the item above" : "");
  const kind = { ol: "numbered", ul: "bulleted", "": "list" }[listTagOf(line)];
  return line.parent
    ? counted(`${kind} sub-item`, ` of ${nameOf(line.parent)}`)
    : counted(`${kind} item`);
}

function depthOf({ path }: Line): number {
  return path.filter((step) => step === "li").length;
}

/** Empty when the edit is of an item alone, without its list. */
function listTagOf({ path }: Line): "ol" | "ul" | "" {
  return path.findLast((step) => step === "ol" || step === "ul") ?? "";
}

/** From 1, and 0 outside a table. */
function columnOf({ path }: Line): number {
  return Number(/^cell (\d+)$/.exec(path.at(-1) ?? "")?.[1] ?? 0);
}
