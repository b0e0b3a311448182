/** Checks whether a new or moved block is beside the neighbours that the person gave it. */
import type { Span } from "../../contract/places";
import type { SentEdit } from "../../contract/stored/storedReview";
import type { SourceDocument } from "../document";
import { glyphsOf } from "../glyphs";
import type { Token } from "../markup";
import { shifted, type Matching } from "../matching/matching";
import { treeOf } from "../matching/tree/blocks";
import { shownLines, type ShownLine } from "../shownLines";
import { firstIndex, overlap } from "../spans";
import { linesOf, type Line } from "../structure/lines";
import { shapeKey, shapeWithin } from "../structure/shape";
import { pathOf, shapeAt } from "../structure/shapeAt";
import type { Landed } from "./compare";
import { endsWith, nameOfLine } from "./shapes";

/** In Markdown, two of these in a row become one. */
const MERGING = /^(ul|ol|blockquote)$/;

/** Some lines of a document, and all their glyphs as one text. */
class Page {
  readonly lines: ShownLine[];
  readonly glyphs: string;
  private readonly offsets = [0];

  constructor(
    readonly document: SourceDocument,
    span: Span = { start: 0, end: document.text.length },
  ) {
    this.lines = shownLines(document, span);
    const texts = this.lines.map(({ text }) => glyphsOf(text));
    for (const { length } of texts) this.offsets.push((this.offsets.at(-1) ?? 0) + length);
    this.glyphs = texts.join("");
  }

  /** The source of each run of lines that begins with these glyphs. */
  find(glyphs: string): Span[] {
    if (!glyphs) return [];
    return this.lines.flatMap(({ start }, index) => {
      const offset = this.offsets[index] ?? 0;
      if (!this.glyphs.startsWith(glyphs, offset)) return [];
      const next = firstIndex(this.offsets, (each) => each >= offset + glyphs.length);
      return { start, end: this.lines[next - 1]?.end ?? start };
    });
  }
}

interface Labels {
  follows: string;
  precedes: string;
  /** The neighbour that it was put before or after, if its element is known. */
  pin?: { side: "before" | "after"; tag?: string };
}

/** "misplaced" means that it has moved, but to another place or depth. */
export function checkMove(
  edit: SentEdit,
  origin: Span,
  matching: Matching,
  tokens?: Token[],
): Landed | "misplaced" | undefined {
  const { before, after, saved } = edit;
  const now = new Page(matching.now);
  const [block, labels] = [glyphsOf(after), labelsOf(edit)];
  if (!now.glyphs.includes(block))
    return now.glyphs.includes(glyphsOf(before)) ? "not-applied" : "reworded";
  // A picture has no words to look for, and a block that begins with a formula has others.
  const found = now.find(block);
  const followed = matching
    .itemsIn("old", origin)
    .flatMap((item) =>
      item.partner ? (item.whole ? shifted(origin, item) : item.partner.block) : [],
    );
  const spans = (found.length > 0 ? found : followed).filter((span) =>
    isBetween(now, span, labels),
  );
  if (found.length + followed.length === 0) return undefined;
  if (spans.length === 0) return "not-applied";
  // Its neighbours may have changed many times since it was seen in its place.
  if (saved) return "applied";
  const lines = tokens && linesOf(tokens);
  const then = new Page(matching.then);
  const isOld = isOldLine(then);
  const fits = spans.map((span) => fitOf(now, span, labels, lines, isOld));
  if (fits.includes("beside")) return "applied";
  if (isBetween(then, origin, labels)) return "not-applied";
  return fits.includes("unknown") ? "applied" : "misplaced";
}

/** `near` are the lines of the file around the place. */
export function isInsertedInPlace(
  edit: SentEdit,
  { then, now }: Matching,
  near: ShownLine[],
  tokens?: Token[],
): boolean {
  const [first, last] = [near[0], near.at(-1)];
  if (!first || !last || !edit.neighbours) return true;
  const block = glyphsOf(edit.after);
  const around = new Page(now, withNeighbours(now, { start: first.start, end: last.end }));
  const page = around.glyphs.includes(block) ? around : new Page(now);
  // Plain paragraphs are sent without their markup.
  const lines = tokens ?? edit.change?.after;
  const isOld = (line: ShownLine): boolean =>
    then.text.includes(now.text.slice(line.start, line.end));
  const fits = page
    .find(block)
    .map((span) => fitOf(page, span, labelsOf(edit), lines && linesOf(lines), isOld));
  // Words that begin no line have been run into another block.
  if (fits.length === 0) return !block || !page.glyphs.includes(block);
  return fits.some((fit) => fit !== "wrong");
}

