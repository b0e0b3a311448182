/** Makes edits in Markdown, and proves each by rendering the result. */
import type { Span } from "../../../../contract/places";
import type { Place } from "../../../apply/editWriter";
import {
  PartlySkipped,
  Skipped,
  TEXT_CHANGED,
  UNPROVEN,
  UNSUPPORTED,
} from "../../../apply/skipped";
import { collapsed } from "../../../check/compare";
import { isBlock, tagOf, textOf, tokensOf, unitsOf, type Token, type Unit } from "../../../markup";
import { merge } from "../../../matching/merging/merge";
import { hunksBetween, type Hunk } from "../../../matching/sequences";
import { contains } from "../../../spans";
import type { MarkdownDocument } from "../markdownDocument";
import { haveSameKeys } from "./blockTree";
import { comparableUnits, type PlacedUnit } from "./markdownUnits";
import { EditParts } from "./parts";
import { MANNERS } from "./printing/manners";
import { Rewriter, type Change, type Stretch } from "./rewrite";
import { SourceTree } from "./sourceTree";
import { writable } from "./writable";

export type MarkdownEdit =
  | {
      from: Place | null;
      to: { place: Place; side: "before" | "after"; order: number } | null;
      before: Token[];
      after: Token[];
      /** The sentences that must then stand there, whatever else has changed in the block. */
      says?: string;
    }
  /** An edit of which only the words are known. */
  | { sentences: Span; before: string; after: string };

interface Proven {
  changes: Change[];
  text: string;
}

const LINKS_ITSELF = "It unlinks an address, which Markdown links by itself. Make it by hand.";

export class MarkdownEdits {
  text: string;
  private accepted: Change[] = [];
  private readonly source: SourceTree;
  private readonly rewriter: Rewriter;

  constructor(
    private readonly document: MarkdownDocument,
    isMdx: boolean,
  ) {
    this.text = document.text;
    this.source = new SourceTree(document);
    this.rewriter = new Rewriter(this.source, isMdx);
  }

  /**
   * Adds edits that stand or fall together, or throws `Skipped`. An edit is all that was done to
   * one block, so its other changes are made when one of them cannot be.
   */
  add(edits: readonly MarkdownEdit[]): void {
    try {
      this.accept(this.prove(edits));
    } catch (error) {
      const [only] = edits;
      if (error instanceof Skipped && only && edits.length === 1) this.addParts(only, error);
      throw error;
    }
  }

  private addParts(edit: MarkdownEdit, cause: Skipped): void {
    if ("sentences" in edit || !edit.from || edit.to) return;
    const split = new EditParts(comparableUnits(edit.before), comparableUnits(edit.after));
    const [made, left]: [Hunk[][], Hunk[][]] = [[], []];
    let proven: Proven | undefined;
    for (const part of split.parts) {
      try {
        const after = tokensOf(split.with([...made, part]));
        const before = tokensOf(split.with([]));
        proven = this.prove([{ from: edit.from, to: null, before, after }]);
        made.push(part);
      } catch (error) {
        if (!(error instanceof Skipped)) throw error;
        left.push(part);
      }
    }
    const isExplained = left.length > 0 || cause.message === LINKS_ITSELF;
    if (!proven || proven.text === this.text || !isExplained) return;
    this.accept(proven);
    const places = left.map((part) => `"${split.wordsOf(part)}"`).join(", ");
    throw new PartlySkipped(
      `${cause.message} ${places ? `That is at ${places}. ` : ""}The rest of this edit is written.`,
    );
  }

  private accept({ changes, text }: Proven): void {
    [this.accepted, this.text] = [changes, text];
  }

  private prove(edits: readonly MarkdownEdit[]): Proven {
    const planned = edits.flatMap((edit) => this.plan(edit));
    for (const manner of MANNERS) {
      const changes = [...this.accepted, ...planned.map((change) => ({ ...change, manner }))];
      const text = this.rewriter.provenText(changes);
      if (text === undefined) continue;
      if (commentsIn(text) !== commentsIn(this.document.text))
        throw new Skipped("It adds or removes an HTML comment. Make it by hand.");
      return { changes, text };
    }
    throw new Skipped(UNPROVEN);
  }

  private plan(edit: MarkdownEdit): Change[] {
    if ("sentences" in edit) {
      const stretch = this.lineAround(edit.sentences);
      return [this.changing(stretch, withWords(this.unitsIn(stretch), edit))];
    }
    if (unlinksAddress(edit)) throw new Skipped(LINKS_ITSELF);
    const after = comparableUnits(edit.after);
    let change: Change | undefined;
    if (edit.from) {
      const stretch = this.locate(edit.from);
      const merged = merge(comparableUnits(edit.before), after, this.unitsIn(stretch));
      if (!merged || !collapsed(textOf(tokensOf(merged))).includes(collapsed(edit.says ?? "")))
        throw new Skipped(TEXT_CHANGED);
      change = this.changing(stretch, merged);
    }
    if (!edit.to) return change ? [change] : [];
    const { place, side, order } = edit.to;
    const { block, start, end } = this.locate(place);
    const at = side === "after" ? end : start;
    // What follows one block comes ahead of what precedes the next.
    const rank = side === "after" ? -1 : 1;
    const units = change?.units ?? writable(after);
    const put = { ...change, block, start: at, end: at, units, rank, order };
    return change ? [{ ...change, units: [] }, put] : [put];
  }

