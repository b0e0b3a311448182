/** Builds pasted lists, tables and code in the shape that the page's own have. */
import { identity } from "../../served";
import { holdsBlocks, make } from "../nodes";

export interface Item {
  element: Element;
  /** 1 for an item that is not nested. */
  level: number;
  /** The list that it was copied from. */
  list: Element | null;
}

interface Cell {
  cell: HTMLTableCellElement;
  blocks: Element[];
}

/** An item with one paragraph has its words directly in it. */
export function itemOf(blocks: readonly Element[]): Element {
  const isTight = blocks.filter((block) => block.matches("p")).length === 1;
  const content = blocks.flatMap((block) =>
    isTight && block.matches("p") ? [...block.childNodes] : [block],
  );
  return make("li", ...content);
}

export function listsOf(items: readonly Item[]): Element[] {
  const lists: Element[] = [];
  const open: { level: number; list: Element }[] = [];
  for (const { element, level, list: source } of items) {
    const tag = source?.localName ?? "ul";
    while (open.length > 1 && (open.at(-2)?.level ?? 0) >= level) open.pop();
    let last = open.at(-1);
    if (last && last.level >= level && last.list.localName !== tag) open.pop();
    else if (last && last.level >= level) {
      last.level = level;
      last.list.append(element);
      continue;
    }
    last = open.at(-1);
    const list = make(tag, element);
    const start = source?.getAttribute("start") ?? "";
    if (!last && tag === "ol" && /^\d+$/.test(start) && start !== "1")
      list.setAttribute("start", start);
    if (last) last.list.lastElementChild?.append(list);
    else lists.push(list);
    open.push({ level, list });
  }
  return lists;
}

export function codeBlock(text: string, language?: string): Element {
  // The code of a fence always ends with a line end.
  const code = make("code", identity.isRendered ? `${text}\n` : text);
  if (language && identity.isRendered) code.dataset.language = language;
  else if (language) code.className = `language-${language}`;
  return make("pre", code);
}

export function tableOf(rows: readonly Cell[][]): Element {
  const made = identity.isRendered ? gridRows(rows) : rows.map((row) => row.map(htmlCell));
  const [first = [], ...others] = made;
  const hasHeader = first.every((cell) => cell.matches("th:not([rowspan])"));
  const body = (hasHeader ? others : made).map((cells) => make("tr", ...cells));
  const table = make("table");
  if (hasHeader) table.append(make("thead", make("tr", ...first)));
  if (body.length > 0) table.append(make("tbody", ...body));
  return table;
}

function htmlCell({ cell, blocks }: Cell): Element {
  const copy = makeCell(cell.localName, [...itemOf(blocks).childNodes]);
  if (cell.colSpan > 1) copy.setAttribute("colspan", String(cell.colSpan));
  if (cell.rowSpan > 1) copy.setAttribute("rowspan", String(cell.rowSpan));
  return copy;
}

/** A Markdown table has a header row, one line in each cell, and no merged cells. */
function gridRows(rows: readonly Cell[][]): Element[][] {
  const grid = rows.map((): (Node[] | undefined)[] => []);
  for (const [top, row] of rows.entries()) {
    let left = 0;
    for (const { cell, blocks } of row) {
      while (grid[top]?.[left]) left++;
      for (const covered of grid.slice(top, top + Math.max(1, cell.rowSpan)))
        for (let across = 0; across < cell.colSpan; across++) covered[left + across] = [];
      grid[top]?.splice(left, 1, joinedLines(blocks));
    }
  }
  const length = Math.max(...grid.map((row) => row.length));
  return grid.map((row, index) =>
    Array.from({ length }, (_, column) => makeCell(index === 0 ? "th" : "td", row[column] ?? [])),
  );
}

/** Not made with `make`, or an empty cell would be left out of the edit. */
function makeCell(tag: string, content: readonly Node[]): Element {
  const cell = document.createElement(tag);
  cell.append(...content);
  return cell;
}

/** The lines of some blocks with breaks between them, for a place that cannot hold blocks. */
export function joinedLines(blocks: readonly Element[]): Node[] {
  return blocks
    .flatMap(linesOf)
    .flatMap((line, index) => (index === 0 ? line : [make("br"), ...line]));
}

export function linesOf(block: Element): Node[][] {
  if (block.matches("pre"))
    return block.textContent
      .split("\n")
      .filter((line) => line.trim())
      .map((line) => [make("code", line)]);
  const lines: Node[][] = [[]];
  for (const node of block.childNodes) {
    if (holdsBlocks(node)) lines.push(...linesOf(node as Element), []);
    else lines.at(-1)?.push(node);
  }
  return lines.filter((line) =>
    line.some((node) => node instanceof Element || node.textContent?.trim()),
  );
}
