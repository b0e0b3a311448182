/**
 * Turns edits into splices of an HTML file. The result is parsed again, and an edit is refused
 * unless the file then shows exactly what the person made.
 */
import type { Edit } from "../../contract/edits";
import type { Landing } from "../../contract/panel/landings";
import type { Span } from "../../contract/places";
import type { EditSplice, Origin } from "../../contract/stored/storedReview";
import type { SourceDocument } from "../document";
import { isBlock, lookAlike, tokensOf, unitsOf, type Unit } from "../markup";
import { merge } from "../matching/merging/merge";
import { slice } from "../spans";
import { asSplice } from "./sites";
import { parsesAsExpected, Rank, inOrder, type Plan, type Located } from "./proof";
import type { SourceToken } from "./sourceTokens";
import { applySplices, type Splice } from "./splice";
import { SpliceWriter, Unprovable, type FileStyle } from "./spliceWriter";
import { stretchesOf } from "./stretches";

export interface Projection {
  splices: EditSplice[];
  /** The edits that could not be turned into splices, and why. */
  refused: Map<string, Landing>;
}

/** The place in the source that an edit is tied to (its "pin"), then and now. */
export interface PinnedSource {
  origin: Origin;
  /** The revision that the page was showing. */
  then: SourceDocument | undefined;
  /** Where that place is in the text that will be changed. */
  now: Span | undefined;
}

export interface ProjectionContext {
  /** Null for a place that a script made. */
  pin(id: string): PinnedSource | null;
  /** The block that a new or moved block goes beside. Null if a script made it. */
  destination(edit: Edit): (Omit<PinnedSource, "then"> & { side: "before" | "after" }) | null;
  /** Whether the program that last changed the file had seen this edit. */
  isAgreed(edit: Edit): boolean;
  style: FileStyle;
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
  if (accepted.length > 0 && !parsesAsExpected(base, accepted)) {
    accepted = [];
    for (const [group, more] of plans) {
      if (parsesAsExpected(base, [...accepted, ...more])) accepted.push(...more);
      else refuse(group, "unprovable");
    }
  }
  return { splices: inOrder(accepted.flatMap((each) => each.splices)).map(asSplice), refused };
}

/** Identifies where an edit puts its block, so that a change of destination can be noticed. */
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
    const { at, span, source } = locate(pin, base);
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
    result.expected.push({ ...at, units: edit.to ? [] : units, rank: Rank.Next, order: 0 });
  }

  if (edit.to && units.length > 0) {
    const destination = context.destination(edit);
    const { at, span } = locate(destination, base);
    const { order } = edit.to;
    const side = destination?.side;
    const lead = writer.leadOf(span.start);
    const [offset, rank] =
      side === "after" ? [span.end, Rank.After] : [span.start - lead.length, Rank.Before];
    const text = lead + (carried ?? writer.write(units, [], lead));
    addSplice({ start: offset, end: offset, text }, rank, order);
    result.expected.push({ ...at, units, rank, order });
  }
  return result;
}

function locate(
  pin: Omit<PinnedSource, "then"> | null,
  document: SourceDocument,
): { at: Located; span: Span; source: Unit<SourceToken>[] } {
  if (!pin) throw new Refusal("scripted");
  if (!pin.now) throw new Refusal("stale");
  if (pin.origin.precision !== "exact") throw new Refusal("unprovable");
  const place = { start: pin.now.start, end: pin.now.end, tag: pin.origin.tag };
  const { stretch, own = [] } = stretchesOf(document).find(place) ?? {};
  const [first, last] = [own[0], own.at(-1)];
  if (!stretch || !first || !last) throw new Refusal("unprovable");
  const span = { start: first.span.start, end: last.span.end };
  return { at: { place, stretch }, span, source: unitsOf(own) };
}

/**
 * Merges an edit twice: onto the source that the page was showing, then onto the present source.
 */
function rebase(edit: Edit, pin: PinnedSource, now: readonly Unit[], agreed: boolean): Unit[] {
  // The page can be newer than its revision, if it shows a sent edit that is now in the file.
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
