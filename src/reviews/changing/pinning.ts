/** Ties what a person picked on the page to the source, and keeps the snapshot that this needs. */
import { dirname, join } from "node:path";
import { isUrl } from "../../common/urls";
import type { EditChange } from "../../contract/edits";
import type { CommentText, StartComment } from "../../contract/panel/drafts";
import type { Pick } from "../../contract/places";
import type {
  Origin,
  Pin,
  SentEdit,
  StoredComment,
  StoredEdit,
  StoredReview,
} from "../../contract/stored/storedReview";
import { isRendered } from "../../documents/document";
import { tagAt } from "../../documents/locate";
import { pastedImages } from "../../documents/markup";
import { wordsIn } from "../../documents/shownLines";
import { slice } from "../../documents/spans";
import { applyEditChange, pinsOf, withImagePaths } from "../../feedback/editList";
import { wordingOf } from "../../feedback/wording";
import { pastedImageFile } from "../../system/store/pastedImages";
import type { Snapshots } from "../../system/store/reviewStore";
import { assetPath } from "../../targets/file/sourceFile";
import { sourceFileOf } from "../../targets/file/documents";
import { openComments } from "../batches";
import type { ReviewContext } from "../context";
import { editedDocument, editOrigin, originWithin } from "../places/editPlaces";
import { mergedEdit } from "../places/mergedEdit";
import { pickedSource } from "../places/pickedSource";
import { pinOf } from "../places/pinOf";
import { asSentRevert, revertPinOf } from "../reverting/reverts";
import { destinationNow } from "../views/editView";
import type { Findings } from "./locateChange";

/** Make a new one for each update of the stored review. */
export class Pinning {
  constructor(
    private readonly context: ReviewContext,
    private readonly review: StoredReview,
    private readonly snapshots: Snapshots,
    private readonly findings?: Findings,
  ) {
    for (const [revision, text] of findings?.snapshots ?? []) snapshots.set(revision, text);
  }

  comment(text: CommentText, { file, pick, follows }: StartComment): StoredComment {
    const followed = follows && pinOf(this.context, follows.id);
    if (followed) return { ...text, ...this.asItIsNow(followed) };
    const pin = this.pin(file, pick);
    const document = pin.origin && this.context.pages.recent(file, pin.origin.revision);
    for (const other of openComments(this.review)) {
      if (document && sourceFileOf(other) === file)
        other.origin = this.context.tracker.repinned(other, document);
    }
    return {
      ...text,
      file,
      subject: pin.subject,
      origin: pin.origin,
      ...this.findings?.located.get(text.id),
    };
  }

  edits(change: EditChange): void {
    const { review } = this;
    for (const [id, pick] of Object.entries(change.pins))
      // An edit is always in its page's own file.
      review.pins[id] ??= this.pin(change.file, { ...pick, framed: undefined });
    const put = change.put.filter(
      (edit) => edit.file === change.file && pinsOf(edit).every((pin) => review.pins[pin]),
    );
    review.edits = applyEditChange(review.edits, { put, drop: change.drop }, (edit, earlier) => ({
      ...edit,
      sentIn: null,
      inFile: false,
      // It stays a proposal until the person types in it or saves it.
      proposed:
        (change.passive?.includes(edit.id) && (change.proposes ?? earlier?.proposed)) || undefined,
      overtaken: earlier?.overtaken,
      found: this.findings?.located.get(edit.id) ?? earlier?.found,
    }));
  }

  sentEdit(edit: StoredEdit): SentEdit {
    const { id, file, to } = edit;
    const { landing } = this.context.saved.landing(edit);
    const saved = landing === "saved";
    const origin = editOrigin(this.context, edit);
    const disk = editedDocument(this.context, file);
    if (disk) this.snapshots.set(disk.revision, disk.text);
    const revert = revertPinOf(this.review, id);
    if (revert) return { ...asSentRevert(edit, revert), saved, origin };
    const { subject } = this.review.pins[pinsOf(edit)[0] ?? ""] as Pin;
    const { kind, before, after, html, structure } = wordingOf(
      withImagePaths(mergedEdit(this.context, edit), saved ? assetPath : pastedImageFile),
    );
    const attachments = pastedImages(edit.after).map((image) =>
      saved ? join(dirname(file), assetPath(image)) : pastedImageFile(image),
    );
    const neighbours = to ? { follows: to.follows, precedes: to.precedes } : undefined;
    return {
      id,
      file,
      subject,
      origin,
      candidates: edit.found?.candidates,
      kind,
      before,
      after,
      html,
      structure,
      saved,
      exact: edit.exact,
      attachments,
      neighbours,
      scripted:
        landing === "scripted" || (isUrl(file) && origin?.precision === "block") || undefined,
      change: disk && isRendered(disk) ? this.asMade(edit) : undefined,
    };
  }

  /** The place of an earlier item, with the text that stands there now. */
  private asItIsNow(pin: Pin): Omit<Pin, "hints" | "restore"> {
    const { file, subject, origin, candidates } = pin;
    const document = this.context.files.latestOf(pin);
    const found = this.context.tracker.find(pin, document, true);
    if (!origin || !document || !found || origin.edge) return { file, subject, origin, candidates };
    const { text, revision } = document;
    const quote = origin.raw ? slice(text, found.span) : wordsIn(document, found.span);
    this.snapshots.set(revision, text);
    return {
      file,
      subject: { ...subject, anchor: { ...subject.anchor, quote: quote || subject.anchor.quote } },
      origin: {
        ...origin,
        ...{ revision, start: found.span.start, end: found.span.end },
        tag: origin.tag && (tagAt(document, found.placement) ?? origin.tag),
      },
    };
  }

  private asMade(edit: StoredEdit): SentEdit["change"] {
    const { group, from, to, before, after, adrift } = edit;
    const originOf = (pin: string): Origin | null => this.review.pins[pin]?.origin ?? null;
    const replaced = from === null ? null : originOf(from);
    const now = destinationNow(this.context, edit);
    const { revision = "" } = editedDocument(this.context, edit.file) ?? {};
    const beside: Origin | null = now?.isSubstitute
      ? { revision, start: now.span.start, end: now.span.end, tag: now.tag, precision: "exact" }
      : to && originOf(to.pin);
    if (adrift || (from !== null && !replaced) || (to && !beside)) return undefined;
    const place = to && beside && { origin: beside, side: now?.side ?? to.side, order: to.order };
    return { group, from: replaced, to: place, before, after };
  }

  /**
   * If the revision that was on screen is no longer kept, the pin has no origin, only its quote.
   */
  private pin(file: string, pick: Pick): Pin {
    const edit = this.review.edits.find(({ id }) => id === pick.insideEdit);
    const { document, origin } = edit
      ? {
          document: editedDocument(this.context, file),
          origin: originWithin(this.context, edit, pick.subject.anchor),
        }
      : pickedSource(this.context, file, pick);
    if (document) this.snapshots.set(document.revision, document.text);
    return { file, subject: pick.subject, origin: origin ?? null, hints: pick.hints };
  }
}
