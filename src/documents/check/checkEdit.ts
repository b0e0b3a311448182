/**
 * Checks whether the agent made an edit that the person sent: "applied", "reworded" or
 * "not-applied". It compares the words, the structure and the formatting that the file shows,
 * and not its markup, so line wrapping and list markers do not matter.
 *
 * Four texts are involved. `before` and `after` are the person's edit. `then` is the file when the
 * edit was sent, and `now` is the file at present.
 */
import type { Span } from "../../contract/places";
import type { SentEdit } from "../../contract/stored/storedReview";
import type { SourceDocument } from "../document";
import { checkExactEdit } from "../formats/code/exactEdits";
import { findInCode } from "../formats/code/findInCode";
import { isIdentical, type Matching } from "../matching/matching";
import type { Versions } from "../matching/tree/items";
import { shownLines, sourceSpan, type ShownLine } from "../shownLines";
import { slice, pointAt } from "../spans";
import { fragmentTokens } from "../splice/sourceTokens";
import { compare, compareLists, likeness, sentencesIn, sentencesOf } from "./compare";
import type { Checked, Landed } from "./compare";
import { compareFormatting, tokensAround } from "./formatting";
import { checkMove, isInsertedInPlace } from "./placement";
import { compareShapes, leavesEmptyItem } from "./shapes";

/**
 * Characters to include around an added or removed block, since an equal one may be right beside
 * it.
 */
const NEIGHBOURHOOD = 120;
/** Text at least this long counts as the person's wording wherever in the file it is found. */
const DISTINCTIVE_LENGTH = 15;
const MIN_LIKENESS = 0.4;

type Words = Pick<SentEdit, "before" | "after" | "saved">;

/** `others` are the batch's other edits of the same file, which the agent may have made too. */
export function checkEdit(
  edit: SentEdit,
  origin: Span,
  matching: Matching,
  others: SentEdit[] = [],
): Checked {
  const { then, now } = matching;
  if (edit.exact) return checkExactEdit(edit, origin, then.text, now.text);
  const reach = edit.kind === "edited" ? 0 : NEIGHBOURHOOD;
  const window = matching.around({ start: origin.start - reach, end: origin.end + reach });
  const place = placeOf(matching, origin);
  const written = { old: sourceIn(then, window.old), fresh: sourceIn(now, window.fresh) };
  // Two paragraphs that were joined have the same source, but as one block.
  const isUntouched =
    written.old === written.fresh && (now.isPlainText || window.old.length === window.fresh.length);
  const asSent = edit.saved ? "applied" : "not-applied";
  if (now.isPlainText) return { landed: isUntouched ? asSent : checkCode(edit, written), place };

  const [old, fresh] = [linesIn(then, window.old), linesIn(now, window.fresh)];
  const markup = edit.html && {
    before: fragmentTokens(edit.html.before),
    after: fragmentTokens(edit.html.after),
  };
  const formatting =
    markup &&
    compareFormatting({
      ...markup,
      then: tokensAround(then, window.old),
      now: tokensAround(now, window.fresh),
      saved: edit.saved,
    });
  if (edit.kind === "moved") {
    const moved = checkMove(edit, origin, matching, markup?.after ?? edit.change?.after);
    const isMisshapen = moved === "misplaced" || (moved === "applied" && !isMet(formatting));
    return isMisshapen ? { landed: "reworded", place, isMisshapen } : { landed: moved, place };
  }

  const instead = replacementText(edit, others, old, fresh);
  let words = checkWords(edit, old, fresh, instead?.isAlike ?? false);
  if (!isUntouched && !instead?.isAlike) words = checkWholeFile(edit, others, matching, words);
  const shapes =
    markup && compareShapes({ ...markup, then: old, now: fresh, saved: edit.saved }, matching);
  const isMisplaced =
    words === "applied" &&
    !edit.saved &&
    ((edit.kind === "inserted" && !isInsertedInPlace(edit, matching, fresh, markup?.after)) ||
      (edit.kind === "deleted" && leavesEmptyItem(matching, window)));
  const [first, other] = new Set([words, shapes, formatting].filter(Boolean));
  const landed = other || isMisplaced ? "reworded" : (first ?? (isUntouched ? asSent : undefined));
  return {
    landed,
    place,
    instead: words === "reworded" ? instead : undefined,
    isMisshapen: (landed === "reworded" && isMet(words)) || undefined,
  };
}

/** No result means that the edit asks for nothing of that kind. */
function isMet(landed?: Landed): boolean {
  return landed === undefined || landed === "applied";
}

/** Where a span is now. If it is gone, the point where it was. */
function placeOf(matching: Matching, span: Span): Span {
  const { fresh } = matching.around(span);
  const [first, last] = [fresh[0], fresh.at(-1)];
  if (first && last) return { start: first.start, end: last.end };
  const point = matching.survivorBeside(span.start, "before")?.partner?.block.end ?? 0;
  return pointAt(point);
}

function sourceIn({ text }: SourceDocument, spans: readonly Span[]): string {
  return spans.map((span) => slice(text, span)).join("\n");
}

function linesIn(document: SourceDocument, spans: readonly Span[]): ShownLine[] {
  return [...new Set(spans.flatMap((span) => shownLines(document, span)))];
}

/**
 * Checks again over all the changed text of the file. Looking at one place can mislead if text has
 * moved, or if the batch's other edits add or remove the same sentences.
 */
