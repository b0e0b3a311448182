import type { Token } from "markdown-it";
import type { Span } from "../../../contract/places";
import type { LineSpans } from "../../lines";
import { slice } from "../../spans";
import { sourceOf, originAt, type Attributes, type ContentOrigin } from "../blockWriter";
import { writeFrontMatter } from "./frontMatter";
import { writeInline, type InlineContext } from "./inline";
import { originByLines, splitRow, textEnd, type Cell } from "./origins";
import { parser } from "./parser";
import { writeRawHtml } from "./rawHtml";
import { startColumn } from "./trace";

const ALERT = /^\[!(note|tip|important|warning|caution)\][ \t]*\n/i;
const TASK = /^\[([ xX])\](?=\s)/;

/** Walks the tokens of one top-level block, and tells the writer where each part is written. */
export class BlockWalker {
  private readonly parents: Span[] = [];
  private cells: Cell[] = [];
  private cell?: Cell;

  constructor(
    private readonly context: InlineContext,
    private readonly lines: LineSpans,
    private readonly tokens: readonly Token[],
  ) {}

  walk(): void {
    const { writer } = this.context;
    for (const [index, token] of this.tokens.entries()) {
      if (token.hidden) writer.lineBreak();
      else if (token.type === "inline") this.inline(token, index);
      else if (token.nesting === 1) this.open(token, index);
      else if (token.nesting === 0) this.leaf(token);
      else {
        this.parents.pop();
        writer.close();
      }
    }
  }

  private open(token: Token, index: number): void {
    const { writer } = this.context;
    let span = this.spanOf(token);
    if (token.tag === "tr") this.cells = splitRow(this.lines.text, span).reverse();
    if (token.tag === "th" || token.tag === "td") {
      this.cell = this.cells.pop();
      const rowEnd = this.parents.at(-1)?.end ?? 0;
      span = this.cell?.span ?? { start: rowEnd - 1, end: rowEnd };
    }
    let attributes: Attributes = token.attrs ?? [];
    const alert = this.markerAt(index + 2, "blockquote", ALERT)?.[1];
    if (alert) attributes = [["class", `alert ${alert.toLowerCase()}`]];
    if (this.markerAt(index + 2, "li", TASK)) attributes = [["class", "task"]];
    this.parents.push(span);
    writer.open(token.tag, { attributes, span });
  }

  /** The marker that begins an inline token, when that is the first paragraph of a `tag`. */
  private markerAt(index: number, tag: string, marker: RegExp): RegExpExecArray | null {
    const container = this.tokens[index - 2];
    if (container?.tag !== tag || container.nesting !== 1) return null;
    if (this.tokens[index - 1]?.type !== "paragraph_open") return null;
    return marker.exec(this.tokens[index]?.content ?? "");
  }

  private inline(token: Token, index: number): void {
    const { writer } = this.context;
    const origin = this.inlineOrigin(token, this.tokens[index - 1]);
    const alert = this.markerAt(index, "blockquote", ALERT);
    const task = this.markerAt(index, "li", TASK);
    const marker = (alert ?? task)?.[0] ?? "";
    const markerSpan = (): Span => sourceOf(origin, { start: 0, end: marker.trimEnd().length });
    if (alert?.[1]) {
      const title = alert[1].charAt(0).toUpperCase() + alert[1].slice(1).toLowerCase();
      writer.opaque("span", [["class", "alert-title"]], title, markerSpan());
    } else if (task) {
      const attributes = {
        type: "checkbox",
        disabled: "",
        ...(task[1] !== " " && { checked: "" }),
      };
      writer.open("input", { attributes: Object.entries(attributes), span: markerSpan() });
    }
    const rest = token.content.slice(marker.length);
    writeInline(this.context, rest, marker ? (at) => origin(at + marker.length) : origin);
  }

  private inlineOrigin(token: Token, opener?: Token): ContentOrigin {
    if (!token.map) return this.cell?.origin ?? originAt(0);
    if (!opener?.markup.startsWith("#")) return this.byLines(token, 0);
    // An ATX heading may end in a closing run of #, so it is matched from its start.
    const afterMarker = this.spanOf(opener).start + opener.markup.length;
    return originAt(this.lines.text.indexOf(token.content, afterMarker));
  }

  private leaf(token: Token): void {
    const { writer } = this.context;
    const span = this.spanOf(token);
    if (token.type === "hr") return writer.open("hr", { span });
    if (token.type === "front_matter") {
      return writeFrontMatter(writer, token.content, this.byLines(token, 1), span);
    }
    if (token.type === "html_block") {
      return writeRawHtml(writer, token.content, this.byLines(token, 0), 0);
    }
    const language = parser.utils.unescapeAll(token.info).trim().split(/\s/)[0]?.toLowerCase();
    if (language === "math" || language === "mermaid") {
      const kind = language === "math" ? "maths display" : "diagram";
      return writer.opaque("div", [["class", kind]], token.content, span);
    }
    writer.open("pre", { span });
    writer.open("code", { attributes: language ? [["data-language", language]] : [] });
    writer.text(token.content, this.byLines(token, token.type === "fence" ? 1 : 0), 0);
    writer.close();
    writer.close();
  }

  private byLines(token: Token, skippedLines: number): ContentOrigin {
    let origin: ContentOrigin | undefined;
    const firstLine = (token.map?.[0] ?? 0) + skippedLines;
    return (offset) => (origin ??= originByLines(token.content, this.lines, firstLine))(offset);
  }

  private spanOf(token: Token): Span {
    const { lines } = this;
    const [firstLine, nextLine] = token.map ?? [0, 0];
    const line = lines.span(firstLine);
    const column = startColumn(token);
    // A later item or row has only indents and quote markers before it on its line.
    const start =
      column === undefined
        ? Math.max(
            this.parents.at(-1)?.start ?? 0,
            line.start + slice(lines.text, line).search(/[^ \t>]|$/),
          )
        : line.start + column;
    return { start, end: textEnd(lines.text, { start, end: lines.span(nextLine - 1).end }) };
  }
}
