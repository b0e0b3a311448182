import type { Token } from "markdown-it";
import type { MarkdownPatch } from "../../contract/pageMessages";
import type { Span } from "../../contract/places";
import { revisionOf, type MappedElement, type SourceDocument } from "../document";
import { Lines } from "../lines";
import { overlap, slice, trim } from "../spans";
import { BlockWalker } from "./blocks";
import { newEnvironment, parser } from "./parser";
import { trackOpenTags } from "./rawHtml";
import { BlockWriter } from "./writer";

/** One top-level block, or several that HTML such as `<details>` holds together. */
interface Block {
  tokens: Token[];
  /** Whole lines, since an indent changes how a block is parsed. */
  span: Span;
  footnote?: number;
  html?: string;
  elements?: MappedElement[];
}

export class MarkdownDocument implements SourceDocument {
  readonly kind = "markdown";
  readonly revision: string;
  private readonly lines: Lines;
  private readonly env = newEnvironment();
  private readonly blocks: Block[];
  private readonly footnotes: string[] = [];
  /** All that a block's HTML depends on besides its own text, footnote numbers aside. */
  private readonly definitions: string;

  /** Blocks that are the same in `previous` are not rendered again. */
  constructor(
    readonly text: string,
    previous?: MarkdownDocument,
  ) {
    this.revision = revisionOf(text);
    this.lines = new Lines(text);
    const { body, notes } = extractFootnotes(parser.parse(text, this.env));
    this.blocks = groupBlocks(body).map((tokens) => ({ tokens, span: this.linesOf(tokens) }));
    this.definitions = JSON.stringify(this.env.references ?? {});
    if (notes.size > 0) this.appendFootnotes(notes);
    if (previous?.definitions === this.definitions) this.reuseHtml(previous);
  }

  blocksIn(span: Span): number[] {
    const found: number[] = [];
    this.blocks.forEach((block, index) => overlap(block.span, span) > 0 && found.push(index));
    return found;
  }

  elements(index: number): readonly MappedElement[] {
    const block = this.blocks[index];
    return block ? (block.elements ??= this.write(block, true).elements) : [];
  }

  /** The HTML of each block. */
  render(): string[] {
    return this.blocks.map((_block, index) => this.html(index));
  }

  html(index: number): string {
    const block = this.blocks[index];
    return block ? (block.html ??= this.write(block, false).html) : "";
  }

  /** What a page that shows `shown` needs in order to show this revision. */
  patchFrom(shown?: MarkdownDocument): MarkdownPatch {
    const before = shown?.render() ?? [];
    const after = this.render();
    // Equal blocks are paired in order, the unchanged tail first, so that few have to move.
    let tail = 0;
    const shorter = Math.min(before.length, after.length);
    while (tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    const unused = new Map<string, number[]>();
    for (let index = before.length - tail - 1; index >= 0; index--) {
      const html = before[index] ?? "";
      if (!unused.get(html)?.push(index)) unused.set(html, [index]);
    }
    const blocks = after.map((html, index) =>
      index >= after.length - tail
        ? index + before.length - after.length
        : (unused.get(html)?.pop() ?? html),
    );
    return { revision: this.revision, blocks };
  }

  private write(block: Block, mapping: boolean): BlockWriter {
    const writer = new BlockWriter(mapping);
    const { footnote } = block;
    const attributes = footnote
      ? Object.entries({ id: `fn-${footnote}`, "data-footnote": footnote })
      : [];
    const span = trim(this.text, block.span);
    writer.open("dr-block", { attributes, span });
    const context = { writer, env: this.env, footnotes: this.footnotes };
    new BlockWalker(context, this.lines, block.tokens).walk();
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
  private appendFootnotes(notes: Map<string, Token[]>): void {
    for (const block of this.blocks) {
      if (this.citesFootnote(block)) block.html = this.write(block, false).html;
    }
    // A note can cite another, which makes this list grow.
    for (const [index, label] of this.footnotes.entries()) {
      const tokens = notes.get(label) ?? [];
      const block: Block = { tokens, span: this.linesOf(tokens), footnote: index + 1 };
      block.html = this.write(block, false).html;
      this.blocks.push(block);
    }
  }

  private citesFootnote(block: Block): boolean {
    return slice(this.text, block.span).includes("[^");
  }

  private reuseHtml(previous: MarkdownDocument): void {
    const known = new Map<string, string | undefined>();
    // The first block is left out, since front matter is front matter only there.
    for (const block of previous.blocks.slice(1)) {
      if (!previous.citesFootnote(block)) known.set(slice(previous.text, block.span), block.html);
    }
    for (const block of this.blocks.slice(1))
      block.html ??= known.get(slice(this.text, block.span));
  }

  private linesOf(tokens: readonly Token[]): Span {
    const first = tokens.find((token) => token.map)?.map?.[0];
    if (first === undefined) return { start: 0, end: 0 };
    const next = tokens.reduce((line, token) => Math.max(line, token.map?.[1] ?? 0), 0);
    return { start: this.lines.span(first).start, end: this.lines.span(next - 1).end };
  }
}

function extractFootnotes(tokens: Token[]): { body: Token[]; notes: Map<string, Token[]> } {
  const body: Token[] = [];
  const notes = new Map<string, Token[]>();
  const open = [body];
  for (const token of tokens) {
    if (token.type === "footnote_reference_open") {
      const note: Token[] = [];
      const label = String(token.meta?.label).toLowerCase();
      if (!notes.has(label)) notes.set(label, note);
      open.push(note);
    } else if (token.type === "footnote_reference_close") open.pop();
    else open.at(-1)?.push(token);
  }
  return { body, notes };
}

function groupBlocks(tokens: Token[]): Token[][] {
  const groups: Token[][] = [];
  const openTags: string[] = [];
  let start = 0;
  for (const [index, token] of tokens.entries()) {
    if (token.level > 0 || token.nesting === 1) continue;
    if (token.type === "html_block") trackOpenTags(token.content, openTags);
    if (openTags.length > 0 && index < tokens.length - 1) continue;
    groups.push(tokens.slice(start, index + 1));
    start = index + 1;
  }
  return groups;
}