function checkWholeFile(
  edit: SentEdit,
  others: SentEdit[],
  matching: Matching,
  nearby?: Landed,
): Landed | undefined {
  const own = [edit.before, edit.after].flatMap(sentencesOf);
  const related = others.filter((other) =>
    [other.before, other.after].flatMap(sentencesOf).some((each) => own.includes(each)),
  );
  const isDistinctive = (edit.after || edit.before).length >= DISTINCTIVE_LENGTH;
  const isDoubtful = nearby === "applied" ? edit.kind === "deleted" : nearby === "reworded";
  const hasMoves = others.some(({ kind }) => kind === "moved");
  if (!(isDoubtful && isDistinctive) && (nearby === "applied" || !(hasMoves || related.length > 0)))
    return nearby;

  const changed = (document: SourceDocument, side: keyof Versions<Span>): string[] => {
    const blocks = matching[side].filter((item) => !isIdentical(item)).map(({ block }) => block);
    return sentencesOf(textOf(linesIn(document, blocks)));
  };
  const all = (side: "before" | "after"): string[] =>
    [edit, ...related].flatMap((each) => sentencesOf(each[side]));
  const versions = {
    before: all("before"),
    after: all("after"),
    then: changed(matching.then, "old"),
    now: changed(matching.now, "fresh"),
    saved: edit.saved,
  };
  const together = compare(
    versions,
    own,
    (list, piece) => list.filter((each) => each === piece).length,
  );
  if (together === "applied") return together;
  // The edits cancel out in the count, as the halves of a join do. So look for the result itself.
  if (!together && related.length > 0) {
    const { now } = matching;
    const shown = textOf(shownLines(now, { start: 0, end: now.text.length }));
    const isThere = ({ after }: SentEdit): boolean =>
      after.split("\n").every((line) => shown.includes(line.replace(/\s+/g, " ").trim()));
    return [edit, ...related].every(isThere) ? "applied" : nearby;
  }
  return related.length === 0 && together === "not-applied" ? together : nearby;
}

function checkWords(
  { before, after, saved }: Words,
  old: ShownLine[],
  fresh: ShownLine[],
  hasLookAlike: boolean,
): Landed | undefined {
  const [then, now] = [textOf(old), textOf(fresh)];
  const [removed, added] = [sentencesOf(before), sentencesOf(after)];
  const landed =
    compareLists({
      before: removed,
      after: added,
      then: sentencesOf(then),
      now: sentencesOf(now),
      saved,
    }) ??
    compare({ before, after, then, now, saved }, [before, after], (text, piece) =>
      piece ? text.split(piece).length - 1 : 0,
    );
  // For a pure addition or removal, only similar text in its place can show that it was reworded.
  const onlyAdds = removed.every((sentence) => added.includes(sentence));
  const onlyRemoves = added.every((sentence) => removed.includes(sentence));
  const isAbsent = landed === "applied" ? onlyRemoves : landed === "not-applied" && onlyAdds;
  return isAbsent && hasLookAlike ? "reworded" : landed;
}

/** The sentences that someone wrote instead of the edit's wording. */
function replacementText(
  edit: SentEdit,
  others: SentEdit[],
  old: ShownLine[],
  fresh: ShownLine[],
): (Span & { text: string; isAlike: boolean }) | undefined {
  const [removed, added] = [sentencesOf(edit.before), sentencesOf(edit.after)];
  const own = [...removed, ...added];
  const changed = own.filter((each) => removed.includes(each) !== added.includes(each));
  const [was, is] = [sentencesOf(textOf(old)), sentencesOf(textOf(fresh))];
  const known = new Set([...was, ...own, ...others.flatMap(({ after }) => sentencesOf(after))]);
  // For an added or removed block, ignore new text that only replaces other old text.
  const vanished = was.filter((each) => !own.includes(each) && !is.includes(each));
  if (edit.kind !== "edited" && is.filter((each) => !known.has(each)).length <= vanished.length)
    return undefined;
  const isAlike = (text: string): boolean =>
    !known.has(text) && changed.some((each) => likeness(each, text) >= MIN_LIKENESS);
  const lines = fresh.map((line) => ({ line, sentences: sentencesIn(line.text) }));
  const alike = lines.find(({ sentences }) => sentences.some(({ text }) => isAlike(text)));
  const [only, another] = lines.filter(({ sentences }) =>
    sentences.some(({ text }) => !known.has(text)),
  );
  const found = alike ?? (another ? undefined : only);
  const parts = found?.sentences.filter(
    ({ text }) => own.includes(text) || (alike ? isAlike(text) : !known.has(text)),
  );
  const [first, last] = [parts?.[0], parts?.at(-1)];
  if (!found || !first || !last) return undefined;
  const text = found.line.text.slice(first.start, last.end);
  const span = sourceSpan(found.line, { start: first.start, end: last.end });
  return { ...span, text, isAlike: alike !== undefined };
}

function checkCode(edit: SentEdit, { old, fresh }: Versions<string>): Landed | undefined {
  const { before, after } = edit;
  return compare(
    { before, after, then: old, now: fresh, saved: edit.saved },
    [before, after].filter(Boolean),
    (code, quote) => findInCode(code, { prefix: "", quote }).length,
  );
}

function textOf(lines: ShownLine[]): string {
  return lines.map(({ text }) => text).join("\n");
}
