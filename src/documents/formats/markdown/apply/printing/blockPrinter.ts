/** Writes an edited tree as Markdown. Whatever the file has of it is copied, and not written anew. */
import { Skipped, UNSUPPORTED } from "../../../../apply/skipped";
import { slice } from "../../../../spans";
import { attributesOf, captionOf, haveSameKeys, isLine, isList, isTitle } from "../blockTree";
import { isUnchanged, type Block, type SourceBlock } from "../blockTree";
import { isIndentedCode, isWholeCode, printCode } from "./codePrinter";
import { printSiblings, type Container } from "./gaps";
import { startTagOf, withAddresses } from "./inlineTags";
import { lineText, type Setting } from "./linePrinter";
import { markerOf, markersOf } from "./listMarkers";
import { LINE_END, widthOf, withPrefix, type Shift } from "./output";
import type { Printing } from "./printing";
import { printTable } from "./tablePrinter";

const HAS_SIGNS = /^(p|h[1-6]|ul|ol|li|blockquote|pre|table|hr)$/;
const IN_PLACE: Shift = { from: "", to: "" };

/** Where a block is printed. */
interface Position {
  container: Container;
  previous?: Block;
  setting: Setting;
  /** For an item of a list. */
  marker?: string;
}

export function printDocument(root: Block, printing: Printing): string {
  new BlockPrinter(printing).kept(root, root.old as SourceBlock, IN_PLACE, "paragraph", "");
  return withAddresses(printing.out.text, printing.addresses);
}

class BlockPrinter {
  constructor(private readonly printing: Printing) {}

  /** A block that keeps what the file has ahead of its first child and after its last. */
  kept(block: Block, old: SourceBlock, shift: Shift, setting: Setting, prefix?: string): void {
    const { out } = this.printing;
    const { start, end } = old.span;
    const empty = old.isRaw ? start + slice(out.source, old.span).lastIndexOf("</") : end;
    const first = old.children[0]?.span.start ?? empty;
    out.copy({ start, end: first }, shift);
    if (prefix !== undefined && block.children[0]?.old !== old.children[0]) out.indent(prefix);
    this.children(block, { shift, prefix: prefix ?? this.prefixInside(old, shift) }, setting);
    out.copy({ start: old.children.at(-1)?.span.end ?? empty, end }, shift);
  }

  private print(block: Block, position: Position): void {
    const { out } = this.printing;
    const { old } = block;
    const { container, previous, setting, marker } = position;
    if (isLine(block)) return this.line(block, setting);
    if (marker !== undefined) return this.item(block, marker);
    const isHtml = this.isHtml(block, position);
    const isOwnCode =
      old && isWholeCode(old, out.source) && haveSameKeys(captionOf(block), captionOf(old));
    const staysCode = !isIndentedCode(block, out.source) || followsAsBefore(block, position);
    if (old && isUnchanged(block) && staysCode)
      return out.copy(old.span, out.shiftFrom(old.span.start));
    if (block.tag === "pre" && !isHtml && (!old || isOwnCode))
      return printCode(block, container.prefix, isList(previous), this.printing);
    if (block.tag === "table" && !isHtml && !attributesOf(block.units[0]).class)
      return printTable(block, (cell) => this.cell(cell), this.printing);
    const inside = settingIn(block, isHtml, out.source);
    if (old && isList(block) && !isHtml)
      return this.children(
        block,
        { shift: out.shiftFrom(old.span.start), prefix: out.prefix },
        inside,
      );
    const text = old && textOnOneLine(old, out.source);
    if (old && text) return this.oneLineComponent(block, old, text);
    if (old) return this.kept(block, old, out.shiftFrom(old.span.start), inside);
    return isHtml ? this.newHtml(block, inside) : this.newMarkdown(block, inside);
  }

  private children(
    block: Block,
    { shift, prefix, nested }: Omit<Container, "block" | "isHtml">,
    setting: Setting,
  ): void {
    const markers = isList(block) && setting !== "html" ? markersOf(block, this.printing) : [];
    const container: Container = {
      ...{ block, shift, prefix, nested },
      isHtml: (child) =>
        isLine(child) ? setting === "html" : this.isHtml(child, { container, setting }),
    };
    printSiblings(container, this.printing.out, (child, at) =>
      this.print(child, {
        container,
        setting,
        previous: block.children[at - 1],
        marker: markers[at],
      }),
    );
  }

  /** A new block is HTML where Markdown has no signs for it, or where its siblings are HTML. */
  private isHtml(block: Block, { container, setting }: Position): boolean {
    if (block.old) return block.old.isRaw;
    const [start] = block.units;
    const hasOthers = Object.keys(attributesOf(start)).some(
      (name) => name !== "start" && block.tag !== "li",
    );
    const hasMarkdown = container.block.old?.children.some(({ isRaw }) => !isRaw);
    return (
      !HAS_SIGNS.test(block.tag) ||
      hasOthers ||
      (setting === "html" && !hasMarkdown) ||
      this.printing.mannerOf(start).html === "blocks"
    );
  }

  private line(line: Block, given: Setting): void {
    const { out, source } = this.printing;
    const { old } = line;
    // At the top level, only a line of raw HTML is in no block.
    const setting = old?.isRaw && !old.parent && given === "paragraph" ? "html" : given;
    if (old && isUnchanged(line) && old.isRaw === (setting === "html") && setting !== "heading")
      if (old.parent?.tag === "p" || old.parent?.tag === "li" || setting !== "paragraph")
        return out.copy(old.span, out.shiftFrom(old.span.start));
    out.write(lineText(line, setting, out.prefix, this.printing));
    const last = old?.units.at(-1);
    const end = last && source.spellings.get(last)?.end;
    if (old && end !== undefined) out.write(out.source.slice(end, old.span.end));
  }

