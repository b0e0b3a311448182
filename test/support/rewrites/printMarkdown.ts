import type { Block, Code, List, Passage, Table } from "./model";
import { Printer, type Style, type Syntax } from "./printer";

/** Also covers common extensions: maths, strikethrough and emoji names. */
const specialAnywhere = /[\\`*[\]<|~$]|&(?=#?\w+;)|:(?=[\w+-]+:)|(?<![a-z\d])_|_(?![a-z\d])/gi;

function markdownSyntax({ emphasis }: Style): Syntax {
  return {
    escape({ text, markup }, startsLine) {
      if (markup === "code") return text;
      const escaped = text.replace(specialAnywhere, "\\$&").replace(/^#+$/, "\\$&");
      if (!startsLine) return escaped;
      return escaped.replace(/^[>+=:-]/, "\\$&").replace(/^(\d+)([.)])$/, "$1\\$2");
    },
    marks({ markup, href }) {
      if (markup === "a") return ["[", `](${href})`];
      const mark = markup === "code" ? "`" : emphasis.repeat(markup === "strong" ? 2 : 1);
      return [mark, mark];
    },
  };
}

function printList(out: Printer, list: List, indent: string) {
  list.items.forEach((item, index) => {
    const marker = list.numbered ? `${index + 1}. ` : `${out.style.bullet} `;
    const innerIndent = indent + " ".repeat(marker.length);
    out.write((index ? "\n" : "") + indent);
    out.block(item.id, () => {
      out.write(marker);
      if (item.ticked !== undefined) out.write(item.ticked ? "[x] " : "[ ] ");
      out.inline(item, innerIndent);
      if (!item.sublist) return;
      out.write("\n");
      printList(out, item.sublist, innerIndent);
    });
  });
}

function printTable(out: Printer, { rows }: Table) {
  const lengthOf = (cell: Passage) => {
    const scratch = new Printer(out.style, markdownSyntax(out.style));
    scratch.inline(cell);
    return scratch.text.length;
  };
  const widths = rows[0].cells.map((_, column) =>
    out.style.padTables ? Math.max(...rows.map(({ cells }) => lengthOf(cells[column]))) : 0,
  );
  rows.forEach(({ id, cells }, index) => {
    if (index) out.write("\n");
    out.block(id, () => {
      out.write("|");
      cells.forEach((cell, column) => {
        out.write(" ");
        const paddedEnd = out.text.length + widths[column];
        out.block(cell.id, () => out.inline(cell));
        out.write(`${" ".repeat(Math.max(0, paddedEnd - out.text.length))} |`);
      });
    });
    if (!index) out.write(`\n| ${widths.map((width) => "---".padEnd(width, "-")).join(" | ")} |`);
  });
}

function printCode(out: Printer, code: Code) {
  let fence = "```";
  while (code.words.some(({ text }) => text.includes(fence))) fence += "`";
  out.write(`${fence}${code.language}\n`);
  out.code(code);
  out.write(`\n${fence}`);
}

function printBlock(out: Printer, block: Block) {
  switch (block.kind) {
    case "list":
      return printList(out, block, "");
    case "table":
      return printTable(out, block);
    case "code":
      return out.block(block.id, () => printCode(out, block));
    case "paragraph":
      return out.block(block.id, () => out.inline(block, ""));
    case "quote":
      // The block is the paragraph inside the quote, so the first mark is not part of it.
      out.write("> ");
      return out.block(block.id, () => out.inline(block, "> "));
    case "heading":
      return out.block(block.id, () => {
        out.write(`${"#".repeat(block.level)} `);
        out.inline(block);
      });
  }
}

export function printMarkdown(blocks: Block[], style: Style): Printer {
  const out = new Printer(style, markdownSyntax(style));
  blocks.forEach((block, index) => {
    if (index) out.write("\n");
    printBlock(out, block);
    out.write("\n");
  });
  return out;
}
