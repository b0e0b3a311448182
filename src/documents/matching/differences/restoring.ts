/** Takes a change back in a later version of its file, or says whether that has been done. */
import type { Span } from "../../../contract/places";
import { lengthOf, overlap, slice, trim } from "../../spans";
import { applySplices, inOrderApart, withResults, type Splice } from "../../splice/splice";
import { Matching } from "../matching";
import { differencesOf, type Difference } from "./differences";

/** How many characters on each side of a splice must be the same for it to be found by them. */
const CONTEXT = 80;

/** `changed` means that the place has neither the text to take out nor the text to put back. */
export type RestoreState = "pending" | "restored" | "changed";

/** Splices that were worked out for `then`, held against the version that there is `now`. */
export class Restoring {
  private readonly forward: Carrier;
  private inverse?: Carrier;

  constructor(
    private readonly matching: Matching,
    private readonly splices: readonly Splice[],
  ) {
    this.forward = new Carrier([matching.then.text, matching.now.text], splices, () => matching);
  }

  get state(): RestoreState {
    const { matching, forward } = this;
    if (matching.then.text === matching.now.text) return "pending";
    const { backward } = this;
    const [isPending, isRestored] = [forward, backward].map(
      ({ untouched }) => untouched !== undefined,
    );
    if (isPending !== isRestored) return isPending ? "pending" : "restored";
    // Something has changed close by, so the matching has to say which text is there.
    if (forward.findsText === true) return "pending";
    if (backward.findsText === true) return "restored";
    if (forward.findsText === undefined) return backward.isAllGone ? "pending" : "changed";
    return backward.findsText === undefined && forward.isAllGone ? "restored" : "changed";
  }

  /** A quick answer for long lists, which unlike `state` never has to match a third version. */
  get likelyState(): RestoreState {
    if (this.forward.untouched) return "pending";
    if (this.backward.untouched) return "restored";
    return this.forward.findsText === false ? "changed" : "pending";
  }

  /** The splices of the new version that restore the text, unless that cannot or need not be done. */
  get toRestore(): Splice[] | undefined {
    return this.state === "pending" ? this.forward.carried() : undefined;
  }

  /** The splices of the new version that bring the change back. */
  get toUnrestore(): Splice[] | undefined {
    return this.state === "restored" ? this.backward.carried() : undefined;
  }

  private get backward(): Carrier {
    const { then, now } = this.matching;
    if (this.inverse) return this.inverse;
    const restored = applySplices(then.text, this.splices);
    const inverse = withResults(this.splices).map(([splice, span]) => ({
      ...span,
      text: slice(then.text, splice),
    }));
    const match = (): Matching => new Matching(then.withText(restored), now);
    // Beside its twin, an added block has the same surroundings whether or not it is taken out.
    const isBesideTwin = new Carrier([restored, then.text], inverse, match).untouched !== undefined;
    const context = CONTEXT + (isBesideTwin ? Math.abs(then.text.length - restored.length) : 0);
    return (this.inverse = new Carrier([restored, now.text], inverse, match, context));
  }
}

/** Carries splices from the old version of a matching to the new one. */
class Carrier {
  /** The text that the splices take out, without white space unless that is all there is. */
  private readonly removed: Span[];
  private found?: Difference[];

  /** `match` is slow, and is called only if the text around a splice has changed. */
  constructor(
    private readonly texts: [then: string, now: string],
    private readonly splices: readonly Splice[],
    private readonly match: () => Matching,
    private readonly context = CONTEXT,
  ) {
    const nonEmpty = (spans: readonly Span[]): Span[] => spans.filter((each) => lengthOf(each) > 0);
    const words = nonEmpty(splices.map((splice) => trim(texts[0], splice)));
    const isOnlySpacing = words.length === 0 && splices.every(({ text }) => !text.trim());
    this.removed = isOnlySpacing ? nonEmpty(splices) : words;
  }

  /** The splices in the new text, if each stands there once with the same text around it. */
  get untouched(): Splice[] | undefined {
    const { context } = this;
    const [then, now] = this.texts;
    if (then === now) return [...this.splices];
    const carried = this.splices.flatMap(({ start, end, text }) => {
      const from = Math.max(0, start - context);
      const around = then.slice(from, end + context);
      const isOnce = (whole: string): boolean =>
        whole.indexOf(around) === whole.lastIndexOf(around);
      const shift = now.indexOf(around) - from;
      // With no text on one side, nothing would show what was put in there.
      const [ahead, behind] = [then.slice(from, start), then.slice(end, end + context)];
      const keepsEnds =
        (/\S/.test(ahead) || now.startsWith(around)) && (/\S/.test(behind) || now.endsWith(around));
      const isFound = now.includes(around) && keepsEnds && isOnce(then) && isOnce(now);
      return isFound ? { start: start + shift, end: end + shift, text } : [];
    });
    return carried.length === this.splices.length ? inOrderApart(carried) : undefined;
  }

  /** Whether all the text to take out is still there. Undefined for splices that only insert. */
  get findsText(): boolean | undefined {
    if (this.removed.length === 0) return undefined;
    return !this.removed.some((span) => this.differences.some(({ old }) => overlap(old, span) > 0));
  }

  /** Whether that text was deleted, and not just reworded. */
  get isAllGone(): boolean {
    return this.removed.every((span) =>
      this.differences.every(
        ({ old, fresh, kind }) => overlap(old, span) === 0 || kind === "format" || !lengthOf(fresh),
      ),
    );
  }

  carried(): Splice[] | undefined {
    const {
      untouched,
      texts: [then, now],
    } = this;
    if (untouched) return untouched;
    const olds = this.differences.map(({ old }) => old);
    const freshes = this.differences.map(({ fresh }) => fresh).sort((a, b) => a.start - b.start);
    const carried = this.splices.flatMap((splice) => {
      if (olds.some(({ start, end }) => start < splice.start && splice.start < end)) return [];
      // Without its differences, each version is the same text. Find the offset in that one first.
      const ahead = olds.filter(({ end }) => end <= splice.start);
      let start = splice.start - ahead.reduce((sum, old) => sum + lengthOf(old), 0);
      for (const fresh of freshes) if (fresh.start <= start) start += lengthOf(fresh);
      const moved = { start, end: start + lengthOf(splice), text: splice.text };
      return slice(now, moved) === slice(then, splice) ? moved : [];
    });
    return carried.length === this.splices.length ? carried : undefined;
  }

  private get differences(): Difference[] {
    const isMove =
      this.splices.some((each) => lengthOf(each) === 0) && this.splices.some(({ text }) => !text);
    return (this.found ??= differencesOf(this.match(), isMove ? this.removed : []).filter(
      ({ isInMove }) => !isInMove,
    ));
  }
}