  private item(item: Block, marker: string): void {
    const { out, style } = this.printing;
    const { old } = item;
    const own = out.prefix;
    out.write(marker);
    const { prefix } = out;
    const nested = own + (style.nesting ?? "");
    const room = widthOf(nested) - widthOf(prefix);
    const inside = { prefix, nested: room >= 0 && room < 4 ? nested : prefix };
    const oldMarker = markerOf(old, out.source);
    if (!old || !oldMarker)
      return this.children(
        { ...item, old: undefined },
        { ...inside, shift: IN_PLACE },
        "paragraph",
      );
    const start = old.span.start + oldMarker.length;
    const shift = out.shiftFrom(start);
    if (isUnchanged(item)) return out.copy({ start, end: old.span.end }, shift);
    this.children(item, { ...inside, shift }, "paragraph");
    out.copy({ start: old.children.at(-1)?.span.end ?? old.span.end, end: old.span.end }, shift);
  }

  /** It has room for one paragraph, so anything more gets lines of its own between the tags. */
  private oneLineComponent(block: Block, old: SourceBlock, text: SourceBlock): void {
    const { out } = this.printing;
    const { prefix } = out;
    const span = { start: old.span.start, end: text.span.start };
    const head = { ...old, span, children: old.children.slice(0, -1) };
    const title = block.children.slice(0, head.children.length);
    const content = block.children.slice(title.length);
    const fits = content.length <= 1 && content.every(({ tag }) => tag === "p");
    const shift = out.shiftFrom(span.start);
    this.kept({ ...block, old: head, children: title }, head, shift, "paragraph");
    if (!fits) out.newLine(`${prefix}  `);
    const body = { ...block, old: undefined, children: content };
    this.children(body, { shift: IN_PLACE, prefix: out.prefix }, "paragraph");
    if (!fits) out.newLine(prefix);
    out.copy({ start: text.span.end, end: old.span.end }, shift);
  }

  /** A cell is one line of the file, so any block in it is HTML. */
  private cell({ children }: Block): string {
    const [only] = children;
    if (only?.tag === "p" && children.length === 1 && !only.old) return this.cell(only);
    const textOf = (block: Block): string => {
      if (isLine(block))
        return lineText(block, "cell", "", this.printing).replaceAll("\n", "&#10;");
      const start = startTagOf(block.units[0] as Block["units"][0], this.printing.style);
      return block.tag === "hr"
        ? start
        : `${start}${block.children.map(textOf).join("")}</${block.tag}>`;
    };
    return children.map(textOf).join("");
  }

  private newHtml(block: Block, setting: Setting): void {
    const { out, style } = this.printing;
    const [start] = block.units;
    if (!start) throw new Skipped(UNSUPPORTED);
    const { prefix } = out;
    out.write(startTagOf(start, style));
    if ("atom" in start.token) return;
    this.children(block, { shift: IN_PLACE, prefix }, setting === "listing" ? "html" : setting);
    out.write(`</${block.tag}>`);
  }

  private newMarkdown(block: Block, setting: Setting): void {
    const { out, style } = this.printing;
    if (block.tag === "hr") return out.write(style.rule);
    const level = setting === "heading" ? Number(block.tag.slice(1)) : 0;
    const [line] = block.children;
    if (line && style.underlinesHeadings && (level === 1 || level === 2)) {
      const { prefix } = out;
      const text = lineText(line, "paragraph", prefix, this.printing);
      out.write(text);
      out.newLine(prefix);
      return out.write(
        (level === 1 ? "=" : "-").repeat(Math.max(3, text.split(LINE_END)[0]?.length ?? 0)),
      );
    }
    if (level > 0) out.write(`${"#".repeat(level)} `);
    if (block.tag === "blockquote") out.write("> ");
    this.children(block, { shift: IN_PLACE, prefix: out.prefix }, setting);
  }

  /** The prefix of a block's children. A title does not tell it, since it is on the opening line. */
  private prefixInside({ children, span }: SourceBlock, shift: Shift): string {
    const { out } = this.printing;
    const [least] = children
      .filter((child, at) => at > 0 || !isTitle(child))
      .map((child) => out.aheadOf(child.span.start))
      .filter((ahead) => /^[ \t>]*$/.test(ahead))
      .sort((a, b) => a.length - b.length);
    if (least !== undefined) return withPrefix(least, shift);
    return /^(!!!|\?\?\?|===)/.test(slice(out.source, span)) ? `${shift.to}    ` : out.prefix;
  }
}

/** The paragraph of a component that is written as `<Aside>text</Aside>`. */
function textOnOneLine(old: SourceBlock, source: string): SourceBlock | undefined {
  const text = old.children.at(-1);
  if (old.isRaw || text?.tag !== "p") return undefined;
  return /^[ \t]*<\/[A-Z]/.test(source.slice(text.span.end, old.span.end)) ? text : undefined;
}

function followsAsBefore({ old }: Block, { container, previous }: Position): boolean {
  const siblings = container.block.old?.children ?? [];
  const at = old ? siblings.indexOf(old) : -1;
  return at >= 0 && previous?.old === siblings[at - 1];
}

function settingIn({ tag, old }: Block, isHtml: boolean, source: string): Setting {
  // The only cells that come here are those of front matter, or of HTML.
  if (tag === "pre" || (/^t[dh]$/.test(tag) && !isHtml)) return "listing";
  if (isHtml) return "html";
  const isUnderlined = old && source[old.span.start] !== "#";
  return /^h[1-6]$/.test(tag) && !isUnderlined ? "heading" : "paragraph";
}
