import type { Wording } from "../../contract/edits";
import type { MissedEdit, Verdict } from "../../contract/panel/rounds";
import type { Span } from "../../contract/places";
import type {
  Restore,
  SentEdit,
  StoredBatch,
  StoredReview,
} from "../../contract/stored/storedReview";
import { checkEdit } from "../../documents/check/checkEdit";
import { sentencesOf, type Checked, type Landed } from "../../documents/check/compare";
import type { SourceDocument } from "../../documents/document";
import { findQuote } from "../../documents/locate";
import { reachOf } from "../../documents/matching/tree/blocks";
import { overlap, pointAt } from "../../documents/spans";
import { isMissed } from "../../feedback/verdicts";
import { stepsOf } from "../../feedback/editSummary";
import { wordingOf } from "../../feedback/wording";
import type { Snapshots } from "../../system/store/reviewStore";
import { sourceFileOf, type DocumentOf } from "../../targets/file/documents";
import { roundsSent, unsentEdits } from "../batches";
import type { Tracker } from "../places/tracker";
import { restoringOf } from "../reverting/reverts";
import { isWritten } from "./routes";
import { structureOfSent } from "./sentStructure";

export interface Judged {
  verdict: Verdict;
  place?: Span;
  instead?: Checked["instead"];
  isMisshapen?: boolean;
}

const checks = new WeakMap<SourceDocument, Map<string, Checked | undefined>>();

/** Says what became of sent edits. A verdict is worked out from the files each time, never kept. */
export class Checker {
  constructor(
    private readonly review: StoredReview,
    private readonly tracker: Tracker,
    private readonly documentOf: DocumentOf,
  ) {}

  judge(edit: SentEdit, batch: StoredBatch): Judged {
    const { place, instead, landed, isMisshapen } = this.evidence(edit);
    if (landed === "applied")
      return { verdict: this.showsOnlyWords(edit) ? "unchecked" : landed, place };
    if (this.isSuperseded(edit, batch, { place, landed })) return { verdict: "superseded", place };
    // If the old wording is back, the edit was overwritten. If inserted text is gone, the person
    // may have asked for that.
    if ((landed !== "not-applied" || edit.kind === "inserted") && this.isCommentedOn(edit, batch))
      return { verdict: "commented", place };
    if (!landed) return { verdict: edit.landed && place ? "applied" : "unchecked", place };
    return { verdict: edit.landed || edit.saved ? "undone" : landed, place, instead, isMisshapen };
  }

  /** The file may have been overwritten since the edit was sent as saved. */
  isStillSaved(edit: SentEdit, batch: StoredBatch): boolean {
    return (
      edit.saved &&
      this.documentOf(edit) !== undefined &&
      !isMissed(this.judge(edit, batch).verdict)
    );
  }

  missed(): MissedEdit[] {
    return this.review.batches.flatMap((batch) =>
      batch.edits.flatMap((edit) => {
        if (edit.settled) return [];
        const { verdict, isMisshapen } = this.judge(edit, batch);
        if (!isMissed(verdict)) return [];
        const { id, before, after } = edit;
        const hasWords = isMisshapen ?? (before === after && verdict !== "reworded");
        const structure = stepsOf({ ...edit, structure: structureOfSent(edit) });
        return {
          id,
          batch_id: batch.id,
          verdict,
          file: sourceFileOf(edit),
          line: this.lineOf(edit, batch),
          after,
          ...(structure.length > 0 && { structure, hasWords }),
        };
      }),
    );
  }

  lineOf(edit: SentEdit, batch: StoredBatch): number | null {
    const document = this.documentOf(edit);
    const { instead, place, verdict } = this.judge(edit, batch);
    const made =
      verdict === "applied" && document && place && findQuote(document, place, edit.after, "");
    const span = instead ?? made;
    if (span && document) return this.tracker.rangeIn(document, span).line;
    return this.tracker.find(edit, document)?.range.line ?? null;
  }

  /**
   * Records which edits are in their files now. An edit that disappears later is then known as
   * lost, and not as never made.
   */
  recordLandings(snapshots: Snapshots, proven: readonly SentEdit[] = []): void {
    for (const edit of this.review.batches.flatMap((batch) => batch.edits)) {
      if (edit.landedAt || edit.saved) continue;
      const { landed, place } = this.evidence(edit);
      if (landed !== "applied" && !proven.includes(edit)) continue;
      const document = this.documentOf(edit);
      edit.landed = true;
      edit.closedIn ??= roundsSent(this.review);
      if (!document || !place || edit.restore) continue;
      snapshots.set(document.revision, document.text);
      edit.landedAt = {
        revision: document.revision,
        start: place.start,
        end: place.end,
        precision: "block",
      };
    }
  }

  /** What the file says of an edit, whatever the person has done since. */
  landed(edit: SentEdit): Landed | undefined {
    return this.evidence(edit).landed;
  }

