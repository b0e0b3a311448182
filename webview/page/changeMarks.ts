import type { ChangeMark } from "../../src/contract/pageMessages";
import type { Addresses } from "./addresses";
import { changeNote, type Fit } from "./changeNote";
import { holdsBlocks } from "./edit/nodes";
import { outline, revealTarget } from "./marks";
import { pageTextNodes } from "./pageText";
import { SplitText, type Cut } from "./splitText";
import { GlyphList, lineBox, rangeOver, type Glyph } from "./text";

const STYLE = `
  ::highlight(doc-review-added) { background-color: rgb(70 190 90 / 0.3); text-decoration: underline rgb(40 160 70) 2px; }
  ::highlight(doc-review-moved) { background-color: rgb(70 130 230 / 0.16); }
  ::highlight(doc-review-change) { background-color: rgb(70 190 90 / 0.55); }`;
const HIGHLIGHTS = ["doc-review-added", "doc-review-moved", "doc-review-change"];
const OUTLINE = "2px dashed rgb(70 130 230)";

interface Shown {
  mark: ChangeMark;
  first?: Glyph;
  last?: Glyph;
  element?: Element;
  range?: StaticRange;
  note?: HTMLElement;
  outline?: Animation;
}

/**
 * Marks what has changed. Words that are gone need a place in the line, so text nodes are split for
 * them, and joined again before anything else touches the page.
 */
export class ChangeMarks {
  marks: ChangeMark[] = [];
  private readonly sheet = new CSSStyleSheet();
  private shown: Shown[] = [];
  private splits: SplitText[] = [];
  private current = -1;
  /** The notes that the reader has unfolded, which outlast a repaint. */
  private readonly unfolded = new Set<string>();

  constructor() {
    this.sheet.replaceSync(STYLE);
  }

  paint(addresses: Addresses): void {
    this.clear();
    if (this.marks.length === 0) return;
    if (!document.adoptedStyleSheets.includes(this.sheet))
      document.adoptedStyleSheets.push(this.sheet);
    let counted: GlyphList | undefined;
    const find = (place: ChangeMark["first"]): Glyph | undefined =>
      typeof place === "number"
        ? (counted ??= new GlyphList(pageTextNodes())).at(place)
        : (place && addresses.glyph(place)) || undefined;
    this.shown = this.marks.map((mark) => {
      const element = (mark.element && addresses.element(mark.element)) || undefined;
      return { mark, element, first: find(mark.first), last: find(mark.last) };
    });
    this.placeNotes();
    for (const each of this.shown) {
      const { mark, first, last, element } = each;
      if (mark.isGone) continue;
      if (first && last) each.range = staticRangeOver(first, last);
      if (element && (mark.kind === "look" || !each.range))
        each.outline = outline(element, OUTLINE);
    }
    const rangesOf = (isText: boolean): StaticRange[] =>
      this.shown.flatMap(({ mark, range, outline: around }) =>
        range && !around && (mark.kind === "text") === isText ? range : [],
      );
    CSS.highlights.set("doc-review-moved", new Highlight(...rangesOf(false)));
    CSS.highlights.set("doc-review-added", new Highlight(...rangesOf(true)));
    this.emphasise();
  }

  clear(): void {
    for (const { mark, note, outline: around } of this.shown) {
      const isOpen = note?.shadowRoot?.querySelector("details")?.open;
      this.unfolded[isOpen ? "add" : "delete"](mark.label + mark.before);
      note?.remove();
      around?.cancel();
    }
    for (const split of this.splits) split.join();
    [this.shown, this.splits] = [[], []];
    for (const name of HIGHLIGHTS) CSS.highlights.delete(name);
  }

  show(index: number): void {
    this.current = index;
    this.emphasise();
    const { first, last, note, element } = this.shown[index] ?? {};
    revealTarget(note ?? (first && last ? rangeOver(first, last) : element));
  }

  private emphasise(): void {
    const { range, mark } = this.shown[this.current] ?? {};
    const ranges = range && mark?.kind === "text" ? [range] : [];
    CSS.highlights.set("doc-review-change", new Highlight(...ranges));
    for (const [index, { note }] of this.shown.entries())
      note?.toggleAttribute("current", index === this.current);
  }

  private placeNotes(): void {
    const inText = new Map<Text, Cut[]>();
    const atTop: HTMLElement[] = [];
    for (const each of this.shown) {
      const { mark } = each;
      if (mark.kind === "text" && !mark.before) continue;
      const glyph = mark.side === "after" ? each.last : each.first;
      const block = blockFor(each, glyph);
      const isRow = block?.matches("tr, thead, tbody");
      const isInline = !mark.ownLine && (glyph ?? block) && (!block || !holdsBlocks(block));
      const fit: Fit = isRow ? "row" : isInline || block?.matches("td, th") ? "inline" : "line";
      const note = (each.note = changeNote(mark, fit));
      const folded = note.shadowRoot?.querySelector("details");
      if (folded) folded.open = this.unfolded.has(mark.label + mark.before);
      if (block?.matches("td, th")) block[mark.side === "after" ? "append" : "prepend"](note);
      else if (block) block[mark.side](note);
      else if (!glyph) atTop.push(note);
      else {
        const place = { offset: glyph.offset + Number(mark.side === "after"), between: note };
        if (!inText.get(glyph.node)?.push(place)) inText.set(glyph.node, [place]);
      }
    }
    (document.querySelector("dr-section") ?? document.body).prepend(...atTop);
    const splits = new Map<Text, SplitText>();
    for (const [node, cuts] of inText)
      splits.set(
        node,
        new SplitText(
          node,
          cuts.sort((a, b) => a.offset - b.offset),
        ),
      );
    this.splits = [...splits.values()];
    const moved = (glyph?: Glyph): Glyph | undefined =>
      glyph && (splits.get(glyph.node)?.find(glyph) ?? glyph);
    for (const each of this.shown) [each.first, each.last] = [moved(each.first), moved(each.last)];
  }
}

/** The browser updates every live range at every change of the page, until it is collected. */
function staticRangeOver(first: Glyph, last: Glyph): StaticRange {
  return new StaticRange({
    ...{ startContainer: first.node, startOffset: first.offset },
    ...{ endContainer: last.node, endOffset: last.offset + 1 },
  });
}

/** The element that a note goes beside. With none, it goes among the words. */
function blockFor({ mark, element }: Shown, glyph?: Glyph): Element | undefined {
  const isAboutLines = mark.ownLine || (mark.kind === "moved" && mark.label !== "Moved");
  const line = isAboutLines && glyph ? lineBox(glyph.node) : undefined;
  // Inside a link, the note would look and act like a part of it.
  const link = mark.kind === "look" ? glyph?.node.parentElement?.closest("a") : undefined;
  const block = element ?? link ?? (!line?.matches("pre, pre *") ? line : undefined);
  if (!block || block === document.body || block === document.documentElement) return undefined;
  const row = mark.kind === "moved" ? block.closest("tr") : null;
  // Nothing but shapes shows inside a drawing.
  return row ?? block.closest("svg") ?? block;
}
