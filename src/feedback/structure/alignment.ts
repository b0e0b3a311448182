/** Works out where each line and each word of an edit's result came from. */
import { groupBy } from "../../common/groupBy";
import { unitsOf } from "../../documents/markup";
import { commonItems } from "../../documents/matching/sequences";
import type { Line } from "../../documents/structure/lines";
import { shapeKey } from "../../documents/structure/shape";

/** A word, a sign, or a single character. */
export interface Piece {
  line: Line;
  start: number;
  text: string;
}

export interface Alignment {
  /** By new line, the old line that it is, or that it begins with a part of. */
  origins: Map<Line, Line>;
  moved: Set<Line>;
  /** The pieces of changed lines that both versions have, in order. */
  kept: [old: Piece, fresh: Piece][];
}

export function align(old: readonly Line[], fresh: readonly Line[]): Alignment {
  const origins = new Map<Line, Line>();
  const moved = new Set<Line>();
  const unpaired = (): [Line[], Line[]] => {
    const taken = new Set(origins.values());
    return [old.filter((line) => !taken.has(line)), fresh.filter((line) => !origins.has(line))];
  };

  for (const [from, to] of commonItems(old.map(contentOf), fresh.map(contentOf)))
    origins.set(fresh[to] as Line, old[from] as Line);
  for (const [line, origin] of pairsBy(contentOf, ...unpaired())) {
    origins.set(line, origin);
    moved.add(line);
  }
  const kept = keptPieces(...unpaired());
  const words = kept.filter(([piece]) => isWord(piece));
  for (const [was, is] of words) if (!origins.has(is.line)) origins.set(is.line, was.line);
  // What is left was typed over, if a line of its shape is gone.
  const joined = new Set(words.map(([{ line }]) => line));
  const [gone, added] = unpaired();
  const replaced = gone.filter((line) => !joined.has(line));
  for (const [line, origin] of pairsBy(shapeKey, replaced, added)) origins.set(line, origin);
  return { origins, moved, kept };
}

export function isWord({ text }: Piece): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

function contentOf({ text, embeds }: Line): string {
  return text || embeds.map(({ tag, attributes }) => `<${tag} ${attributes.src}>`).join("");
}

function pairsBy(keyOf: (line: Line) => string, old: Line[], fresh: Line[]): [Line, Line][] {
  const waiting = groupBy(old.toReversed(), keyOf);
  return fresh.flatMap((line): [Line, Line][] => {
    const origin = waiting.get(keyOf(line))?.pop();
    return origin ? [[line, origin]] : [];
  });
}

function keptPieces(old: Line[], fresh: Line[]): [Piece, Piece][] {
  const glyphs = (lines: Line[]): string =>
    lines.map(({ text }) => text.replace(/\s/g, "")).join("");
  // A split or a join inside a word changes no character, but it does change the words.
  const split = glyphs(old) === glyphs(fresh) ? charactersOf : wordsOf;
  const [was, is] = [old.flatMap(split), fresh.flatMap(split)];
  const texts = (pieces: Piece[]): string[] => pieces.map(({ text }) => text);
  return commonItems(texts(was), texts(is)).map(([from, to]) => [
    was[from] as Piece,
    is[to] as Piece,
  ]);
}

function charactersOf(line: Line): Piece[] {
  return Array.from(line.text.matchAll(/\S/gu), ({ 0: text, index }) => ({
    line,
    start: index,
    text,
  }));
}

function wordsOf(line: Line): Piece[] {
  return unitsOf([{ text: line.text }])
    .filter(({ text }) => text.trim())
    .map(({ text, offset }) => ({ line, start: offset, text }));
}
