/**
 * A table of many rows, kept as slices of rows. Revisions share the slices that a change left alone,
 * and a slice is parsed only while it is written or pointed into.
 */
import type { Env, Token } from "markdown-it";
import type { Span } from "../../../contract/places";
import { shifted, type MappedElement } from "../../document";
import { STAMP, STAMPS_IN_HTML } from "../../glyphs";
import { Lines } from "../../lines";
import { BlockWriter } from "../blockWriter";
import { BlockWalker } from "./blocks";
import { parser } from "./parser";

const SLICE_ROWS = 40;
export const MIN_LONG_ROWS = 3 * SLICE_ROWS;

/** A line that starts with a bar is a row whatever follows it, so the table need not be parsed again. */
const ROW = /\|[^\r\n]*(?:\r\n?|\n|$)/gy;

/** What all slices of a table have in common. */
interface Head {
  /** The first two lines, with their line ends. */
  text: string;
  env: Env;
}

class Slice {
  private written?: { html: string; firstStamp: number; stamps: number };
  private outlined?: { tags: string[]; offsets: Int32Array };
  private mapped?: readonly MappedElement[];

  constructor(
    private readonly head: Head,
    readonly text: string,
    readonly rows: number,
  ) {}

  /** Its offsets, like those of `outline`, count from the start of the head. */
  get elements(): readonly MappedElement[] {
    return (this.mapped ??= this.write(true).writer.elements);
  }

  /** The tag, start and end of each element, which is all that is asked of most. */
  get outline(): NonNullable<Slice["outlined"]> {
    if (this.outlined) return this.outlined;
    const { elements } = this.write(true).writer;
    const offsets = Int32Array.from(elements.flatMap(({ span }) => [span.start, span.end]));
    return (this.outlined = { tags: elements.map(({ tag }) => tag), offsets });
  }

  html(firstStamp: number): { html: string; stamps: number } {
    if (!this.written) {
      const { writer, html } = this.write(false);
      this.written = { html, firstStamp: 0, stamps: writer.stamps };
    }
    const { written } = this;
    const by = firstStamp - written.firstStamp;
    if (by !== 0)
      written.html = written.html.replace(
        STAMPS_IN_HTML,
        (_, stamp) => ` ${STAMP}="${Number(stamp) + by}"`,
      );
    written.firstStamp = firstStamp;
    return written;
  }

  private write(mapping: boolean): { writer: BlockWriter; html: string } {
    const lines = new Lines(this.head.text + this.text);
    const tokens = parser.parse(lines.text, {});
    const writer = new BlockWriter(mapping);
    for (const tag of ["dr-block", "table", "tbody"]) writer.open(tag);
    const { length } = writer.html;
    const rows = tokens.slice(bodyStart(tokens), -2);
    new BlockWalker({ writer, env: this.head.env, footnotes: [] }, lines, rows).walk();
    return { writer, html: writer.html.slice(length) };
  }
}

/** A slice in one revision. */
class PlacedSlice {
  private moved?: readonly MappedElement[];

  constructor(
    readonly slice: Slice,
    readonly shift: number,
  ) {}

  get elements(): readonly MappedElement[] {
    return (this.moved ??= this.slice.elements.map((element) => shifted(element, this.shift)));
  }
}

class RowElement implements MappedElement {
  constructor(
    private readonly placed: PlacedSlice,
    private readonly index: number,
  ) {}

  get tag(): string {
    return this.placed.slice.outline.tags[this.index] as string;
  }

  get span(): Span {
    const { slice, shift } = this.placed;
    const { offsets } = slice.outline;
    const at = 2 * this.index;
    return { start: (offsets[at] as number) + shift, end: (offsets[at + 1] as number) + shift };
  }

  get attributes(): MappedElement["attributes"] {
    return this.whole.attributes;
  }

  get unstamped(): MappedElement["unstamped"] {
    return this.whole.unstamped;
  }

  get opaque(): boolean {
    return this.whole.opaque;
  }

  get run(): MappedElement["run"] {
    return this.whole.run;
  }

  get embedded(): MappedElement["embedded"] {
    return this.whole.embedded;
  }

  private get whole(): MappedElement {
    return this.placed.elements[this.index] as MappedElement;
  }
}

export class LongTable {
  private constructor(
    private readonly head: Head,
    private readonly slices: readonly Slice[],
  ) {}

  /** `text` is the table's lines, with the line end of the last. */
  static of(text: string, env: Env): LongTable | undefined {
    const bodyAt = new Lines(text).span(2).start;
    // Copies, since parts of the text would keep all of its revision in memory.
    const head = { text: structuredClone(text.slice(0, bodyAt)), env };
    const slices = slicesOf(head, text.slice(bodyAt));
    return slices && new LongTable(head, slices);
  }

  /** The tokens up to the first row of the body, for a table that begins at the first line. */
  get tokens(): Token[] {
    const tokens = parser.parse(`${this.head.text}|`, {});
    const lines = this.slices.reduce((sum, { rows }) => sum + rows, 2);
    for (const { map, type } of tokens) if (map && /^t(able|body)_open/.test(type)) map[1] = lines;
    return tokens.slice(0, bodyStart(tokens));
  }

  /** The table with another text, which differs only within `changed` of this one's, and only in rows. */
  revised(text: string, changed: Span): LongTable | undefined {
    const { head, slices } = this;
    let end = head.text.length;
    if (changed.start <= end) return undefined;
    const ends = slices.map((slice) => (end += slice.text.length));
    const from = ends.findIndex((each) => each >= changed.start);
    const to = ends.findIndex((each) => each > changed.end);
    if (from < 0 || to < 0) return undefined;
    const start = ends[from - 1] ?? head.text.length;
    const fresh = slicesOf(head, text.slice(start, (ends[to] as number) + text.length - end));
    return fresh && new LongTable(head, slices.toSpliced(from, to + 1 - from, ...fresh));
  }

  /** `opening` has written all up to the first row. */
  html(opening: BlockWriter): string {
    let { html, stamps } = opening;
    for (const slice of this.slices) {
      const written = slice.html(stamps);
      html += written.html;
      stamps += written.stamps;
    }
    return `${html}</tbody></table></dr-block>`;
  }

  elements(opening: BlockWriter, start: number): MappedElement[] {
    const elements = [...opening.elements];
    let shift = start;
    for (const slice of this.slices) {
      const placed = new PlacedSlice(slice, shift);
      for (const index of slice.outline.tags.keys()) elements.push(new RowElement(placed, index));
      shift += slice.text.length;
    }
    return elements;
  }
}

function bodyStart(tokens: readonly Token[]): number {
  return tokens.findIndex(({ type }) => type === "tbody_open") + 1;
}

/** Undefined unless each line is sure to be a row. */
function slicesOf(head: Head, body: string): Slice[] | undefined {
  const rows = body.match(ROW) ?? [];
  if (rows.length === 0 || rows.join("") !== body) return undefined;
  return Array.from({ length: Math.ceil(rows.length / SLICE_ROWS) }, (_, index) => {
    const own = rows.slice(index * SLICE_ROWS, (index + 1) * SLICE_ROWS);
    return new Slice(head, structuredClone(own.join("")), own.length);
  });
}
