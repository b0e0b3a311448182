/** The acknowledged batches as a person sees them: each item, and what else changed meanwhile. */
import { titleOf } from "../../common/urls";
import type { PastComment, PastEdit, RoundView, UnaskedView } from "../../contract/panel/rounds";
import type {
  SentComment,
  SentEdit,
  SentItem,
  StoredBatch,
} from "../../contract/stored/storedReview";
import { wordsIn } from "../../documents/shownLines";
import { slice } from "../../documents/spans";
import { isMissed } from "../../feedback/verdicts";
import { shortened } from "../../feedback/words";
import { sourceFileOf } from "../../targets/file/documents";
import type { Account, Unasked } from "../account/accounts";
import { wordsOf } from "../account/pieces";
import { carriedOn, isAccepted, isDone, isQuestion, standingTest } from "../account/standing";
import { pendingBatches, roundOf } from "../batches";
import type { ReviewContext } from "../context";
import { pinOfUnasked } from "../places/pinOf";
import { restoringOf, revertIdOf } from "../reverting/reverts";
import { Checker } from "./checker";
import { outcomeOf } from "./outcomes";
import { nameOf } from "./roundFiles";
import { structureOfSent } from "./sentStructure";

const MAX_QUOTE = 400;
const MAX_CHANGE = 4000;
const MAX_CHANGES_OF_ITEM = 20;

/** Newest first. */
export function roundsView(context: ReviewContext): RoundView[] {
  const over = context.review.batches.filter((batch) => batch.acknowledgedAt).reverse();
  const [newest] = over;
  if (!newest) return [];
  const latest = over.filter(({ acknowledgedAt }) => (acknowledgedAt ?? "") >= newest.sentAt);
  const viewer = new RoundViewer(context, latest);
  return over.map((batch) => viewer.round(batch));
}

class RoundViewer {
  private readonly account: Account;
  private readonly checker: Checker;
  private readonly stands: (change: Unasked) => boolean;

  constructor(
    private readonly context: ReviewContext,
    private readonly latest: readonly StoredBatch[],
  ) {
    const { review, accounts, tracker, files, saved } = context;
    this.account = accounts.of(review);
    this.stands = standingTest(review, this.account, {
      tracker,
      baseOf: (file) => saved.diskBase(file),
    });
    this.checker = new Checker(review, tracker, (written) => files.documentOf(written));
  }

  round(batch: StoredBatch): RoundView {
    const { review } = this.context;
    const { id, sentAt, note, images, acknowledgedAt } = batch;
    const isLatest = this.latest.includes(batch);
    // The agent may have done its work on this batch after the next ones were sent.
    const overlapping = pendingBatches(review).filter(
      (other) => batch === this.latest[0] && other.sentAt <= (acknowledgedAt ?? ""),
    );
    const changes = (isLatest || batch.bases ? [batch, ...overlapping] : [])
      .flatMap((each) => this.account.unasked.get(each) ?? [])
      .filter((change) => (isLatest || !isAccepted(review, change)) && this.stands(change));
    return {
      ...{ id, round: roundOf(review, batch), sentAt, note, images, isLatest },
      comments: batch.comments.map((comment) => this.comment(comment, batch)),
      edits: batch.edits.map((edit) => this.edit(edit, batch)),
      unasked: changes.map((change) => this.unasked(change)),
    };
  }