/** A span with the whole top-level blocks at and beside its ends. */
function withNeighbours(document: SourceDocument, span: Span): Span {
  const { children } = treeOf(document);
  const first = children[firstIndex(children, ({ end }) => end > span.start) - 1];
  const last = children[firstIndex(children, ({ start }) => start >= span.end)];
  return { start: first?.start ?? 0, end: last?.end ?? document.text.length };
}

function labelsOf({ neighbours, change }: SentEdit): Labels {
  const label = (text = ""): string => glyphsOf(text.replace(/…$/, ""));
  const pin = change?.to ? { side: change.to.side, tag: change.to.origin.tag } : undefined;
  return { follows: label(neighbours?.follows), precedes: label(neighbours?.precedes), pin };
}

function isOldLine({ lines }: Page): (line: ShownLine) => boolean {
  const texts = new Set(lines.map(({ text }) => text));
  return ({ text }) => texts.has(text);
}

/** A neighbour that is not on the page says nothing. */
function isBetween(page: Page, span: Span, { follows, precedes }: Labels): boolean {
  const [ahead, behind] = [page.find(follows), page.find(precedes)];
  return (
    (ahead.length === 0 || ahead.some(({ start }) => start < span.start)) &&
    (behind.length === 0 || behind.some(({ start }) => start >= span.end))
  );
}

/**
 * "beside" if the span is next to one of its neighbours, at that one's depth, with the shape of
 * `own`. "unknown" if a neighbour has been reworded, so that only the shape can be judged.
 */
function fitOf(
  page: Page,
  span: Span,
  labels: Labels,
  own: Line[] | undefined,
  isOld: (line: ShownLine) => boolean,
): "beside" | "unknown" | "wrong" {
  const { document, lines } = page;
  const start = firstIndex(lines, ({ end }) => end > span.start);
  const end = firstIndex(lines, (line) => line.start >= span.end);
  const shown = lines.slice(start, end);
  const outersBy = (side: "after" | "before", label: string, outward: ShownLine[]): string[][] => {
    // The agent may have put new lines of its own in between.
    const reach = outward.findIndex(isOld) + 1 || outward.length;
    const named = outward
      .slice(0, label ? reach : 0)
      .flatMap((line) => treeOf(document).around(line).lineage)
      .filter((block) => block.tag && (MERGING.test(block.tag) || overlap(block, span) === 0))
      .filter((block) => glyphsOf(block.text).startsWith(label));
    // A quote and its only paragraph have the same words.
    const pinned = named.filter(({ tag }) => labels.pin?.side === side && labels.pin.tag === tag);
    return (pinned.length > 0 ? pinned : named).map(({ parent }) => (parent ? pathOf(parent) : []));
  };
  const neighbours = [
    outersBy("after", labels.follows, lines.slice(0, start).reverse()),
    outersBy("before", labels.precedes, lines.slice(end)),
  ].filter((outers) => outers.length > 0);
  const fits = (outer: string[]): boolean => hasShapes(document, shown, own, outer);
  if (neighbours.length > 0)
    return neighbours.every((outers) => outers.some(fits)) ? "beside" : "wrong";
  const given = [labels.follows, labels.precedes].filter(Boolean);
  const areAllThere = given.length > 0 && given.every((label) => page.find(label).length > 0);
  return areAllThere || !hasShapes(document, shown, own) ? "wrong" : "unknown";
}

/** With no `outer`, the lines may be at any depth. */
function hasShapes(
  document: SourceDocument,
  shown: ShownLine[],
  own: Line[] = [],
  outer?: string[],
): boolean {
  const names = shown.map(nameOfLine);
  let next = 0;
  return own.every((line) => {
    const index = names.indexOf(nameOfLine(line), next);
    if (index < 0) return true;
    next = index + 1;
    const shape = shapeAt(document, shown[index] as ShownLine);
    if (!outer) return endsWith(shape.path, line.path);
    const within = shapeWithin(shape, outer);
    return within !== undefined && shapeKey(within) === shapeKey(line);
  });
}
