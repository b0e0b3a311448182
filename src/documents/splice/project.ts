/** Works out the file that shows a set of edits, and proves it by parsing the result. */
import type { Edit } from "../../contract/edits";
import type { Landing } from "../../contract/panel/landings";
import { isBlock, lookAlike, tokensOf, unitsOf, type Token, type Unit } from "../markup";
import { merge } from "../matching/merging/merge";
import type { Span } from "../../contract/places";
import type { EditSplice, Origin } from "../../contract/stored/storedReview";
import type { SourceDocument } from "../document";
import { slice } from "../spans";
import { asSplice } from "./sites";
import { elementAt, lineAt, sourceTokens, tokensIn, type SourceToken } from "./sourceTokens";
import { applySplices, type Splice } from "./splice";
import { SpliceWriter, Unprovable, type FileStyle } from "./spliceWriter";

export interface Projection {
  splices: EditSplice[];
  /** The edits that have no splices, and why. */
  refused: Map<string, Landing>;
}

export interface PinnedSource {
  origin: Origin;
  /** The revision that the page was showing. */
  then: SourceDocument | undefined;
  /** Where that is in the text to be changed. */
  now: Span | undefined;
}

export interface ProjectionContext {
  /** Null for a place that a script made. */
  pin(id: string): PinnedSource | null;
  /** What a new or moved block stands beside now. Null when a script made that. */
  destination(edit: Edit): (Omit<PinnedSource, "then"> & { side: "before" | "after" }) | null;
  /** Whoever changed the file last had this edit before them. */
  isAgreed(edit: Edit): boolean;
  style: FileStyle;
}

/** At one offset: the end of an element, what follows it, what precedes the next, and its start. */
enum Rank {
  Inside,
  After,
  Before,
  Next,
}

type Ranked<Item> = Item & { rank: Rank; order: number };

interface Plan {
  splices: Ranked<EditSplice>[];
  /** The same change, to the list of tokens: what the result must parse to. */
  expected: Ranked<Span & { units: readonly Unit[] }>[];
}

class Refusal extends Error {
  constructor(readonly landing: Landing) {
    super(landing);
  }
}

export function project(
  base: SourceDocument,
  edits: readonly Edit[],
  context: ProjectionContext,
): Projection {
  const writer = new SpliceWriter(base.text, context.style);
  const refused = new Map<string, Landing>();
  const refuse = (group: string, landing: Landing): void => {
    for (const edit of edits) if (edit.group === group) refused.set(edit.id, landing);
  };

  const plans = new Map<string, Plan[]>();
  for (const group of new Set(edits.map((edit) => edit.group))) {
    try {
      plans.set(
        group,
        edits
          .filter((edit) => edit.group === group)
          .map((edit) => plan(edit, base, context, writer)),
      );
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof Unprovable)) throw error;
      refuse(group, error instanceof Refusal ? error.landing : "unprovable");
    }
  }

  let accepted = [...plans.values()].flat();
  if (accepted.length > 0 && !isProven(base, accepted)) {
    accepted = [];
    for (const [group, more] of plans) {
      if (isProven(base, [...accepted, ...more])) accepted.push(...more);
      else refuse(group, "unprovable");
    }
  }
  return { splices: inOrder(accepted.flatMap((each) => each.splices)).map(asSplice), refused };
}

/** Tells an edit's destination from any that it had before. */
export function destinationKey({ to }: Edit): string | undefined {
  return to ? `${to.side} ${to.pin}` : undefined;
}