  /** An app's code and the text of its page can prove words, but not a link or a nesting. */
  private showsOnlyWords(edit: SentEdit): boolean {
    if (edit.kind !== "edited" || !edit.structure) return false;
    return !isWritten(edit) || (this.documentOf(edit)?.isPlainText ?? false);
  }

  /**
   * If we saw the edit on the rendered page and the source has not changed since, trust that.
   * Otherwise search the source.
   */
  private evidence(edit: SentEdit): Partial<Checked> {
    const document = isWritten(edit) ? this.documentOf(edit) : undefined;
    const checked = document && this.check(edit, document);
    const isSeen = edit.seen && edit.seen.revision === (document?.revision ?? "");
    return isSeen ? { place: checked?.place, landed: edit.seen?.landed } : (checked ?? {});
  }

  private check(edit: SentEdit, now: SourceDocument): Checked | undefined {
    if (edit.restore) return this.checkRevert(edit, edit.restore, now);
    const { id, before, landedAt } = edit;
    const origin = landedAt ?? edit.origin;
    const saved = edit.saved || landedAt !== undefined;
    if (!origin) return undefined;
    if (origin.revision === now.revision)
      return { landed: saved ? "applied" : "not-applied", place: origin };
    const memo = checks.get(now) ?? new Map<string, Checked | undefined>();
    checks.set(now, memo);
    const key = JSON.stringify([id, origin, before]);
    if (!memo.has(key)) {
      const matching = this.tracker.matching(origin.revision, now);
      const batch = this.review.batches.find(({ edits }) => edits.includes(edit));
      const others = batch?.edits.filter(
        (other) => other !== edit && other.origin?.revision === origin.revision,
      );
      memo.set(
        key,
        matching && checkEdit({ ...edit, saved }, origin, matching, saved ? [] : others),
      );
    }
    return memo.get(key);
  }

  /** Once a Revert was made, only the return of the agent's text undoes it. */
  private checkRevert(edit: SentEdit, restore: Restore, now: SourceDocument): Checked | undefined {
    const state = restoringOf(this.tracker, restore, now)?.state;
    const place = this.tracker.find(edit, now)?.span ?? pointAt(0);
    if (!state) return undefined;
    if (state === "pending") return { landed: "not-applied", place };
    const wasMade = state === "restored" || edit.saved || edit.landed;
    return { landed: wasMade ? "applied" : "reworded", place };
  }

  /**
   * The edit was in the file once, and the person then commented on its block or section. So a
   * change to it was probably asked for.
   */
  private isCommentedOn(edit: SentEdit, batch: StoredBatch): boolean {
    const { batches } = this.review;
    const now = this.documentOf(edit);
    if (!now || !(edit.landed || edit.saved)) return false;
    const later = batches.slice(batches.indexOf(batch) + 1).flatMap(({ comments }) => comments);
    return later.some((comment) => {
      const { origin } = comment;
      const isHere = origin && sourceFileOf(comment) === sourceFileOf(edit);
      const then = isHere ? this.tracker.version(origin.revision, now) : undefined;
      const checked = then && this.check(edit, then);
      if (!origin || !then || checked?.landed !== "applied") return false;
      const reach = reachOf(then, origin);
      // The place of new text is the block that it was put beside.
      return edit.kind === "inserted"
        ? sentencesOf(edit.after).some((sentence) => findQuote(then, reach, sentence, ""))
        : overlap(checked.place, reach) > 0;
    });
  }

  /** The person has since changed the same words in the same place. */
  private isSuperseded(
    edit: SentEdit,
    batch: StoredBatch,
    { place, landed }: Partial<Checked>,
  ): boolean {
    const { batches } = this.review;
    const own = new Set([edit.before, edit.after].flatMap(sentencesOf));
    const shares = (text: string): boolean => sentencesOf(text).some((each) => own.has(each));
    const buildsOnIt = ({ before, after }: Pick<SentEdit, "before" | "after">): boolean =>
      shares(before || after) || (!before && edit.after !== "" && after.startsWith(edit.after));
    const isThere = (other: SentEdit): boolean => {
      const there = this.evidence(other).place;
      return !place || !there || overlap(place, there) > 0;
    };
    const later = batches.slice(batches.indexOf(batch) + 1).flatMap(({ edits }) => edits);
    const isSent = later.some(
      (other) =>
        other.id !== edit.id && other.file === edit.file && buildsOnIt(other) && isThere(other),
    );
    // Only in HTML does an edit reach the file before it is sent.
    const typed = edit.saved
      ? unsentEdits(this.review).filter(({ file }) => file === edit.file)
      : [];
    const now = this.documentOf(edit);
    const wasWrittenByUs = this.review.saves[edit.file]?.[0]?.written === now?.revision;
    // Someone may have overwritten both the edit and what was typed over it.
    const isInFile = ({ after }: Wording): boolean =>
      landed !== "not-applied" ||
      wasWrittenByUs ||
      after === "" ||
      (now && place && findQuote(now, place, after, "")) !== undefined;
    return isSent || typed.map(wordingOf).some((other) => buildsOnIt(other) && isInFile(other));
  }
}
