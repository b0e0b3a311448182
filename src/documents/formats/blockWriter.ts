import type { Span } from "../../contract/places";
import { Run, type MappedElement, type Tagged } from "../document";
import { OPAQUE, STAMP } from "../glyphs";
import { escapeWithQuotes, VOID_TAGS } from "../markup";
import { unseenIn } from "../unseen";

export type Attributes = Iterable<readonly [name: string, value: string | number]>;

export interface OpenOptions {
  attributes?: Attributes;
  /**
   * The element's range in the file. Without one, it gets no stamp and cannot be commented on as a
   * whole.
   */
  span?: Span;
  /** Written as HTML inside the file, as Markdown allows, so an HTML end tag may close it. */
  raw?: boolean;
  opaque?: boolean;
}

/** Deeper tags are shown as text. */
export const MAX_RAW_DEPTH = 200;

/** The source of the character at an offset of a block's content. Not defined for white space. */
export type ContentOrigin = (offset: number) => Span;

/** For content that stands in the file as it is, from `start` on. */
export function originAt(start: number): ContentOrigin {
  return (offset) => ({ start: start + offset, end: start + offset + 1 });
}

/**
 * Writes the HTML of one block and, when asked, its map. One walk makes both, so they cannot
 * disagree. All text is escaped and all tags are balanced, whatever the file holds.
 */
export class BlockWriter {
  html = "";
  readonly elements: MappedElement[] = [];
  /** How many elements have a stamp so far. */
  stamps = 0;
  private run?: Run;
  private unstamped: Tagged[] = [];
  private readonly stack: { tag: string; raw: boolean; span?: Span; content?: Span }[] = [];
  private contentEnd = 0;

  /**
   * `mapping` also fills `elements`. That is slow, so a long document should wait until they are
   * asked for.
   */
  constructor(readonly mapping: boolean) {}

  open(
    tag: string,
    { attributes = [], span, raw = false, opaque = false }: OpenOptions = {},
  ): void {
    this.run?.endNode();
    if (this.run && tag === "br") this.run.lastGap = "\n";
    this.html += `<${tag}`;
    if (span) this.html += ` ${STAMP}="${this.stamps++}"${opaque ? ` ${OPAQUE}` : ""}`;
    for (const [name, value] of attributes)
      this.html += ` ${name}="${escapeWithQuotes(String(value))}"`;
    this.html += ">";
    const content = this.mapping ? this.map(tag, attributes, span, opaque) : undefined;
    if (span && raw) this.contentEnd = span.end;
    if (!VOID_TAGS.has(tag)) this.stack.push({ tag, raw, span, content });
  }

  /**
   * Closes the innermost element that is not `raw`, with any raw HTML that was left open inside it.
   */
  close(): void {
    this.closeFrom(this.stack.findLastIndex((element) => !element.raw));
  }

  /** Honours an HTML end tag, unless it would cut through an element that is not `raw`. */
  closeRaw(tag: string, end: number): void {
    const depth = this.stack.findLastIndex((element) => !element.raw || element.tag === tag);
    if (!this.stack[depth]?.raw) return;
    this.closeFrom(depth + 1);
    this.contentEnd = end;
    this.closeFrom(depth);
  }

  /** Ends an `<li>` or the like whose end tag was left out, when the next one starts. */
  closeSibling(tag: string): void {
    const innermost = this.stack.at(-1);
    if (innermost?.raw && innermost.tag === tag) this.closeFrom(this.stack.length - 1);
  }

  isInside(tag: string): boolean {
    return this.stack.some((element) => element.tag === tag);
  }

  isInsideRaw(tag: string): boolean {
    return this.stack.some((element) => element.tag === tag && element.raw);
  }

  /** Whether raw HTML may not open another element. */
  get isFull(): boolean {
    return this.stack.length >= MAX_RAW_DEPTH;
  }

  /** Text that stands, character for character, at `offset` of a block's content. */
  text(text: string, origin: ContentOrigin, offset: number): void {
    this.write(text, (index) => origin(offset + index));
  }

  /** Text that a whole span stands for, such as an entity or an escape. */
  symbol(text: string, span: Span): void {
    this.write(text, () => span);
  }

  /**
   * An element that shows something other than its source, such as a formula. With the `origin` of
   * its text, a part that it shows can still be found, as a diagram's label is.
   */
  opaque(
    tag: string,
    attributes: Attributes,
    text: string,
    span: Span,
    origin?: ContentOrigin,
  ): void {
    this.open(tag, { attributes, span, opaque: true });
    this.html += escapeWithQuotes(text);
    if (origin && this.mapping) {
      const embedded = new Run();
      embedded.add(text, origin);
      embedded.endNode();
      Object.assign(this.elements.at(-1) ?? {}, { embedded });
    }
    this.close();
  }

  lineBreak(): void {
    this.html += "\n";
    if (this.run) this.run.lastGap ||= " ";
  }

  /**
   * An element with no stamp takes its span from its content. That span is returned empty, and
   * grows as content is written.
   */
  private map(
    tag: string,
    given: Attributes,
    span: Span | undefined,
    opaque: boolean,
  ): Span | undefined {
    const attributes = Object.fromEntries(Array.from(given, ([name, value]) => [name, `${value}`]));
    if (span) {
      [this.run, this.unstamped] = [new Run(), []];
      this.elements.push({
        tag,
        attributes,
        span,
        opaque,
        run: this.run,
        unstamped: this.unstamped,
      });
      this.cover(span);
      return undefined;
    }
    const content = { start: this.contentEnd, end: this.contentEnd };
    this.unstamped.push({ tag, attributes, span: content });
    return content;
  }

  private cover({ start, end }: Span): void {
    for (const { content } of this.stack) {
      if (content && content.start === content.end) content.start = start;
      if (content) content.end = end;
    }
  }

  /** Characters that cannot be seen stay in the text, inside a mark that names them. */
  private write(text: string, spanAt: (index: number) => Span): void {
    let written = 0;
    const writeUpTo = (end: number): void => {
      const start = written;
      this.writePlain(text.slice(start, (written = end)), (index) => spanAt(start + index));
    };
    for (const { start, end, label } of unseenIn(text)) {
      writeUpTo(start);
      this.open("span", { attributes: Object.entries({ class: "unseen", "data-label": label }) });
      writeUpTo(end);
      this.close();
    }
    writeUpTo(text.length);
  }

  private writePlain(text: string, spanAt: (index: number) => Span): void {
    this.html += escapeWithQuotes(text);
    if (!this.run) return;
    const first = this.run.length;
    this.run.add(text, spanAt);
    const start = this.run.sourceOf(first)?.start;
    const end = this.run.sourceOf(this.run.length - 1)?.end ?? 0;
    if (start !== undefined) this.cover({ start, end });
    this.contentEnd = Math.max(this.contentEnd, end);
  }

  private closeFrom(depth: number): void {
    for (const { tag, raw, span } of this.stack.splice(depth).reverse()) {
      this.run?.endNode();
      this.html += `</${tag}>`;
      if (span && raw) span.end = Math.max(span.end, this.contentEnd);
      else if (span) this.contentEnd = Math.max(span.end, this.contentEnd);
    }
  }
}

/** The source of a stretch of a block's content that starts and ends with a glyph. */
export function sourceOf(origin: ContentOrigin, { start, end }: Span): Span {
  return { start: origin(start).start, end: origin(end - 1).end };
}
