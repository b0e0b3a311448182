import type { Block, List, Passage, Table } from "./model";
import { Printer, type Style } from "./printer";

const escape = (text: string) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

class HtmlPrinter extends Printer {
  private readonly openTags: string[] = [];

  constructor(style: Style) {
    super(style, {
      escape: ({ text }) => escape(text),
      marks: ({ markup, href }) => [
        `<${markup}${href ? this.attribute("href", href) : ""}>`,
        `</${markup}>`,
      ],
    });
  }

  private attribute(name: string, value: string) {
    return ` ${name}=${this.style.attributeQuote}${value}${this.style.attributeQuote}`;
  }

  private startTag(tag: string) {
    return `<${tag}${this.style.classes ? this.attribute("class", `doc-${tag}`) : ""}>`;
  }

  private margin() {
    return this.style.indent.repeat(this.openTags.length);
  }

  private open(tag: string) {
    this.write(`\n${this.margin()}${this.startTag(tag)}`);
    this.openTags.push(tag);
  }

  private close() {
    const tag = this.openTags.pop();
    this.write(`\n${this.margin()}</${tag}>`);
  }

  private element(tag: string, id: number, printContent: () => void) {
    this.block(id, () => {
      this.write(this.startTag(tag));
      this.openTags.push(tag);
      printContent();
      this.openTags.pop();
      this.write(`</${tag}>`);
    });
  }

  private elementOnNewLine(tag: string, id: number, printContent: () => void) {
    this.write(`\n${this.margin()}`);
    this.element(tag, id, printContent);
  }

  private prose(tag: string, passage: Passage) {
    this.elementOnNewLine(tag, passage.id, () => this.inline(passage, this.margin()));
  }

  private list({ numbered, items }: List) {
    this.open(numbered ? "ol" : "ul");
    for (const item of items) {
      this.elementOnNewLine("li", item.id, () => {
        if (item.ticked !== undefined) {
          this.write(
            `<input${this.attribute("type", "checkbox")}${item.ticked ? " checked" : ""}> `,
          );
        }
        this.inline(item, this.margin());
        if (item.sublist) this.list(item.sublist);
      });
    }
    this.close();
  }

  private table({ rows: [header, ...body] }: Table) {
    this.open("table");
    for (const [group, cellTag, rows] of [
      ["thead", "th", [header]],
      ["tbody", "td", body],
    ] as const) {
      this.open(group);
      for (const { id, cells } of rows) {
        this.elementOnNewLine("tr", id, () => {
          for (const cell of cells) {
            // Padding, in HTML, is a line for each cell.
            if (this.style.padTables) this.write(`\n${this.margin()}`);
            this.element(cellTag, cell.id, () => this.inline(cell));
          }
        });
      }
      this.close();
    }
    this.close();
  }

  private anyBlock(block: Block) {
    switch (block.kind) {
      case "list":
        return this.list(block);
      case "table":
        return this.table(block);
      case "heading":
        return this.prose(`h${block.level}`, block);
      case "paragraph":
        return this.prose("p", block);
      case "quote":
        this.open("blockquote");
        this.prose("p", block);
        return this.close();
      case "code":
        return this.elementOnNewLine("pre", block.id, () => {
          const { language } = block;
          this.write(`<code${language && this.attribute("class", `language-${language}`)}>`);
          this.code(block, escape);
          this.write("</code>");
        });
    }
  }

  page(blocks: Block[]) {
    this.write(`<!doctype html>\n<html${this.attribute("lang", "en")}>\n<head>`);
    this.write(`<meta${this.attribute("charset", "utf-8")}><title>Untitled</title></head>`);
    this.open("body");
    const wrappedLevels: number[] = [];
    for (const block of blocks) {
      if (block.kind === "heading" && this.style.wrapper) {
        while ((wrappedLevels.at(-1) ?? 0) >= block.level) {
          wrappedLevels.pop();
          this.close();
        }
        wrappedLevels.push(block.level);
        this.open(this.style.wrapper);
      }
      this.anyBlock(block);
    }
    while (this.openTags.length) this.close();
    this.write("\n</html>\n");
  }
}

export function printHtml(blocks: Block[], style: Style): Printer {
  const out = new HtmlPrinter(style);
  out.page(blocks);
  return out;
}
