/** What an edit does inside lines: styles, links, ticks and images. */
import { groupBy } from "../../common/groupBy";
import { slice } from "../../documents/spans";
import { widthOf, type Embed, type Line, type Styled } from "../../documents/structure/lines";
import type { Alignment } from "./alignment";
import { embedKind, nameOf, quoted, type Step } from "./steps";

const STYLE_NAMES = { strong: "bold", em: "italic", code: "code", s: "strikethrough" };

interface Spot {
  line: Line;
  offset: number;
}

export function inlineSteps(old: Line[], fresh: Line[], alignment: Alignment): Step[] {
  const keptByLine = groupBy(alignment.kept, ([, { line }]) => line);
  const steps = fresh.flatMap((line) => {
    const origin = alignment.origins.get(line);
    const kept = keptByLine.get(line) ?? [];
    const isSame = origin?.text === line.text && stylesKey(origin) === stylesKey(line);
    const isPlain = [line, ...kept.map(([was]) => was.line), origin].every(
      (each) => !each?.styles.length,
    );
    const styles = isSame || isPlain ? [] : styleSteps(line, sourcesOf(line, kept, origin), origin);
    return [...tickSteps(line, origin), ...styles];
  });
  return [...steps, ...embedSteps(old, fresh, alignment)];
}

function stylesKey({ styles }: Line): string {
  return JSON.stringify(styles);
}

/** Where each character of a line was before, if it is not new. */
function sourcesOf(line: Line, kept: Alignment["kept"], origin?: Line): (Spot | undefined)[] {
  if (origin?.text === line.text)
    return Array.from({ length: line.text.length }, (_, offset) => ({ line: origin, offset }));
  const sources: (Spot | undefined)[] = [];
  for (const [was, is] of kept) {
    for (let index = 0; index < is.text.length; index++)
      sources[is.start + index] = { line: was.line, offset: was.start + index };
  }
  return sources;
}

function tickSteps(line: Line, origin?: Line): Step[] {
  if (line.isTicked === origin?.isTicked) return [];
  if (line.isTicked === undefined) return [["Remove the checkbox of", nameOf(line)]];
  if (origin?.isTicked !== undefined) return [[line.isTicked ? "Tick" : "Untick", nameOf(line)]];
  return [["Give", nameOf(line), line.isTicked ? "a ticked checkbox" : "an empty checkbox"]];
}

function styleSteps(line: Line, sources: readonly (Spot | undefined)[], origin?: Line): Step[] {
  const steps: Step[] = [];
  for (const tag of ["a", "strong", "em", "code", "s"] as const) {
    const styleAt = (spot?: Spot): Styled | undefined =>
      spot?.line.styles.find(
        (each) => each.tag === tag && each.start <= spot.offset && spot.offset < each.end,
      );
    const changes: { start: number; end: number; was?: string; is?: string }[] = [];
    let previousEnd = 0;
    for (const { 0: character, index: offset } of line.text.matchAll(/\S/g)) {
      const is = styleAt({ line, offset })?.href;
      // New words in a style that the line had already are only new words.
      const isInherited = origin?.styles.some((each) => each.tag === tag && each.href === is);
      const was = sources[offset] ? styleAt(sources[offset])?.href : isInherited ? is : undefined;
      const [last, end] = [changes.at(-1), offset + character.length];
      if (last?.end === previousEnd && last.was === was && last.is === is) last.end = end;
      else if (was !== is) changes.push({ start: offset, end, was, is });
      previousEnd = end;
    }
    for (const { was, is, ...span } of changes) {
      const words = quoted(slice(line.text, span));
      if (tag === "a") steps.push(linkStep(words, was, is));
      else if (is === undefined) steps.push([`Remove the ${STYLE_NAMES[tag]} style from`, words]);
      else steps.push(["Make", words, STYLE_NAMES[tag]]);
    }
  }
  return steps;
}

function linkStep(words: string, was?: string, is?: string): Step {
  if (is === undefined) return ["Remove the link from", words];
  return ["Link", words, was === undefined ? `to ${is}` : `to ${is} instead of ${was}`];
}

function embedSteps(old: Line[], fresh: Line[], { origins }: Alignment): Step[] {
  const placed = (lines: Line[]): { embed: Embed; line: Line }[] =>
    lines.flatMap((line) => line.embeds.map((embed) => ({ embed, line })));
  const left = placed(old);
  const steps = placed(fresh).flatMap(({ embed, line }): Step[] => {
    const index = left.findIndex(
      ({ embed: { tag, attributes } }) =>
        tag === embed.tag && attributes.src === embed.attributes.src,
    );
    const [was] = index < 0 ? [] : left.splice(index, 1);
    const width = widthOf(embed);
    if (!was) {
      const details = [placeOf(embed, line), width && `${width} wide`].filter(Boolean);
      return [["Add", embedName(embed, true), details.join(", ")]];
    }
    const hasMoved =
      origins.get(line) === was.line &&
      line.text === was.line.text &&
      placeOf(embed, line) !== placeOf(was.embed, was.line);
    const size = width ? `to ${width} wide` : "to its own size";
    return [
      ...(hasMoved ? [["Move", embedName(embed), placeOf(embed, line)] satisfies Step] : []),
      ...(width === widthOf(was.embed) ? [] : [["Resize", embedName(embed), size] satisfies Step]),
    ];
  });
  return [...steps, ...left.map(({ embed }): Step => ["Remove", embedName(embed)])];
}

function embedName({ tag, attributes }: Embed, isNew = false): string {
  const kind = embedKind(tag);
  if (attributes.alt) return `the ${kind} ${quoted(attributes.alt)}`;
  return `${!isNew ? "the" : /^[aeiou]/.test(kind) ? "an" : "a"} ${kind}`;
}

function placeOf({ at }: Embed, { text }: Line): string {
  const ahead = text.slice(0, at).trim().split(" ").slice(-3).join(" ");
  return ahead ? `after ${quoted(ahead)}` : text && `before ${quoted(text)}`;
}
