/** Makes a batch's edits in their files: each one proven, or else skipped with the reason. */
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf } from "../../common/errors";
import { groupBy } from "../../common/groupBy";
import type { SentEdit, StoredBatch, StoredReview } from "../../contract/stored/storedReview";
import type { EditWriter, WriterContext } from "../../documents/apply/editWriter";
import { literalEditWriter } from "../../documents/apply/literalText";
import { Skipped, TEXT_CHANGED, UNSUPPORTED } from "../../documents/apply/skipped";
import type { Landed } from "../../documents/check/compare";
import { hasPage, type SourceDocument } from "../../documents/document";
import { exactEditWriter } from "../../documents/formats/code/exactEdits";
import { formatOf } from "../../documents/formats/format";
import { pastedImages, type Token } from "../../documents/markup";
import { withImagePaths } from "../../feedback/editList";
import { pastedImageFile } from "../../system/store/pastedImages";
import { isInCode, sourceFileOf, type DocumentOf } from "../../targets/file/documents";
import { addAssets, assetPath, SourceFile } from "../../targets/file/sourceFile";
import type { Tracker } from "../places/tracker";
import { restoringOf, staysValid, withReverts } from "../reverting/reverts";
import { Checker } from "../rounds/checker";
import type { AppliedBatch } from "./reviewApi";

type Applied = Pick<AppliedBatch, "applied" | "skipped" | "files">;

const IS_BROKEN = "Its file is not valid now. Mend it, and run apply again.";
const WOULD_BREAK = "The file would not be valid with it. Make it by hand.";

interface Context {
  tracker: Tracker;
  review: StoredReview;
  documentOf: DocumentOf;
}

export async function applyBatch(
  batch: StoredBatch,
  context: Context,
  dryRun: boolean,
): Promise<Applied> {
  const reasons = new Map<string, string>();
  const inFile = new Set<string>();
  const files: Applied["files"] = [];
  const skip = (edits: SentEdit[], reason: string): void => {
    for (const { id } of edits) if (!reasons.has(id)) reasons.set(id, reason);
  };
  const { review, tracker, documentOf } = context;
  // Reverts go first, since the person's other edits were made on a page that showed them.
  const revertedOf = readingReverted(batch, context);
  for (const edit of batch.edits) {
    const landing = new Checker(review, tracker, edit.restore ? documentOf : revertedOf).landed(
      edit,
    );
    if (landing === "applied") inFile.add(edit.id);
    const reason = landing === "applied" ? "The file has it already." : obstacleTo(edit, landing);
    if (!edit.restore && !isInCode(edit) && revertedOf(edit)?.isPlainText) skip([edit], IS_BROKEN);
    if (reason) skip([edit], reason);
    if (edit.restore && !restoringOf(tracker, edit.restore, documentOf(edit))?.toRestore)
      skip([edit], TEXT_CHANGED);
  }

  for (const [path, edits] of groupBy(
    batch.edits.filter(({ id }) => !inFile.has(id)),
    sourceFileOf,
  )) {
    const first = edits.find(({ id }) => !reasons.has(id));
    const [document, reverted] = first ? [documentOf(first), revertedOf(first)] : [];
    try {
      if (!document || !reverted) throw new Skipped("Its file cannot be read.");
      const file = new SourceFile(path);
      const reverts = edits.filter(({ restore }) => restore);
      if (reverted.text === document.text) skip(reverts, WOULD_BREAK);
      const others = edits.filter(({ restore }) => !restore);
      const writer = writerFor(reverted, path, file, tracker, others);
      for (const group of groupBy(others, ({ id, change }) => change?.group ?? id).values()) {
        try {
          if (group.some(({ id }) => reasons.has(id)))
            throw new Skipped("It belongs with an edit that was skipped.");
          writer.add(group.map(withAssets));
        } catch (error) {
          if (!(error instanceof Skipped)) throw error;
          skip(group, error.message);
        }
      }
      const text = writer.text();
      if (text === document.text) throw new Skipped(UNSUPPORTED);
      if (!staysValid(document, text)) throw new Skipped(WOULD_BREAK);
      file.assertWritable();
      const isCurrent = file.text === document.text;
      const images = others.flatMap(imagesOf).filter((image) => text.includes(assetPath(image)));
      if (isCurrent && !dryRun) await addAssets(path, images);
      if (!isCurrent || !(dryRun || (await file.write(text))))
        throw new Skipped("The file changed meanwhile. Run apply again.");
      files.push({ path, before: document.text, after: text });
    } catch (error) {
      skip(edits, messageOf(error));
    }
  }
  const ids = batch.edits.map(({ id }) => id);
  return {
    applied: ids.filter((id) => !reasons.has(id)),
    skipped: ids.flatMap((id) => {
      const reason = reasons.get(id);
      return reason ? { id, reason, in_file: inFile.has(id) } : [];
    }),
    files,
  };
}

function imagesOf({ change }: SentEdit): string[] {
  return pastedImages(change?.after ?? []);
}

/** The edit with each pasted image at the address that it has once it is copied beside the file. */
function withAssets(edit: SentEdit): SentEdit {
  const { change, file } = edit;
  if (!change) return edit;
  const copies = (image: string): string[] => [
    pastedImageFile(image),
    join(dirname(file), assetPath(image)),
  ];
  if (imagesOf(edit).some((image) => !copies(image).some(existsSync)))
    throw new Skipped("Its pasted image is no longer stored. Ask the person for it.");
  const [before, after] = [change.before, change.after].map(
    (tokens) => withImagePaths({ after: tokens }, assetPath).after,
  ) as [Token[], Token[]];
  return { ...edit, change: { ...change, before, after } };
}

/** Reads each file as it will be with the batch's Reverts made. */
function readingReverted({ edits }: StoredBatch, { tracker, documentOf }: Context): DocumentOf {
  const read = new Map<string, SourceDocument | undefined>();
  return (written) => {
    const path = sourceFileOf(written);
    if (!read.has(path)) {
      const restores = edits.flatMap(({ file, restore }) => (file === path && restore) || []);
      const document = documentOf(written);
      read.set(path, document?.withText(withReverts(tracker, document, restores)));
    }
    return read.get(path);
  };
}

function obstacleTo(
  { origin, change, scripted, landed, restore }: SentEdit,
  landing?: Landed,
): string | undefined {
  if (landing === "reworded" || (landed && landing !== "not-applied")) return TEXT_CHANGED;
  if (restore) return undefined;
  if (!origin) return "It has no source range. Find it by its anchor or candidates.";
  if (scripted) return "A script makes this text. Change it where it comes from.";
  if (origin.precision === "exact" || change) return undefined;
  return "Its source range is not exact. Check the place, and make it by hand.";
}

function writerFor(
  document: SourceDocument,
  path: string,
  file: SourceFile,
  tracker: Tracker,
  edits: readonly SentEdit[],
): EditWriter {
  const context: WriterContext = {
    path,
    canEncode: (character) => file.canEncode(character),
    place(origin, { subject }) {
      const found = tracker.find({ origin, subject }, document, true);
      if (!found) throw new Skipped(TEXT_CHANGED);
      return { ...found.span, tag: origin?.tag };
    },
  };
  if (edits.some(({ exact }) => exact)) return exactEditWriter(document.text, context);
  if (!hasPage(document)) return literalEditWriter(document, context);
  const writer = formatOf(path)?.editWriter?.(document, context);
  if (!writer) throw new Skipped("Apply cannot write this kind of file. Make it by hand.");
  return writer;
}