  private changing(stretch: Stretch, merged: readonly Unit[]): Change {
    const source = this.unitsIn(stretch);
    const units = writable(merged, source);
    // Rendering does not show whether front matter is still the same YAML.
    const inFrontMatter =
      stretch.block === 0 && this.document.html(0).includes('class="front-matter"');
    const known = new Set<Unit>(source);
    if (
      inFrontMatter &&
      units.some((unit) => !known.has(unit) && /[^\p{L}\p{N} ._-]/u.test(unit.key))
    )
      throw new Skipped(UNSUPPORTED);
    const tagsIn = (all: readonly Unit[]): Unit[] => all.filter(({ token }) => isBlock(token));
    const hasMovedText = hunksBetween(source, units).length > 1;
    return {
      ...stretch,
      units,
      reshapes: hasMovedText || !haveSameKeys(tagsIn(source), tagsIn(units)),
    };
  }

  private locate(place: Place): Stretch {
    if (place.tag === undefined) return this.lineAround(place);
    const [block = 0] = this.document.blocksIn(place);
    const units = this.source.unitsOf(block);
    const start = units.findIndex(
      ({ token, element }) => element?.start === place.start && tagOf(token) === place.tag,
    );
    for (let end = start, depth = 0; end >= 0 && end < units.length;) {
      const { token } = units[end++] as Unit;
      depth += "open" in token ? 1 : "close" in token ? -1 : 0;
      if (depth === 0) return { block, start, end };
    }
    throw new Skipped(UNSUPPORTED);
  }

  private lineAround(span: Span): Stretch {
    const [block = 0] = this.document.blocksIn(span);
    const units = this.source.unitsOf(block);
    let start = units.findIndex((unit) => unit.text && unit.span.end > span.start);
    let end = start;
    if (start < 0) throw new Skipped(TEXT_CHANGED);
    while (start > 0 && !isBlock(units[start - 1]?.token)) start--;
    while (end < units.length && !isBlock(units[end]?.token)) end++;
    return { block, start, end };
  }

  private unitsIn({ block, start, end }: Stretch): PlacedUnit[] {
    return this.source.unitsOf(block).slice(start, end);
  }
}

/** Whether an address that was its own link is still there, and is no link any more. */
function unlinksAddress({ before, after }: { before: Token[]; after: Token[] }): boolean {
  const ownLinks = (tokens: Token[]): string[] =>
    tokens.flatMap((token, at) => {
      const link = tokens.slice(at, at + 3);
      const isOwn =
        "open" in token &&
        token.open === "a" &&
        link.length === 3 &&
        comparableUnits(link).every(({ text }) => text);
      return isOwn ? textOf(link) : [];
    });
  const plainText = (tokens: Token[]): string => {
    let links = 0;
    const outside = tokens.filter((token) => {
      if (tagOf(token) === "a" && !("atom" in token)) links += "open" in token ? 1 : -1;
      return "text" in token && links === 0;
    });
    return textOf(outside);
  };
  const count = (tokens: Token[], address: string): number =>
    plainText(tokens).split(address).length;
  return ownLinks(before).some((address) => count(after, address) > count(before, address));
}

/** A person may not have unfolded a comment, so its loss is left for the agent to look at. */
function commentsIn(markdown: string): number {
  return markdown.split("<!--").length;
}

/** A line's units with some of its sentences reworded. Its tags stay where they are. */
function withWords(
  line: readonly PlacedUnit[],
  { sentences, before, after }: Extract<MarkdownEdit, { sentences: Span }>,
): Unit[] {
  if (after.includes("\n")) throw new Skipped(UNSUPPORTED);
  const words = line
    .filter(({ text, span }) => text && contains(sentences, span))
    // The spaces on the two sides of a picture or a formula read as one.
    .filter(({ key }, index, all) => key !== " " || all[index - 1]?.key !== " ");
  if (collapsed(textOf(tokensOf(words))) !== collapsed(before)) throw new Skipped(TEXT_CHANGED);
  const fresh = unitsOf([{ text: after }]);
  const units: Unit[] = [...line];
  for (const { start, end, from, to } of hunksBetween(words, fresh).reverse()) {
    const [first, gone] = [words[start], new Set<Unit>(words.slice(start, end))];
    const previous = words[start - 1];
    const continues = previous && (!first || (gone.size === 0 && fresh[from]?.key !== " "));
    const at = continues ? units.indexOf(previous) + 1 : units.indexOf(first as Unit);
    const rest = units.splice(at).filter((unit) => !gone.has(unit));
    units.push(...fresh.slice(from, to), ...rest);
  }
  return units;
}
