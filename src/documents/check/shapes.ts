/** Checks whether the lines that an edit nests, lists or splits have that shape in the file. */
import { tally } from "../../common/tally";
import type { Span } from "../../contract/places";
import type { SourceDocument } from "../document";
import { glyphsOf } from "../glyphs";
import type { Token } from "../markup";
import type { Matching } from "../matching/matching";
import { treeOf, type Block } from "../matching/tree/blocks";
import type { Versions } from "../matching/tree/items";
import type { ShownLine } from "../shownLines";
import { linesOf, type Line } from "../structure/lines";
import { shapeKey, shapeWithin } from "../structure/shape";
import { shapeAt } from "../structure/shapeAt";
import { compare, sentencesOf, type Landed } from "./compare";

interface Shapes {
  before: Token[];
  after: Token[];
  /** The lines at the edit's place. */
  then: ShownLine[];
  now: ShownLine[];
  saved: boolean;
}

/** A line is known by its first sentence, so that other changes to it do not matter. */
export function nameOfLine({ text }: { text: string }): string {
  return glyphsOf(sentencesOf(text.slice(0, 400))[0] ?? "");
}

/** Only lines that the file has are judged. Missing ones are for the check of the words. */
export function compareShapes(shapes: Shapes, documents: Matching): Landed | undefined {
  const { then, now, saved } = shapes;
  const [before, after] = [linesOf(shapes.before), linesOf(shapes.after)];
  const outer = outerPath(documents.then, then, saved ? after : before);
  if (!outer) return undefined;
  const factOf = (line: Line): string => `${shapeKey(line)}\n${nameOfLine(line)}`;
  const factsIn = (document: SourceDocument, lines: ShownLine[]): string[] =>
    lines.flatMap((line) => {
      const shape = shapeWithin(shapeAt(document, line), outer);
      return shape ? `${shapeKey(shape)}\n${nameOfLine(line)}` : [];
    });
  const [was, is] = [tally(before.map(factOf)), tally(after.map(factOf))];
  const present = now.map(nameOfLine);
  const names = new Set(present);
  const wanted = after
    .filter((line) => names.has(nameOfLine(line)))
    .map(factOf)
    .filter((fact) => (is.get(fact) ?? 0) > (was.get(fact) ?? 0));
  const landed = compare(
    {
      ...{ before: was, after: is, saved },
      then: tally(factsIn(documents.then, then)),
      now: tally(factsIn(documents.now, now)),
    },
    wanted,
    (counts, fact) => counts.get(fact) ?? 0,
  );
  const isMisordered = landed === "applied" && !saved && !isInOrder(after.map(nameOfLine), present);
  return isMisordered ? "reworded" : landed;
}

/** Whether the words of an item or a row were deleted, but its bullet or its cells were left. */
export function leavesEmptyItem({ then, now }: Matching, window: Versions<Span[]>): boolean {
  const count = (document: SourceDocument, spans: Span[]): number => {
    const blocks = spans.flatMap((span) => treeOf(document).around(span).lineage);
    const isEmpty = ({ tag, text, source }: Block): boolean =>
      /^(li|tr)$/.test(tag) && !text && !/!\[|<img/i.test(source);
    return new Set(blocks.filter(isEmpty)).size;
  };
  return count(now, window.fresh) > count(then, window.old);
}

/** What holds the edit's tokens in the file. It is found from a line that both have. */
function outerPath(
  document: SourceDocument,
  shown: ShownLine[],
  own: Line[],
): string[] | undefined {
  const names = own.map(nameOfLine);
  for (const line of shown) {
    const { path } = shapeAt(document, line);
    const name = nameOfLine(line);
    // Of equal lines at several depths, the deepest that fits is this one.
    const depths = own
      .filter((each, index) => names[index] === name && endsWith(path, each.path))
      .map((each) => each.path.length);
    if (depths.length > 0) return path.slice(0, path.length - Math.max(...depths));
  }
  return undefined;
}

export function endsWith(path: readonly string[], inner: readonly string[]): boolean {
  return inner.every((step, index) => path[path.length - inner.length + index] === step);
}

/** Judged by the lines that each side has once. */
function isInOrder(wanted: string[], present: string[]): boolean {
  const [inWanted, inPresent] = [tally(wanted), tally(present)];
  const isSingle = (name: string): boolean => inWanted.get(name) === 1 && inPresent.get(name) === 1;
  return wanted.filter(isSingle).join("\n") === present.filter(isSingle).join("\n");
}
