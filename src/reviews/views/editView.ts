/** An edit as the panel shows it: where it has landed, and what others have done to its place. */
import { titleOf } from "../../common/urls";
import type { Edit, Replacement } from "../../contract/edits";
import type { EditView } from "../../contract/panel/panelMessages";
import type { ElementAddress, Pick, Span } from "../../contract/places";
import type { StoredEdit } from "../../contract/stored/storedReview";
import { revisionOf, type SourceDocument } from "../../documents/document";
import { isBlock, textOf, tokensOf, unitsOf } from "../../documents/markup";
import { readAlike } from "../../documents/matching/merging/merge";
import { blocksWithin } from "../../documents/matching/tree/blocks";
import { slice } from "../../documents/spans";
import { unitsIn } from "../../documents/splice/fragments";
import { bareToken } from "../../documents/splice/tokensAt";
import { resultsByBlock } from "../../feedback/blockwise";
import { bareEdit, pinsOf } from "../../feedback/editList";
import { fitted } from "../../feedback/fitting";
import { wordingOf } from "../../feedback/wording";
import type { ReviewContext } from "../context";
import { destinationOf, placeOfGone, type Destination } from "../places/destinations";
import { mergedEdit } from "../places/mergedEdit";
import { pinOf } from "../places/pinOf";
import { revertPinOf, wordingOfRevert } from "../reverting/reverts";
import type { Checker } from "../rounds/checker";
import { structureOfSent } from "../rounds/sentStructure";

export function editView(context: ReviewContext, edit: StoredEdit, checker: Checker): EditView {
  const { tracker, files } = context;
  const pin = pinOf(context, edit.id);
  const found = pin && tracker.find(pin, files.latestOf(pin), true);
  const destination = destinationNow(context, edit);
  const { placement, side } = destination?.isSubstitute
    ? destination
    : { placement: null, side: undefined };
  return {
    ...edit,
    ...(edit.sentIn ? asSent(context, edit, checker) : asUnsent(context, edit)),
    ...(revertPinOf(context.review, edit.id) && {
      isRevert: true,
      wording: wordingOfRevert(edit),
      mine: undefined,
    }),
    beside: placement && side ? { placement, side } : undefined,
    sourceChanged: Boolean(pin?.origin) && found?.state !== "attached",
    sourceName: pin?.origin?.file && titleOf(pin.origin.file),
    notebookCell: found?.notebookCell?.number,
    line: found?.range.line ?? null,
  };
}

/** In the text that the page is rendered from. */
export function destinationNow(context: ReviewContext, edit: StoredEdit): Destination | undefined {
  const { review, tracker, pages, saved } = context;
  const shown = edit.to && pages.shown(edit.file);
  if (!shown) return undefined;
  const plan = saved.plan(edit.file);
  return plan ? plan.destination(edit) : destinationOf(edit, shown, { pins: review.pins, tracker });
}

type Standing = Partial<EditView> & { landing: EditView["landing"] };

function asSent(context: ReviewContext, edit: StoredEdit, checker: Checker): Standing {
  const batch = context.review.batches.find(({ id }) => id === edit.sentIn);
  const sent = batch?.edits.find(({ id }) => id === edit.id);
  const { landing } = context.saved.landing(edit);
  if (!batch || !sent) return { landing };
  const landed = landing === "app" ? undefined : checker.landed(sent);
  const { kind, before, after, html, reply } = sent;
  const wording = { kind, before, after, html, structure: structureOfSent(sent) };
  const isMade = landed === "applied" || (landed === "reworded" && edit.to !== null);
  if (!sent.saved) return { wording, reply, landing, isMade };
  const isSaved = checker.isStillSaved(sent, batch);
  return {
    wording,
    reply,
    landing: isSaved ? "saved" : "lost",
    isMade: isSaved || landed !== "not-applied",
  };
}

function asUnsent(context: ReviewContext, edit: StoredEdit): Standing {
  const plan = context.saved.plan(edit.file);
  const rival = plan?.rivalOf(edit);
  const standing = context.saved.landing(edit);
  if (plan && rival) {
    const overtaken = textOf(tokensOf(unitsIn(slice(plan.base.text, rival))));
    return { ...standing, overtaken, mine: inPlaceOfRival(context, edit, plan.base, rival) };
  }
  const merged = mergedEdit(context, edit);
  return {
    ...standing,
    wording: merged === edit ? undefined : wordingOf(merged),
    agreed: plan?.isAgreed(edit),
    restyled: plan?.restyled(edit),
    mine: whereItStood(context, edit),
  };
}

/**
 * Someone rewrote the text that this edit inserted. For Keep mine, this turns the edit into a
 * replacement of their blocks.
 */
function inPlaceOfRival(
  context: ReviewContext,
  edit: StoredEdit,
  base: SourceDocument,
  rival: Span,
): Replacement {
  const replacement: Replacement = { put: [], pins: {} };
  const blocks = blocksWithin(base, rival).flatMap(({ address, source }) =>
    address ? { address, before: tokensOf(unitsIn(source)).map(bareToken) } : [],
  );
  const results = resultsByBlock(
    blocks.map(({ before }) => before),
    edit.after,
  );
  for (const [index, { address, before }] of blocks.entries()) {
    const after = results[index] ?? [];
    const isNeeded = replacement.put.length === 0 && index === blocks.length - 1;
    if (!isNeeded && readAlike(unitsOf(before), unitsOf(after))) continue;
    const [from, pick] = pinAt(context, edit, base, address);
    const id = replacement.put.length === 0 ? edit.id : `e${from.slice(1)}`;
    replacement.put.push({ ...bareEdit(edit), id, from, to: null, before, after });
    replacement.pins[from] = pick;
  }
  return replacement;
}

/**
 * Someone deleted this edit's block. For Keep mine, this turns the edit into new text in that
 * block's place.
 */
function whereItStood(context: ReviewContext, edit: StoredEdit): Replacement | undefined {
  const { review, tracker, pages } = context;
  const pin = review.pins[pinsOf(edit)[0] ?? ""];
  const shown = pin?.origin && pages.shown(edit.file);
  const [first] = edit.after;
  if (!pin || !shown || !first || tracker.find(pin, shown, true)) return undefined;
  const place = destinationNow(context, edit) ?? placeOfGone(pin, shown, tracker);
  if (!place?.placement || !("element" in place.placement)) return undefined;

  const asParagraph = [{ open: "p", attributes: {} }, ...edit.after, { close: "p" }];
  const after = fitted(isBlock(first) ? edit.after : asParagraph, place.tag);
  if (!after) return undefined;
  const [name, pick] = pinAt(context, edit, shown, place.placement);
  const to = { follows: "", precedes: "", order: 0, pin: name, side: place.side };
  return {
    put: [{ ...bareEdit(edit), from: null, to, before: [], after }],
    pins: { [name]: pick },
  };
}

function pinAt(
  { review }: ReviewContext,
  edit: Edit,
  { revision }: SourceDocument,
  place: ElementAddress,
): [id: string, pick: Pick] {
  const { subject } = review.pins[pinsOf(edit)[0] ?? ""] ?? {};
  const anchor = { prefix: "", quote: "", suffix: "", selector: "body", ...subject?.anchor };
  const id = `p_${revisionOf(JSON.stringify([edit.id, revision, place]))}`;
  return [id, { revision, place, subject: { section: "", ...subject, kind: "element", anchor } }];
}
