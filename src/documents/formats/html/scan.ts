import { Parser } from "htmlparser2";
import type { Span } from "../../../contract/places";

export interface StartTag {
  name: string;
  attributes: Record<string, string>;
  span: Span;
  /** The offset just after the tag's name. */
  nameEnd: number;
}

export interface HtmlVisitor {
  /** A start tag that is written in the source. */
  startTag(tag: StartTag): void;
  /** An end tag that is written in the source, whether or not it closes anything. */
  endTag(name: string, span: Span): void;
  /** Text as it is written, or one character reference with what it stands for. */
  text(span: Span, decoded?: string): void;
  /** The innermost open element ends, at the end tag just reported or by implication. */
  close?(byEndTag: boolean): void;
  comment?(): void;
}

export function scanHtml(html: string, visitor: HtmlVisitor): void {
  new OffsetParser(html, visitor).end(html);
}

/** Offsets come from the tokenizer, because the parser's own indices are wrong after `</p >`. */
class OffsetParser extends Parser {
  private readonly name: Span;

  constructor(
    private readonly html: string,
    private readonly visitor: HtmlVisitor,
  ) {
    const name = { start: 0, end: 0 };
    let insideImplied = false;
    super({
      onopentag: (tag, attributes, implied) => {
        insideImplied = implied;
        if (implied) return;
        const span = { start: name.start - 1, end: this.endIndex + 1 };
        visitor.startTag({ name: tag.toLowerCase(), attributes, span, nameEnd: name.end });
      },
      onclosetag: (_tag, implied) => {
        if (!insideImplied) visitor.close?.(!implied);
        insideImplied = false;
      },
      oncomment: () => visitor.comment?.(),
    });
    this.name = name;
  }

  override onopentagname(start: number, end: number): void {
    Object.assign(this.name, { start, end });
    super.onopentagname(start, end);
  }

  override onclosetag(start: number, end: number): void {
    const span = { start: start - 2, end: this.html.indexOf(">", end) + 1 || end };
    this.visitor.endTag(this.html.slice(start, end).toLowerCase(), span);
    super.onclosetag(start, end);
  }

  override ontext(start: number, end: number): void {
    // A file that ends inside a tag has a last piece of "text" that starts at -1.
    if (start >= 0) this.visitor.text({ start, end });
  }

  override ontextentity(codePoint: number, end: number): void {
    const span = { start: this.html.lastIndexOf("&", end - 1), end };
    this.visitor.text(span, String.fromCodePoint(codePoint));
  }
}
