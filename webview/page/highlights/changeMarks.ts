import type { ChangeMark } from "../../../src/contract/page/pageMessages";
import { holdsBlocks } from "../editing/nodes";
import { handlesOf } from "../scrolling/reveal";
import type { Addresses } from "../sourceMap/addresses";
import { pageTextNodes } from "../sourceMap/pageText";
import { elementOf, GlyphList, lineBox, rangeOver, type Glyph } from "../sourceMap/text";
import { changeNote, type Fit } from "./changeNote";
import { outline, revealTarget } from "./marks";
import { joinKeepingSelection, SplitText, type Cut } from "./splitText";

const STYLE = `
  ::highlight(doc-review-added) { background-color: rgb(70 190 90 / 0.3); text-decoration: underline; text-decoration-color: rgb(40 160 70); text-decoration-thickness: 2px; }
  ::highlight(doc-review-moved) { background-color: rgb(70 130 230 / 0.16); }
  ::highlight(doc-review-change) { background-color: rgb(70 190 90 / 0.55); }`;
const HIGHLIGHTS = ["doc-review-added", "doc-review-moved", "doc-review-change"];
/** A note inside one of these would be hidden, or would act like a part of it. */
const NO_NOTES_INSIDE = "a, button, details, hr, table";
const OUTLINE = "2px dashed rgb(70 130 230)";
const HANDLE_OUTLINE = "2px solid rgb(40 160 70)";

interface Shown {
  mark: ChangeMark;
  first?: Glyph;
  last?: Glyph;
  element?: Element;
  range?: StaticRange;
  note?: HTMLElement;
  outline?: Animation;
}

/** Where a note goes when it is beside an element, and not inside the text. */
interface NotePlace {
  element: Element;
  position: InsertPosition;
  fit: Fit;
}

/**
 * Draws the Changes view: new text is highlighted, and removed text is shown in a note. Text nodes
 * are split to make room for notes, so `clear` must join them again before anything else changes
 * the page.
 */
