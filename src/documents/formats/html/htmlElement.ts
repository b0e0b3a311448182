import type { Span } from "../../../contract/places";
import { Run, type MappedElement } from "../../document";
import { slice } from "../../spans";
import { originAt } from "../blockWriter";
import { embeddedRun, srcdocIn, type Embedding } from "./embedded";
import { Element, Piece, type HtmlMap } from "./htmlMap";
import { scanHtml } from "./scan";

/** One row of the map. */
export class HtmlElement implements MappedElement {
  /** What was asked for, of the things that are costly to have for every element of a long file. */
  private made?: { run?: Run; embedded?: Run; attributes?: Record<string, string> };

  constructor(
    private readonly map: HtmlMap,
    private readonly stamp: number,
    readonly tag: string,
  ) {}

  get opaque(): boolean {
    return false;
  }

  get span(): Span {
    return { start: this.at(Element.Start), end: this.at(Element.End) };
  }

  get inner(): Span {
    return { start: this.at(Element.InnerStart), end: this.at(Element.InnerEnd) };
  }

  /** The offset just after the name in its start tag, or 0 for the file itself. */
  get nameEnd(): number {
    if (!this.tag) return 0;
    NAME.lastIndex = this.at(Element.Start) + 1;
    NAME.test(this.map.source);
    return NAME.lastIndex;
  }

  get attributes(): Record<string, string> {
    return ((this.made ??= {}).attributes ??= attributesIn(slice(this.map.source, this.startTag)));
  }

  get embedded(): Run | undefined {
    const embedding = this.embedding();
    return embedding && ((this.made ??= {}).embedded ??= embeddedRun(this.map.source, embedding));
  }

  get run(): Run {
    return ((this.made ??= {}).run ??= this.makeRun());
  }

  private get startTag(): Span {
    return { start: this.at(Element.Start), end: this.at(Element.InnerStart) };
  }

  /** Where the markup of its `srcdoc`, its shadow root or its template is written. */
  private embedding(): Embedding | undefined {
    const { map } = this;
    if (this.tag === "iframe" && this.attributes.srcdoc) return srcdocIn(map.source, this.startTag);
    const template = map.templates.get(this.stamp);
    if (template === undefined) return undefined;
    return { span: new HtmlElement(map, template, "template").inner, isAttribute: false };
  }

  private at(column: Element): number {
    return this.map.elements.get(this.stamp, column);
  }

  private makeRun(): Run {
    const { elements, pieces, source } = this.map;
    const isLast = this.stamp === elements.length - 1;
    const next = isLast ? pieces.length : elements.get(this.stamp + 1, Element.FirstPiece);
    const run = new Run();
    for (let piece = this.at(Element.FirstPiece); piece < next; piece++) {
      const span = { start: pieces.get(piece, Piece.Start), end: pieces.get(piece, Piece.End) };
      const decoded = pieces.get(piece, Piece.Decoded);
      if (pieces.get(piece, Piece.StartsNode)) run.endNode();
      if (decoded) run.add(String.fromCodePoint(decoded), () => span);
      else run.add(slice(source, span), originAt(span.start));
    }
    run.endNode();
    return run;
  }
}

const NAME = /[^ \t\n\r\f/>]*/y;

function attributesIn(startTag: string): Record<string, string> {
  let found = {};
  scanHtml(startTag, {
    startTag: ({ attributes }) => (found = attributes),
    endTag() {},
    text() {},
  });
  return found;
}