function plan(
  edit: Edit,
  base: SourceDocument,
  context: ProjectionContext,
  writer: SpliceWriter,
): Plan {
  const result: Plan = { splices: [], expected: [] };
  const addSplice = (splice: Splice, rank: Rank, order = 0): number =>
    result.splices.push({
      ...splice,
      edit: edit.id,
      group: edit.group,
      beside: destinationKey(edit),
      rank,
      order,
    });
  let units: readonly Unit[] = unitsOf(edit.after);
  let carried: string | undefined;

  if (edit.from !== null) {
    const pin = context.pin(edit.from);
    const { indices, span, source } = locate(pin, base);
    units = rebase(edit, pin as PinnedSource, source, context.isAgreed(edit));
    const lead = isBlock(source[0]?.token) ? writer.leadOf(span.start) : "";
    const splices = units.length > 0 ? writer.splices(source, units, lead) : [];
    if (edit.to || units.length === 0) {
      const shifted = splices.map(({ start, end, text }) => ({
        start: start - span.start,
        end: end - span.start,
        text,
      }));
      carried = applySplices(slice(base.text, span), shifted);
      addSplice({ start: span.start - lead.length, end: span.end, text: "" }, Rank.Next);
    } else {
      for (const splice of splices)
        addSplice(splice, splice.start === span.end ? Rank.Inside : Rank.Next);
    }
    result.expected.push({ ...indices, units: edit.to ? [] : units, rank: Rank.Next, order: 0 });
  }

  if (edit.to && units.length > 0) {
    const destination = context.destination(edit);
    const { indices, span } = locate(destination, base);
    const { order } = edit.to;
    const side = destination?.side;
    const lead = writer.leadOf(span.start);
    const [offset, index, rank] =
      side === "after"
        ? [span.end, indices.end, Rank.After]
        : [span.start - lead.length, indices.start, Rank.Before];
    const text = lead + (carried ?? writer.write(units, [], lead));
    addSplice({ start: offset, end: offset, text }, rank, order);
    result.expected.push({ start: index, end: index, units, rank, order });
  }
  return result;
}

function locate(
  pin: Omit<PinnedSource, "then"> | null,
  document: SourceDocument,
): { indices: Span; span: Span; source: Unit<SourceToken>[] } {
  if (!pin) throw new Refusal("scripted");
  if (!pin.now) throw new Refusal("stale");
  if (pin.origin.precision !== "exact") throw new Refusal("unprovable");
  const tokens = tokensIn(document);
  const indices = (pin.origin.tag === undefined ? lineAt : elementAt)(tokens, pin.now.start);
  const own = indices ? tokens.slice(indices.start, indices.end) : [];
  const [first, last] = [own[0], own.at(-1)];
  if (!indices || !first || !last) throw new Refusal("unprovable");
  return { indices, span: { start: first.span.start, end: last.span.end }, source: unitsOf(own) };
}

/** Takes an edit from the screen to the source that was on screen, and from there to the present. */
function rebase(edit: Edit, pin: PinnedSource, now: readonly Unit[], agreed: boolean): Unit[] {
  // The screen may be ahead of its revision, by an edit that was sent and is in the file now.
  const isCurrent = lookAlike(edit.before, tokensOf(now));
  if (!isCurrent && !pin.then) throw new Refusal("stale");
  const then = isCurrent || !pin.then ? now : locate({ ...pin, now: pin.origin }, pin.then).source;
  const edited = merge(unitsOf(edit.before), unitsOf(edit.after), then, { wholeTexts: true });
  if (!edited) throw new Refusal("scripted");
  const merged = merge(
    then,
    edited.map((unit) => ({ ...unit })),
    now,
    { agreed },
  );
  if (!merged) throw new Refusal("stale");
  return merged;
}

function inOrder<Item extends Ranked<Span>>(items: Item[]): Item[] {
  return items.sort(
    (a, b) => a.start - b.start || a.rank - b.rank || a.order - b.order || a.end - b.end,
  );
}

function isProven(base: SourceDocument, plans: readonly Plan[]): boolean {
  const splices = inOrder(plans.flatMap((each) => each.splices));
  const changes = inOrder(plans.flatMap((each) => each.expected));
  const overlaps = (spans: Span[]): boolean =>
    spans.some((span, index) => span.start < (spans[index - 1]?.end ?? 0));
  if (overlaps(splices) || overlaps(changes)) return false;

  const tokens = tokensIn(base);
  const asUnits = (part: Token[]): Unit[] =>
    part.map((token) => ({ key: "", token, text: "text" in token ? token.text : "", offset: 0 }));
  let copied = 0;
  const expected = changes.flatMap(({ start, end, units }) => {
    const kept = tokens.slice(copied, start);
    copied = end;
    return [...asUnits(kept), ...units];
  });
  const wanted = tokensOf([...expected, ...asUnits(tokens.slice(copied))]);
  return lookAlike(wanted, sourceTokens(applySplices(base.text, splices)));
}