export class ChangeMarks {
  marks: ChangeMark[] = [];
  private readonly sheet = new CSSStyleSheet();
  private shown: Shown[] = [];
  private splits: SplitText[] = [];
  private handles: Animation[] = [];
  private current = -1;
  /** The notes that the reader has opened. They stay open when the marks are drawn again. */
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
    this.outlineHandles();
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
    joinKeepingSelection(this.splits);
    for (const handle of this.handles) handle.cancel();
    [this.shown, this.splits, this.handles] = [[], [], []];
    for (const name of HIGHLIGHTS) CSS.highlights.delete(name);
  }

  show(index: number): void {
    this.current = index;
    this.emphasise();
    const { first, last, note, element } = this.shown[index] ?? {};
    revealTarget(note ?? (first && last ? rangeOver(first, last) : element));
  }

  /** A mark inside a closed fold or tab cannot be seen, so what opens that is marked too. */
  private outlineHandles(): void {
    const marked = this.shown.flatMap(({ mark, note, element, first, last }) =>
      [note, ...(mark.isGone ? [] : [element, first?.node, last?.node])].flatMap((node) =>
        node ? elementOf(node) : [],
      ),
    );
    const handles = new Set([...new Set(marked)].flatMap(handlesOf));
    this.handles = Array.from(handles, (handle) => outline(handle, HANDLE_OUTLINE));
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
    const besideElements: [NotePlace, HTMLElement][] = [];
    for (const each of this.shown) {
      const { mark } = each;
      if (mark.kind === "text" && !mark.before) continue;
      const glyph = mark.side === "after" ? each.last : each.first;
      const block = blockFor(each, glyph);
      const notePlace = block && notePlaceAt(block, mark);
      const fit = notePlace?.fit ?? (glyph && !mark.ownLine ? "inline" : "line");
      const note = (each.note = changeNote(mark, fit));
      const folded = note.shadowRoot?.querySelector("details");
      if (folded) folded.open = this.unfolded.has(mark.label + mark.before);
      if (notePlace) besideElements.push([notePlace, note]);
      else if (!glyph) atTop.push(note);
      else {
        const place = { offset: glyph.offset + Number(mark.side === "after"), between: note };
        if (!inText.get(glyph.node)?.push(place)) inText.set(glyph.node, [place]);
      }
    }
    insertNotes(besideElements);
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

/**
 * A static range, because the browser would update every live one on each DOM change, which is
 * slow.
 */
function staticRangeOver(first: Glyph, last: Glyph): StaticRange {
  return new StaticRange({
    ...{ startContainer: first.node, startOffset: first.offset },
    ...{ endContainer: last.node, endOffset: last.offset + 1 },
  });
}

/** The element that a note goes beside. Undefined if it goes inside the text. */
function blockFor({ mark, element }: Shown, glyph?: Glyph): Element | undefined {
  const isAboutLines = mark.ownLine || (mark.kind === "moved" && mark.label !== "Moved");
  const line = isAboutLines && glyph ? lineBox(glyph.node) : undefined;
  // Inside a link, the note would look and act like a part of it.
  const link = mark.kind === "look" ? glyph?.node.parentElement?.closest("a") : undefined;
  const block = element ?? link ?? (!line?.matches("pre, pre *") ? line : undefined);
  if (!block || block === document.body || block === document.documentElement) return undefined;
  const row = mark.kind === "moved" ? block.closest("tr") : null;
  // A note inside an SVG would not be shown.
  return row ?? block.closest("svg") ?? block;
}

/**
 * Inserts all notes together, to avoid a layout for each. Notes at the same place keep their order.
 */
function insertNotes(notes: [NotePlace, HTMLElement][]): void {
  const goesFirst = ([{ position }]: [NotePlace, HTMLElement]): boolean =>
    position.startsWith("after");
  const ordered = [
    ...notes.filter(goesFirst).reverse(),
    ...notes.filter((each) => !goesFirst(each)),
  ];
  for (const [{ element, position }, note] of ordered)
    element.insertAdjacentElement(position, note);
}

function notePlaceAt(block: Element, { side, ownLine, isGone }: ChangeMark): NotePlace {
  const beside = side === "after" ? "afterend" : "beforebegin";
  const inside = side === "after" ? "beforeend" : "afterbegin";
  if (block.matches("td, th")) return { element: block, position: inside, fit: "cell" };
  if (block.matches("tr, thead, tbody")) return { element: block, position: beside, fit: "row" };
  // A task's checkbox is shifted into the margin, and would cover a note before it.
  if (block.matches(".task input")) return { element: block, position: "afterend", fit: "inline" };
  if (!hasColumns(block.parentElement))
    return {
      element: block,
      position: beside,
      fit: ownLine || holdsBlocks(block) ? "line" : "inline",
    };
  // In a grid, a note would take up a cell, so it goes inside the block or outside the grid. A note
  // for something removed prefers outside, as it was not part of the next block.
  const [inner, outer] = [roomIn(block, side), roomAround(block)];
  return inner && !(isGone && outer)
    ? { element: inner, position: inside, fit: "line" }
    : { element: outer ?? block, position: beside, fit: "line" };
}

/** Whether an element lays out its children side by side, as a grid or a flex row does. */
function hasColumns(element: Element | null): boolean {
  // The titles of tabs share a row, but what a tab holds does not.
  if (!element || element.matches("dr-block .tab")) return false;
  const style = getComputedStyle(element);
  if (style.display === "contents") return hasColumns(element.parentElement);
  if (style.display.endsWith("flex")) return style.flexDirection.startsWith("row");
  return style.display.endsWith("grid") && style.gridTemplateColumns.includes(" ");
}

/** The outermost element at one end of this one that has room for another line. */
function roomIn(element: Element | null, side: ChangeMark["side"]): Element | undefined {
  if (
    !(element instanceof HTMLElement) ||
    element.matches(NO_NOTES_INSIDE) ||
    !holdsBlocks(element)
  )
    return undefined;
  if (!hasColumns(element)) return element;
  return roomIn(side === "after" ? element.lastElementChild : element.firstElementChild, side);
}

/** The nearest element around this one that can have a line beside it. */
function roomAround({ parentElement: parent }: Element): Element | undefined {
  if (!parent || parent === document.body) return undefined;
  return hasColumns(parent.parentElement) ? roomAround(parent) : parent;
}
