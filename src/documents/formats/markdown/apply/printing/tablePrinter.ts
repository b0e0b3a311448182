/** Writes a table row by row. Where its pipes line up, they stay lined up as far as the text fits. */
import { Skipped } from "../../../../apply/skipped";
import { slice } from "../../../../spans";
import { attributesOf, isUnchanged, type Block } from "../blockTree";
import { LINE_END } from "./output";
import type { Printing } from "./printing";

const PIPE = /(?<!\\)\|/;

type CellText = (cell: Block) => string;

export function printTable(table: Block, cellText: CellText, { out, style }: Printing): void {
  const rows = rowsOf(table);
  const { old } = table;
  const prefix = out.prefix;
  if (!old) return out.write(newTable(rows, cellText, style.padsTables).join(out.lineEnd + prefix));

  const [header] = rowsOf(old);
  if (!header || rows[0]?.old !== header)
    throw new Skipped("A table in Markdown must begin with its header row. Make it by hand.");
  const [titles = "", ruled = ""] = slice(out.source, old.span).split(LINE_END);
  const dashes = ruled.replace(/^[ \t>]*/, "");
  const isPadded = widthsOf(titles).slice(0, -1).join() === widthsOf(dashes).slice(0, -1).join();
  for (const [at, row] of rows.entries()) {
    const isOwn = row.old && !row.old.isRaw;
    const written = row.old && isOwn ? slice(out.source, row.old.span) : titles;
    const isInPlace = row.old?.parent?.parent === old && out.prefixAt(old.span.start) === prefix;
    if (at > 0) out.newLine(row.old && isInPlace ? out.aheadOf(row.old.span.start) : prefix);
    const texts = row.children.map((cell, column) =>
      isOwn && cell.old === row.old?.children[column] && isUnchanged(cell)
        ? undefined
        : cellText(cell),
    );
    out.write(withCells(written, texts, isPadded ? widthsOf(dashes) : [], cellsOf(dashes).cells));
    if (at === 0)
      out.write(out.lineEnd + (out.prefixAt(old.span.start) === prefix ? ruled : prefix + dashes));
  }
}

function rowsOf(table: Block): Block[] {
  const parts = table.children.flatMap((part) => (part.tag === "tr" ? part : part.children));
  return parts.filter(({ tag }) => tag === "tr");
}

/** A row's cells with their padding, and what it has outside its first and last. */
function cellsOf(row: string): { lead: string; cells: string[]; tail: string } {
  const lead = row.startsWith("|") ? "|" : "";
  const tail = /(?<!\\)\|[ \t]*$/.exec(row.slice(lead.length))?.[0] ?? "";
  return { lead, cells: row.slice(lead.length, row.length - tail.length).split(PIPE), tail };
}

function widthsOf(row: string): number[] {
  return [...cellsOf(row).cells.map(({ length }) => length), 0];
}

/** A cell with no text in `texts` stays as it is. */
function withCells(
  row: string,
  texts: (string | undefined)[],
  widths: number[],
  rules: string[],
): string {
  const { lead, cells, tail } = cellsOf(row);
  const space = /\| | \|/.test(row) ? " " : "";
  const last = Math.max(
    cells.length - 1,
    texts.findLastIndex((text) => text),
  );
  const written = Array.from({ length: last + 1 }, (_, at) => {
    const [old, text] = [cells[at], texts[at]];
    if (text === undefined) return old ?? space;
    const isOpen = { left: at === 0 && !lead, right: at === last && !tail };
    const [, left = space, right = space] = /^(\s*)\S(?:.*\S)?(\s*)$/.exec(old ?? "") ?? [];
    const [ahead, behind] = [isOpen.left ? "" : left, isOpen.right ? "" : right];
    const width = widths[at];
    if (!width || isOpen.right) return text ? ahead + text + behind : space;
    const isRight =
      /^\s*-+:\s*$/.test(rules[at] ?? "") && (left.length > right.length || !old?.trim());
    if (isRight) return (ahead.slice(0, 1) + text + behind).padStart(width);
    return (ahead.slice(0, 1) + text + behind.slice(0, 1)).padEnd(width);
  });
  // Without the outer pipe, an empty cell at either end would not count.
  const pipeIf = (cell?: string): string => (cell?.trim() ? "" : "|");
  return (
    (lead || pipeIf(written[0])) +
    written.join("|") +
    (tail || (texts[last] === undefined ? "" : pipeIf(written[last])))
  );
}

function newTable(rows: Block[], cellText: CellText, isPadded: boolean): string[] {
  const texts = rows.map(({ children }) => children.map(cellText));
  const columns = Math.max(...texts.map(({ length }) => length));
  const widths = Array.from({ length: columns }, (_, at) =>
    isPadded ? Math.max(3, ...texts.map((row) => row[at]?.length ?? 0)) : 0,
  );
  const line = (cells: string[]): string =>
    `| ${widths.map((width, at) => (cells[at] ?? "").padEnd(width)).join(" | ")} |`;
  const rules = widths.map((width, at) => {
    const side = /center|right|left/.exec(
      attributesOf(rows[0]?.children[at]?.units[0]).style ?? "",
    )?.[0];
    const [left, right] = [
      side && side !== "right" ? ":" : "-",
      side && side !== "left" ? ":" : "-",
    ];
    return left + "-".repeat(Math.max(1, width - 2)) + right;
  });
  return [texts[0] ?? [], rules, ...texts.slice(1)].map(line);
}