  private comment(comment: SentComment, batch: StoredBatch): PastComment {
    const { review, files, tracker } = this.context;
    const { feedback, images, subject, origin, reply } = comment;
    const document = files.documentOf(comment);
    const found = tracker.find(comment, document);
    const now =
      found &&
      document &&
      (origin?.raw ? slice(document.text, found.span) : wordsIn(document, found.span));
    const outcome = outcomeOf(this.context, comment, batch);
    // Text with no source can be judged only by the page.
    const done =
      isDone(comment, batch, this.account, this.checker) || (!origin && outcome === "changed");
    const asked = (this.account.asked.get(comment) ?? []).slice(0, MAX_CHANGES_OF_ITEM);
    const standing = isQuestion(comment) ? reply?.text && "answered" : done && "done";
    return {
      ...this.item(comment, batch, standing || "not-done"),
      ...{ feedback, images, outcome, isQuestion: isQuestion(comment) },
      line: found?.range.line ?? null,
      notebookCell: found?.notebookCell?.number,
      then: subject.wholeFile ? "The whole file" : shortened(subject.anchor.quote, MAX_QUOTE),
      now:
        outcome === "changed" && found?.state === "changed" && now
          ? shortened(now, MAX_QUOTE)
          : null,
      changes: [
        ...asked.map(({ file, words }) => ({
          before: shortened(words.before, MAX_CHANGE),
          after: shortened(words.after, MAX_CHANGE),
          name: file === sourceFileOf(comment) ? undefined : nameOf(file, review),
        })),
        ...(reply?.written ?? []).map((file) => ({
          before: "",
          after: "",
          name: nameOf(file, review),
        })),
      ],
    };
  }

  private edit(edit: SentEdit, batch: StoredBatch): PastEdit {
    const { tracker, files } = this.context;
    const { kind, before, after, html, neighbours } = edit;
    const { verdict, instead, isMisshapen } = this.checker.judge(edit, batch);
    const isOpen = isMissed(verdict) || verdict === "unchecked";
    const item = this.item(edit, batch, isOpen ? "not-done" : "done");
    return {
      ...{ ...item, kind, before, after, html, verdict, instead: instead?.text },
      ...{ structure: structureOfSent(edit), neighbours, isMisshapen },
      inSummary: item.inSummary || (isMissed(verdict) && !item.settled),
      line: this.checker.lineOf(edit, batch),
      notebookCell: tracker.find(edit, files.documentOf(edit))?.notebookCell?.number,
    };
  }

  private item(
    item: SentItem,
    batch: StoredBatch,
    standing: PastEdit["standing"],
  ): Pick<
    PastEdit,
    "id" | "file" | "sourceName" | "subject" | "standing" | "inSummary" | "settled" | "reply"
  > {
    const { id, file, origin, subject, reply } = item;
    const settled = item.settled ?? carriedOn(this.context.review, item, batch);
    const madeIn = this.account.asked.get(item)?.map((change) => change.madeIn) ?? [];
    const isRecent = [batch, ...(settled === "followed" ? [] : madeIn)].some((each) =>
      this.latest.includes(each),
    );
    // Version 0.1 had no way to resolve a comment, so its old rounds are taken as over.
    const isOpen = standing === "not-done" && !settled && batch.bases !== undefined;
    return {
      ...{ id, file, subject, reply, standing, settled, inSummary: isRecent || isOpen },
      sourceName: origin?.file && titleOf(origin.file),
    };
  }

  private unasked(change: Unasked): UnaskedView {
    const { review, tracker, saved, files } = this.context;
    const { id, file, revision, undo: splices, pieces, whole } = change;
    const [piece] = pieces;
    const pin = pinOfUnasked(this.context, change);
    const found = pin && tracker.find(pin, files.documentOf(pin));
    const restoring = piece && restoringOf(tracker, { revision, splices }, saved.diskBase(file));
    const isReverted = review.edits.some((edit) => edit.id === revertIdOf(id));
    return {
      ...{ id, file, kind: whole ?? piece?.kind ?? "content", places: pieces.length },
      line: found?.range.line ?? null,
      notebookCell: found?.notebookCell?.number,
      before: shortened(wordsOf(change, "before"), MAX_CHANGE),
      after: shortened(wordsOf(change, "after"), MAX_CHANGE),
      // Reverting all of a new file would leave it there, empty.
      canRevert: restoring?.likelyState === "pending" && !change.isNewFile,
      revertId: isReverted ? revertIdOf(id) : undefined,
      settled: isReverted ? "reverted" : isAccepted(review, change) ? "accepted" : undefined,
    };
  }
}
