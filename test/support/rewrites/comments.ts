/** Places comments on the original, and works out what became of each. */
import { twinFinder } from "./fairness";
import { contentOf, type Lineage, type Unit } from "./lineage";
import { visibleText, wording, type Item, type Passage, type Word } from "./model";
import type { Printer, Span } from "./printer";
import type { Random } from "./random";

export interface Comment {
  type: "selection" | "element";
  /** For an element: the HTML tag that it renders as. */
  tag?: string;
  span: Span;
  /** The visible text, with single spaces. It has labels, but no list marks or tick boxes. */
  quote: string;
  /**
   * "kept": the same words, with none added among them. "deleted": the whole block is gone.
   * Anything else is "reworded", even a selection that lost all its words while its block stayed.
   */
  fate: "kept" | "reworded" | "deleted";
  block: Span | null;
  /** Where the words of a kept selection are now. */
  now: Span | null;
  /** Other blocks that a reader could not rule out. The rules are in fairness.ts. */
  equally: Span[];
}

const commentsInCase = 40;

/** Written the same in the source as on the page, in either format and anywhere in a line. */
function isPlain({ text, markup, gap }: Word) {
  const pattern = gap === undefined ? /^\(?[\p{L}\d][\p{L}\d'/-]*\)?[.,;:!?]?$/u : /^[^&<>]+$/;
  return !markup && pattern.test(text) && !/^\d+[.)]$/.test(text);
}

function pickSelection(random: Random, { words }: Passage): Word[] {
  const first = random.pick(words.filter(isPlain));
  if (!first) return [];
  const start = words.indexOf(first);
  const run = words.slice(start, start + random.between(1, 8));
  const stop = run.findIndex(
    (word) => word !== first && (!isPlain(word) || word.gap?.includes("\n")),
  );
  return stop < 0 ? run : run.slice(0, stop);
}

function spanOfWords({ wordSpans }: Printer, words: Word[]): Span {
  return { start: wordSpans.get(words[0])!.start, end: wordSpans.get(words.at(-1)!)!.end };
}

/** The blocks that changed or have a new neighbour, and the blocks next to those that changed. */
function touchedUnits(lineage: Lineage): Unit[] {
  const { before, after } = lineage;
  const lookOf = ({ tag, text, passages }: Unit) =>
    [tag, text, (passages[0] as Item).ticked].join();
  const isChanged = (unit?: Unit) =>
    unit && lineage.heirsOf(unit).map(lookOf).join() !== lookOf(unit);
  const positions = new Map(after.map(({ id }, index) => [id, index]));
  return before.filter((unit, index) =>
    [-1, 0, 1].some((offset) => {
      const neighbour = before[index + offset];
      return isChanged(neighbour) || neighbour?.id !== after[positions.get(unit.id)! + offset]?.id;
    }),
  );
}

/** One from each of `count` equal stretches of the document. */
function spreadOver(random: Random, units: Unit[], count: number): Unit[] {
  return Array.from({ length: units.length && count }, (_, stretch) => {
    const position = stretch * units.length + random.between(0, units.length - 1);
    return units[Math.floor(position / count)];
  });
}

export function placeComments(
  random: Random,
  lineage: Lineage,
  before: Printer,
  after: Printer,
): Comment[] {
  const twinsOf = twinFinder(lineage);
  const spanNow = ({ id }: { id: number }) => after.blockSpans.get(id)!;

  /** What stands for `passage` in each of `others`. For a cell, that is the same column. */
  function counterparts(unit: Unit, passage: Passage, others: Unit[]): Passage[] {
    if (!unit.columns) return others.map(({ passages }) => passages[0]);
    const name = wording(unit.columns[unit.passages.indexOf(passage)].words);
    return others.flatMap(({ id, passages, columns }) =>
      passages.filter((cell, column) =>
        id === unit.id
          ? cell.id === passage.id
          : columns && wording(columns[column].words) === name,
      ),
    );
  }

  /** The piece with most of `words` is the block. */
  function follow(unit: Unit, passage: Passage, words: readonly Word[]) {
    const held = (piece: Passage) => words.filter((word) => piece.words.includes(word)).length;
    const pieces = counterparts(unit, passage, lineage.heirsOf(unit));
    const [heir, ...rest] = pieces.toSorted((first, second) => held(second) - held(first));
    const isInOnePiece = heir && words.length < passage.words.length && held(heir) === words.length;
    const twins = counterparts(unit, passage, twinsOf(unit));
    return { heir: heir as Passage | undefined, rivals: [...(isInOnePiece ? [] : rest), ...twins] };
  }

  function outcome(heir: { id: number } | undefined, isKept: boolean, rivals: { id: number }[]) {
    const fate: Comment["fate"] = !heir ? "deleted" : isKept ? "kept" : "reworded";
    return { fate, block: heir ? spanNow(heir) : null, now: null, equally: rivals.map(spanNow) };
  }

  function onSelection(unit: Unit, passage: Passage, words: Word[]): Comment {
    const { heir, rivals } = follow(unit, passage, words);
    const start = heir?.words.indexOf(words[0]) ?? -1;
    const isKept = start >= 0 && words.every((word, index) => heir!.words[start + index] === word);
    return {
      type: "selection",
      span: spanOfWords(before, words),
      quote: wording(words),
      ...outcome(heir, isKept, rivals),
      now: isKept ? spanOfWords(after, words) : null,
    };
  }

  function onElement(tag: string, id: number, content: Passage[]) {
    const quote = content.map(visibleText).filter(Boolean).join(" ");
    return { type: "element" as const, tag, span: before.blockSpans.get(id)!, quote };
  }

  function onCell(row: Unit, cell: Passage): Comment {
    const { heir, rivals } = follow(row, cell, cell.words);
    const isKept = !!heir && wording(heir.words) === wording(cell.words);
    return { ...onElement("td", cell.id, [cell]), ...outcome(heir, isKept, rivals) };
  }

  function onUnit(unit: Unit): Comment {
    const [passage] = unit.passages;
    const { heir, rivals } = unit.columns
      ? { heir: lineage.heirsOf(unit)[0], rivals: twinsOf(unit) }
      : follow(unit, passage, passage.words);
    const wordsOf = (unit: Unit) => wording(contentOf(unit).flatMap(({ words }) => words));
    const isKept = lineage
      .heirsOf(unit)
      .some((other) => other.id === heir?.id && wordsOf(other) === wordsOf(unit));
    return { ...onElement(unit.tag, unit.id, contentOf(unit)), ...outcome(heir, isKept, rivals) };
  }

  function commentOn(unit: Unit): Comment {
    const passage = random.pick(unit.passages);
    const words = random.chance(0.6) ? pickSelection(random, passage) : [];
    if (words.length) return onSelection(unit, passage, words);
    const isBodyCell = unit.columns && unit.columns !== unit.passages && passage.words.length;
    return isBodyCell && random.chance(0.5) ? onCell(unit, passage) : onUnit(unit);
  }

  const nearSteps = spreadOver(random, touchedUnits(lineage), commentsInCase / 2);
  const anywhere = spreadOver(random, lineage.before, commentsInCase - nearSteps.length);
  const comments = new Map<string, Comment>();
  for (const unit of [...nearSteps, ...anywhere]) {
    // A short block soon runs out of different comments.
    for (let tries = 0; tries < 4; tries++) {
      const comment = commentOn(unit);
      const key = [comment.type, comment.span.start, comment.span.end].join();
      if (!comment.quote || comments.has(key)) continue;
      comments.set(key, comment);
      break;
    }
  }
  return [...comments.values()].sort((first, second) => first.span.start - second.span.start);
}
