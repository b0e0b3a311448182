/** Proves that a file with some splices parses to its old tree with exactly the person's edits. */
import type { Span } from "../../contract/places";
import type { EditSplice } from "../../contract/stored/storedReview";
import type { SourceDocument } from "../document";
import { lookAlike, tokensOf, type Token, type Unit } from "../markup";
import { contains, hullOf, pointAt } from "../spans";
import { spliced } from "./sites";
import { sourceTokens, type SourceToken } from "./sourceTokens";
import { indicesOf, leadAfter, stretchesOf, type Place, type Stretch } from "./stretches";

/**
 * The order of splices at the same offset: at the end of an element, after it, before the next
 * element, and at the start of that one.
 */
export enum Rank {
  Inside,
  After,
  Before,
  Next,
}

type Ranked<Item> = Item & { rank: Rank; order: number };

export interface Located {
  place: Place;
  stretch: Stretch;
}

/** These units replace the tokens of a place, or with the rank Before or After, go beside them. */
type Expected = Ranked<Located & { units: readonly Unit[] }>;

export interface Plan {
  splices: Ranked<EditSplice>[];
  /** The same change made to the list of tokens. The new file must parse to this. */
  expected: Expected[];
}

export function inOrder<Item extends Ranked<Span>>(items: Item[]): Item[] {
  return items.sort(
    (a, b) => a.start - b.start || a.rank - b.rank || a.order - b.order || a.end - b.end,
  );
}

/**
 * Only the stretches with a splice are parsed. Each must leave the parser as it did before, and so
 * the rest of the file is parsed as it was.
 */
export function parsesAsExpected(base: SourceDocument, plans: readonly Plan[]): boolean {
  const splices = inOrder(plans.flatMap((each) => each.splices));
  const expected = plans.flatMap((each) => each.expected);
  const stretches = joined(expected.map(({ stretch }) => stretch));
  const isCovered = (splice: Span): boolean => stretches.some((each) => contains(each, splice));
  if (overlaps(splices) || !splices.every(isCovered)) return false;
  return stretches.every((stretch) => {
    const own = splices.filter((splice) => contains(stretch, splice));
    const html = stretch.lead + spliced(base.text, stretch, own);
    const wanted = changed(
      stretchesOf(base).tokensOf(stretch),
      expected.filter((each) => contains(stretch, each.stretch)),
    );
    const { nextLead } = stretch;
    if (nextLead !== undefined && leadAfter(html) !== nextLead) return false;
    return wanted !== undefined && lookAlike(wanted, sourceTokens(html));
  });
}

/** Stretches that touch or overlap become one. */
function joined(stretches: readonly Stretch[]): Stretch[] {
  const apart: Stretch[] = [];
  for (const next of stretches.toSorted((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (!last || last.end < next.start) apart.push({ ...next });
    else if (last.end <= next.end)
      Object.assign(last, hullOf([last, next]), { nextLead: next.nextLead });
  }
  return apart;
}

function changed(tokens: SourceToken[], expected: readonly Expected[]): Token[] | undefined {
  const changes = inOrder(
    expected.flatMap((change) => {
      const indices = indicesOf(change.place, tokens);
      if (!indices) return [];
      if (change.rank === Rank.Before) return { ...change, ...pointAt(indices.start) };
      return { ...change, ...(change.rank === Rank.After ? pointAt(indices.end) : indices) };
    }),
  );
  if (changes.length < expected.length || overlaps(changes)) return undefined;
  const asUnits = (part: Token[]): Unit[] =>
    part.map((token) => ({ key: "", token, text: "text" in token ? token.text : "", offset: 0 }));
  let copied = 0;
  const units = changes.flatMap(({ start, end, units: added }) => {
    const kept = tokens.slice(copied, start);
    copied = end;
    return [...asUnits(kept), ...added];
  });
  return tokensOf([...units, ...asUnits(tokens.slice(copied))]);
}

function overlaps(spans: readonly Span[]): boolean {
  return spans.some((span, index) => span.start < (spans[index - 1]?.end ?? 0));
}
