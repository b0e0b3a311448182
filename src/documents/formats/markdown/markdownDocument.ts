import type { Token } from "markdown-it";
import type { Span } from "../../../contract/places";
import { revisionOf, shifted, type MappedElement, type RenderedDocument } from "../../document";
import { firstIndex, overlap, slice, trim } from "../../spans";
import { BlockWriter } from "../blockWriter";
import { BlockWalker } from "./blocks";
import {
  mayNestTooDeep,
  outlineOf,
  settledBlocks,
  type Outline,
  type ParsedBlock,
} from "./outline";

interface Block extends ParsedBlock {
  footnote?: number;
  /** The label of a footnote that nothing cites. */
  unused?: string;
}

const NOWHERE: Span = { start: 0, end: 0 };

/**
 * These caches are keyed by a block's tokens, which an unchanged block shares with the earlier
 * revision.
 */
const htmlOf = new WeakMap<Token[], string>();
const mapOf = new WeakMap<Token[], { start: number; elements: MappedElement[] }>();

export class MarkdownDocument implements RenderedDocument {
  readonly isPlainText = false;
  readonly revision: string;
  private parsed?: Outline;
  private listed?: RenderedDocument["parts"];
  private readonly footnotes: string[] = [];
  /** The body, the footnotes that it cites, and then the other footnotes. */
  private shown: Block[] = [];

  /** Blocks that are the same in `previous` are not rendered again. */
  constructor(
    readonly text: string,
    previous?: MarkdownDocument,
  ) {
    this.revision = revisionOf(text);
    // In other cases parsing is put off, so that the top of the page can be sent first.
    if (previous?.parsed || mayNestTooDeep(text)) this.parse(previous);
  }

  private get outline(): Outline {
    return this.parsed ?? this.parse();
  }

  private get blocks(): Block[] {
    if (!this.parsed) this.parse();
    return this.shown;
  }

  get parts(): RenderedDocument["parts"] {
    return (this.listed ??= this.blocks.map(({ span, tokens }) => ({
      span,
      tag: tokens[0]?.tag ?? "",
    })));
  }

  get definitions(): string {
    return JSON.stringify(this.outline.env.references ?? {});
  }

  withText(text: string): MarkdownDocument {
    return text === this.text ? this : new MarkdownDocument(text, this);
  }

  blocksIn(span: Span): number[] {
    const body = this.outline.blocks;
    const from = firstIndex(body, (block) => block.span.end > span.start);
    const to = firstIndex(body, (block) => block.span.start >= span.end);
    return [...range(from, to), ...range(body.length, this.blocks.length)].filter(
      (index) => overlap((this.blocks[index] as ParsedBlock).span, span) > 0,
    );
  }

  elements(index: number): readonly MappedElement[] {
    const block = this.blocks[index];
    if (!block) return [];
    const { start } = block.span;
    const known = mapOf.get(block.tokens);
    if (known?.start === start) return known.elements;
    const elements =
      block.table?.elements(this.write(block, true), start) ??
      known?.elements.map((element) => shifted(element, start - known.start)) ??
      this.write(block, true).elements;
    mapOf.set(block.tokens, { start, elements });
    return elements;
  }

  /** The HTML of each block. */
  render(): string[] {
    return this.blocks.map((_block, index) => this.html(index));
  }

  opening(length: number): string[] {
    const top = new MarkdownDocument(this.text.slice(0, length));
    return top.render().slice(0, settledBlocks(top.outline));
  }

  html(index: number): string {
    const block = this.blocks[index];
    if (!block) return "";
    // It is not kept, since each revision would have a copy of all the rows.
    if (block.table) return block.table.html(this.write(block, false));
    let html = htmlOf.get(block.tokens);
    if (html === undefined) htmlOf.set(block.tokens, (html = this.write(block, false).html));
    return html;
  }

  private parse(previous?: MarkdownDocument): Outline {
    const outline = (this.parsed = outlineOf(this.text, previous?.parsed));
    this.shown = [...outline.blocks];
    if (outline.notes.size > 0) this.appendFootnotes();
    if (previous?.parsed && previous.parsed.env !== outline.env) this.reuseHtml(previous);
    return outline;
  }

  private write(block: Block, mapping: boolean): BlockWriter {
    const writer = new BlockWriter(mapping);
    const { footnote, unused } = block;
    const attributes = Object.entries({
      ...(footnote && { id: `fn-${footnote}`, "data-footnote": footnote }),
      ...(unused && { "data-unused-footnote": unused }),
    });
    const span = trim(this.text, block.span);
    writer.open("dr-block", { attributes, span });
    const { env, lines } = this.outline;
    const context = { writer, env, footnotes: this.footnotes };
    new BlockWalker(context, lines.from(block.firstLine), block.tokens).walk();
    if (block.table) return writer;
    if (footnote) {
      const back = {
        class: "footnote-back",
        href: `#fnref-${footnote}`,
        title: "Back to the text",
      };
      writer.open("a", { attributes: Object.entries(back) });
      writer.close();
    }
    writer.close();
    return writer;
  }

  /** Footnotes are numbered by first use and shown last, so their users are rendered first. */
  private appendFootnotes(): void {
    for (const [index, block] of this.blocks.entries()) {
      if (this.citesFootnote(block)) this.html(index);
    }
    // A note can cite another, which makes this list grow.
    for (const [index, label] of this.footnotes.entries()) {
      const note = this.outline.notes.get(label) ?? { tokens: [], firstLine: 0, span: NOWHERE };
      this.html(this.blocks.push({ ...note, footnote: index + 1 }) - 1);
    }
    const cited = new Set(this.footnotes);
    for (const [label, note] of this.outline.notes) {
      if (!cited.has(label)) this.html(this.blocks.push({ ...note, unused: label }) - 1);
    }
  }

  private citesFootnote(block: ParsedBlock): boolean {
    return slice(this.text, block.span).includes("[^");
  }

  /** A block's HTML depends on its own text, on link definitions and on footnote numbers. */
  private reuseHtml(previous: MarkdownDocument): void {
    if (this.definitions !== previous.definitions) return;
    const known = new Map<string, string | undefined>();
    // The first block is left out, since front matter is front matter only there.
    for (const block of previous.outline.blocks.slice(1)) {
      if (!previous.citesFootnote(block))
        known.set(slice(previous.text, block.span), htmlOf.get(block.tokens));
    }
    for (const { tokens, span } of this.outline.blocks.slice(1)) {
      const html = known.get(slice(this.text, span));
      if (html !== undefined) htmlOf.set(tokens, html);
    }
  }
}

function range(from: number, to: number): number[] {
  return Array.from({ length: to - from }, (_, index) => from + index);
}
